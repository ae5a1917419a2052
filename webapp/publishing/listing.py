"""Finding publications, for pages and commands."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import ColumnElement, false, func, select
from sqlalchemy.orm import joinedload

from webapp.models import Autosave, Blog, Post, Publication, db, now
from webapp.models.publication import OPEN, Aim, Stage

LATELY = 5
JUST_NOW = timedelta(hours=1)


def latest_for(post: Post | None, autosave: Autosave | None = None) -> Publication | None:
    """Return the newest publication of a post, or of one that is still only an autosave."""
    if post:
        return of_posts([post.id]).get(post.id)
    return of_autosaves([autosave.id]).get(autosave.id) if autosave else None


def worth_showing(post: Post | None, autosave: Autosave | None = None) -> Publication | None:
    """Return the publication for a post's pages: one that is unfinished or in trouble, or else one that just ended."""
    own = Publication.where(_of(post, autosave))
    unsettled = [each for each in own if each.is_open or each.needs_attention or _holds_shares(each)]
    recent = [each for each in own if each.stage_at > now() - JUST_NOW or _is_to_come(each)]
    return next(reversed(unsettled or recent), None)


def uncommitted(post: Post | None, autosave: Autosave | None) -> list[Publication]:
    """Return the publications of a post that are still meant to reach the blog's branch."""
    is_meant = Publication.committed_at.is_(None) & (Publication.stage != Stage.CANCELLED)
    return Publication.where(_of(post, autosave), is_meant)


def of_posts(post_ids: Collection[int]) -> dict[int | None, Publication]:
    """Return the newest publication of each of these posts that has one."""
    newest = select(func.max(Publication.id)).where(Publication.post_id.in_(post_ids)).group_by(Publication.post_id)
    return {each.post_id: each for each in Publication.where(Publication.id.in_(newest))}


def of_autosaves(autosave_ids: Collection[int]) -> dict[int | None, Publication]:
    """Return the newest publication of each of these uncommitted posts that has one."""
    return {each.autosave_id: each for each in Publication.where(Publication.autosave_id.in_(autosave_ids))}


def coming_up(blog: Blog | None = None) -> list[Publication]:
    """Return what is scheduled or under way, the earliest first."""
    return _listed(blog, Publication.stage.in_(OPEN))


def needing_attention(blog: Blog | None = None) -> list[Publication]:
    return _listed(blog, Publication.needing_attention())


def went_live(limit: int = LATELY) -> list[Publication]:
    """Return the latest first publications of posts that are still public, the newest first."""
    live = select(Publication).join(Post).where(Publication.stage == Stage.LIVE, Publication.aim == Aim.PUBLISH)
    return list(db.session.scalars(live.where(~Post.draft).order_by(Publication.live_at.desc()).limit(limit)))


def _of(post: Post | None, autosave: Autosave | None) -> ColumnElement[bool]:
    of_post = Publication.post_id == post.id if post else false()
    return of_post | (Publication.autosave_id == autosave.id) if autosave else of_post


def _is_to_come(publication: Publication) -> bool:
    return publication.is_early and publication.stage is not Stage.CANCELLED


def _holds_shares(publication: Publication) -> bool:
    return publication.awaits_sharing and publication.stage is not Stage.CANCELLED


def _listed(blog: Blog | None, *conditions: ColumnElement[bool]) -> list[Publication]:
    query = select(Publication).where(*conditions).options(joinedload(Publication.blog), joinedload(Publication.post))
    if blog:
        query = query.where(Publication.blog_id == blog.id)
    return list(db.session.scalars(query.order_by(Publication.due_at, Publication.id)))
