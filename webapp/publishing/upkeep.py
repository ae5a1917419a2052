"""Keeping publications true to what happens around them: syncs, merges, builds, Undo and the passing of time."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, select

from webapp.blogs.listing import is_published
from webapp.errors import PermanentError, RecordGone
from webapp.messaging import transaction
from webapp.models import Build, BuildState, Commit, LivePage, Post, Publication, db, now
from webapp.models.publication import Aim, Stage
from webapp.publishing import committing, lifecycle, planning, watching

NEWS_FOR = timedelta(days=1)  # A post that turns up on the site later than this is shared only if the owner asks again.
UNPROVEN = (Stage.BUILDING, Stage.UNCHECKED, Stage.FAILED)


def advance() -> None:
    """Move on each publication that waited for something which has happened."""
    stage, is_committed = Publication.stage, Publication.committed_at.is_not(None)
    its_post = select(Post.id).where(Post.id == Publication.post_id)
    its_commit = select(Commit.id).where(Commit.id == Publication.commit_id)
    is_waiting = stage.in_((Stage.SCHEDULED, Stage.FAILED)) & ~is_committed
    is_publishing = Publication.aim == Aim.PUBLISH
    is_orphan = Publication.post_id.is_(None) & Publication.autosave_id.is_(None)
    is_reversed = ~its_post.where(Post.draft == (Publication.aim == Aim.UNPUBLISH)).exists()
    is_seen = its_post.join(LivePage).where(
        Post.live == is_publishing, LivePage.looked_at > Publication.committed_at, Publication.aim != Aim.UPDATE
    )
    is_unshared = Publication.shared_at.is_(None) & (Publication.due_at > Publication.live_at) & its_post.exists()

    _each(is_waiting & is_orphan & (Publication.error == ""), _drop_if_discarded)
    _each(is_waiting & is_publishing & its_post.where(is_published()).exists(), _follow_hand)
    _each(stage == Stage.MERGING, committing.follow_merge)
    _each(stage.in_(UNPROVEN) & is_committed & is_reversed, watching.end_if_overtaken)
    _each(stage.in_((*UNPROVEN, Stage.LIVE)) & its_commit.where(Commit.undone).exists(), watching.end_if_overtaken)
    _each(stage.in_(UNPROVEN) & is_seen.exists(), _accept_sighting)
    _each((stage == Stage.LIVE) & is_unshared & (Publication.due_at <= now()), watching.share)


def foresee_trouble() -> None:
    """Say of each scheduled publication, before its time, why it would fail."""
    _each(Publication.stage == Stage.SCHEDULED, _note_obstacle)


def follow_build(build: Build) -> None:
    """Stop at a failed build, and look at the site again as soon as there is a better one."""
    for publication in Publication.where(Publication.commit_id == build.commit_id, Publication.stage.in_(UNPROVEN)):
        stage = lifecycle.hold(publication)
        if build.state is BuildState.FAILED and stage is Stage.BUILDING:
            lifecycle.enter(publication, Stage.FAILED, error=build.note or "The build failed.")
            lifecycle.hand_to(publication, None)
            publication.dismissed = True  # The build's own job asks for attention.
        elif stage is Stage.UNCHECKED or stage not in UNPROVEN:
            transaction.announce(publication)
        elif build.state is BuildState.PASSED or (build.state is BuildState.RUNNING and stage is Stage.FAILED):
            _look_again(publication)
        else:
            transaction.announce(publication)


def _each(condition: ColumnElement[bool], step: Callable[[Publication], object]) -> None:
    """Take a step with each publication that meets the condition, and still does once its row is locked."""
    for key in db.session.scalars(select(Publication.id).where(condition)).all():
        try:
            lifecycle.hold(Publication.get(key))
            for publication in Publication.where(Publication.id == key, condition):
                step(publication)
            transaction.commit()
        except RecordGone:  # Its blog has just been removed.
            db.session.rollback()


def _drop_if_discarded(publication: Publication) -> None:
    """Cancel it. A post that was deleted is another matter: it has been given an error, and may come back."""
    lifecycle.cancel(publication, "Its text was discarded.")


def _is_old_news(publication: Publication) -> bool:
    """Say whether its shares have waited too long to go out without the owner's word."""
    since = max(publication.committed_at or publication.stage_at, publication.due_at)
    return publication.awaits_sharing and now() > since + NEWS_FOR


def _follow_hand(publication: Publication) -> None:
    if publication.stage is Stage.FAILED and _is_old_news(publication):
        lifecycle.cancel(publication)
        lifecycle.explain(publication, error="It was published by hand more than a day late, so it was not shared.")
    else:
        committing.follow_site(publication, None, note=committing.BY_HAND)


def _look_again(publication: Publication) -> None:
    if watching.end_if_overtaken(publication):
        return
    if publication.stage is Stage.FAILED and _is_old_news(publication):
        lifecycle.explain(publication, error="The site builds again, more than a day late. Look again to share it.")
    else:
        committing.follow_site(publication, publication.commit)


def _accept_sighting(publication: Publication) -> None:
    """Go by what verifying the site found, which may be at another URL, or long after we stopped looking."""
    assert publication.post
    if publication.aim is Aim.PUBLISH:
        publication.url = publication.post.url
    is_late = _is_old_news(publication)
    if is_late:
        lifecycle.drop_shares(publication)
    watching.go_live(publication)
    if is_late:
        lifecycle.explain(publication, error="It appeared on the site more than a day late, so it was not shared.")


def _note_obstacle(publication: Publication) -> None:
    if publication.post is None and publication.autosave is None:
        return
    try:
        plan = planning.plan_for(
            planning.edit_of(publication), publication.aim, max(publication.due_at, now()), publication.date
        )
        plan.require(publication.may_break)
        obstacle = ""
    except PermanentError as error:
        obstacle = str(error)
    if obstacle != publication.error and not committing.is_as_aimed(publication):
        lifecycle.explain(publication, error=obstacle)
