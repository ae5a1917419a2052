"""Finding posts by the state of their copies."""

from sqlalchemy import ColumnElement, ColumnExpressionArgument, select

from webapp.blogs import listing
from webapp.models import Account, Blog, Crosspost, Post


def filters(blog: Blog) -> listing.Filters:
    accounts = Account.for_blog(blog)
    if not accounts:
        return {}

    def with_copy(*conditions: ColumnExpressionArgument[bool]) -> ColumnElement[bool]:
        copied = select(Crosspost.post_id).where(Crosspost.blog_id == blog.id, Crosspost.post_id.is_not(None))
        return Post.id.in_(copied.where(*conditions))

    _, is_live = listing.filters()["published"]
    found: listing.Filters = {}
    for account in accounts:
        is_there = with_copy(Crosspost.account_id == account.id, Crosspost.status == "published")
        found[f"not-on-{account.platform}"] = f"Not on {account.label} yet", is_live & ~is_there
    return found | {
        "failed": ("A send failed", with_copy(Crosspost.error != "")),
        "outdated": ("A copy is outdated", with_copy(Crosspost.outdated)),
    }
