"""Saying plainly what a checkup left out."""

from webapp.models.checkup import Coverage
from webapp.wording import counted


def not_checked(coverage: Coverage) -> list[str]:
    """Return a sentence for each sort of thing that was not judged."""
    site = "it did not say" if coverage.asked_site else "it was not asked or did not answer"
    site = "it is still being asked" if coverage.waiting else site
    sorts = [
        (coverage.unasked, "outside link", "not asked about yet"),
        (coverage.private, "outside link", "to a private address or with a password, as those are never requested"),
        (coverage.unjudged, "link", f"within the site. Only the published site can tell, and {site}"),
        (coverage.unread, "post", "whose text is unreadable, or is neither Markdown nor HTML"),
        (coverage.drafts, "draft", "in which only links within the site and images were judged"),
    ]
    return [f"{counted(count, noun)} {rest}." for count, noun, rest in sorts if count]
