"""Finding posts by the state of their cross-posts."""

from sqlalchemy import ColumnElement, ColumnExpressionArgument, select

from webapp.blogs import listing
from webapp.models import Account, Blog, Crosspost, Post
from webapp.models.crosspost import UNDER_WAY, Status

THERE_OR_COMING = (Status.PUBLISHED, Status.SCHEDULED, *UNDER_WAY)


def filters(blog: Blog) -> listing.Filters:
    accounts = Account.for_blog(blog)
    if not accounts:
        return {}

    def has_crosspost(*conditions: ColumnExpressionArgument[bool]) -> ColumnElement[bool]:
        post_ids = select(Crosspost.post_id).where(Crosspost.blog_id == blog.id, Crosspost.post_id.is_not(None))
        return Post.id.in_(post_ids.where(*conditions))

    is_live = listing.is_published()
    found: listing.Filters = {}
    for account in accounts:
        is_handled = has_crosspost(Crosspost.account_id == account.id, Crosspost.status.in_(THERE_OR_COMING))
        found[f"not-on-{account.platform}"] = f"Not on {account.label} yet", is_live & ~is_handled
    return found | {
        "failed": ("A send failed", has_crosspost(Crosspost.error != "", Crosspost.status != Status.SCHEDULED)),
        "outdated": ("A cross-post is outdated", has_crosspost(Crosspost.outdated)),
    }
