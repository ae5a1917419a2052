"""Following posts as they change, and reading accounts when that is due."""

from sqlalchemy import delete, select

from webapp.crossposting import refreshing
from webapp.crossposting.articles import canonical_url
from webapp.crossposting.updating import compare_later
from webapp.messaging.events import PostChanges
from webapp.models import Account, Blog, Crosspost, Post, db
from webapp.models.bulk import in_chunks
from webapp.platforms.base import Ability


def follow_posts(blog: Blog, changes: PostChanges) -> None:
    touched = _reunite(blog, changes.added)
    for ids in in_chunks(changes.changed):
        touched += Crosspost.where(Crosspost.post_id.in_(ids))
    for crosspost in touched:
        assert crosspost.post
        crosspost.path, crosspost.title, crosspost.compared_sha = crosspost.post.path, crosspost.post.title, ""
    for account in {crosspost.account for crosspost in touched if crosspost.status == "published"}:
        compare_later(account)

    for ids in in_chunks(changes.removed):
        for crosspost in Crosspost.where(Crosspost.post_id.in_(ids), Crosspost.status == "published"):
            crosspost.outdated, crosspost.dismissed, crosspost.post_gone = (
                False,
                False,
                not crosspost.account.can(Ability.MAIL),
            )
    if changes.baseline and not changes.removed:
        for account in Account.for_blog(blog):
            if account.can(Ability.MIRROR):
                refreshing.refresh_later(account)


def refresh_when_due() -> None:
    for account in filter(refreshing.is_due, Account.all()):
        refreshing.refresh_later(account)


def _reunite(blog: Blog, added: list[int]) -> list[Crosspost]:
    """A post that was deleted and is back gets its copies back, so that it is not sent again."""
    orphans = Crosspost.where(Crosspost.blog_id == blog.id, Crosspost.post_id.is_(None)) if added else []
    if not orphans:
        return []
    posts = [post for ids in in_chunks(added) for post in db.session.scalars(select(Post).where(Post.id.in_(ids)))]
    by_mark = {mark: post for post in posts for mark in (post.path, canonical_url(post)) if mark}
    reunited = {}
    for orphan in sorted(orphans, key=lambda each: each.released):
        if post := by_mark.get(orphan.path) or by_mark.get(orphan.first_url or ""):
            reunited[post, orphan.account_id] = orphan
    for (post, account_id), orphan in reunited.items():
        # A rule that heard of the post first may have taken it for a new one.
        db.session.execute(delete(Crosspost).where(Crosspost.post_id == post.id, Crosspost.account_id == account_id))
        orphan.post = post
    return list(reunited.values())
