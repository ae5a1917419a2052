"""The pages of renamed tags, for a page to offer to keep them working."""

from collections.abc import Iterator

from webapp.bulk.plan import Plan
from webapp.content.moving.records import Kept, Way
from webapp.content.moving.terms import keep_term_urls
from webapp.errors import TransientError
from webapp.tags.operation import ledger_of


def pages_to_keep(plan: Plan) -> list[Kept]:
    """Return the pages of renamed tags that the site could keep working. No post is searched for links."""
    try:
        return [
            kept
            for taxonomy, names in plan.shared(ledger_of).renamed.items()
            for kept in keep_term_urls(plan.site, plan.files, taxonomy, names, plan.files, _paths(plan)).kept
            if kept.way is not Way.NONE
        ]
    except TransientError:
        return []  # The site's config is being fetched, and the next preview has it.


def _paths(plan: Plan) -> Iterator[str]:
    """Yield the plan's posts only when asked, which most sites never do."""
    return (source.path for source in plan.sources(plan.keys))
