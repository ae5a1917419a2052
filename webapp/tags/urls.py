"""What a change to tags does to URLs, for a page to show: those of posts, and those of the tags' own pages."""

from collections.abc import Iterator

from webapp.blogs.cached import IndexedFiles
from webapp.blogs.url_moves import foresee_change
from webapp.blogs.url_plan import UrlPlan
from webapp.content.moving.records import Kept, Way
from webapp.content.moving.terms import keep_term_urls
from webapp.errors import TransientError
from webapp.tags.plan import TagPlan
from webapp.tags.preview import TagPreview, fill_in


def urls_after(plan: TagPlan, tried: TagPreview, keeps_pages: bool = False) -> UrlPlan:
    if not (plan.may_move_urls or keeps_pages):
        return UrlPlan()
    return foresee_change(plan.blog, lambda change: fill_in(change, plan, tried, keeps_pages))


def pages_to_keep(plan: TagPlan) -> list[Kept]:
    """Return the pages of renamed tags that the site could keep working. No post is searched for links."""
    site, files = plan.site, IndexedFiles(plan.blog)
    try:
        return [
            kept
            for taxonomy, names in plan.renamed.items()
            for kept in keep_term_urls(site, files, taxonomy, names, files, _paths(plan)).kept
            if kept.way is not Way.NONE
        ]
    except TransientError:
        return []  # The site's config is being fetched, and the next preview has it.


def _paths(plan: TagPlan) -> Iterator[str]:
    """Yield the plan's posts only when asked, which most sites never do."""
    return (post.path for post in plan.posts(plan.post_ids))
