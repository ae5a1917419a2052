"""Following posts as they change, and reading accounts when that is due."""

from webapp.crossposting import comparing, known_posts, lifecycle, refreshing
from webapp.crossposting.uncompared import COMPARED, SCHEDULED_DIGEST
from webapp.crossposting.updating import compare_later
from webapp.errors import Remedy
from webapp.messaging import transaction
from webapp.messaging.events import PostChanges
from webapp.models import Account, Blog, Crosspost
from webapp.models.bulk import in_chunks
from webapp.platforms.base import Ability

POST_IS_BACK = "It was stopped while the post was away. The post is back, so you can retry."


def follow_posts(blog: Blog, changes: PostChanges) -> None:
    """Keep cross-posts true to the posts that a sync touched. The comparing is left to a job."""
    to_compare = set()
    for crosspost in _of_posts(changes.changed):
        assert crosspost.post
        lifecycle.follow_post(crosspost, crosspost.post)
        if crosspost.remedy is Remedy.RESTORE_POST:
            lifecycle.set_error(crosspost, POST_IS_BACK)
            transaction.announce(crosspost)
        if crosspost.status in COMPARED:
            to_compare.add(crosspost.account)
    to_compare |= {each.account for each in Crosspost.where(Crosspost.blog_id == blog.id, SCHEDULED_DIGEST)}
    for account in to_compare:
        compare_later(account)

    for crosspost in _of_posts(changes.removed):
        comparing.record_deletion(crosspost)
    if changes.baseline and not changes.removed:
        for account in Account.for_blog(blog):
            if account.can(Ability.MIRROR) or known_posts.has_archive(account):
                refreshing.refresh_later(account)


def refresh_when_due() -> None:
    for account in filter(refreshing.is_due, Account.all()):
        refreshing.refresh_later(account)


def _of_posts(post_ids: list[int]) -> list[Crosspost]:
    return [crosspost for ids in in_chunks(post_ids) for crosspost in Crosspost.where(Crosspost.post_id.in_(ids))]
