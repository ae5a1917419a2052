"""What the checks last found in a blog."""

from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Live, Record
from webapp.models.columns import Choice, Typed


class CheckKind(StrEnum):
    """What can be wrong with a post, the gravest first. The values are those of `--skip` and `--json`."""

    FRONT_MATTER = "header"
    URL = "url"
    LINK = "link"
    ANCHOR = "anchor"
    IMAGE = "image"
    DEAD = "dead"
    TITLE = "title"
    DESCRIPTION = "description"
    FAILING = "failing"
    MOVED = "moved"
    HTTP = "http"
    UNKNOWN = "unknown"
    DRAFT = "draft"  # A link, an anchor or an image that would be broken once its post is published.

    @property
    def label(self) -> str:
        return LABELS[self]

    @property
    def is_grave(self) -> bool:
        return self.is_fault and self not in (CheckKind.TITLE, CheckKind.DESCRIPTION)

    @property
    def is_fault(self) -> bool:
        """Whether readers surely meet it. The rest is advice about drafts, and links that work or may."""
        return self is CheckKind.DEAD or not (self.is_outside or self is CheckKind.DRAFT)

    @property
    def is_outside(self) -> bool:
        return self in (CheckKind.DEAD, CheckKind.FAILING, CheckKind.MOVED, CheckKind.HTTP, CheckKind.UNKNOWN)


LABELS = {
    CheckKind.FRONT_MATTER: "Unreadable front matter",
    CheckKind.URL: "Shared URL",
    CheckKind.LINK: "Broken link",
    CheckKind.IMAGE: "Missing image",
    CheckKind.TITLE: "No title",
    CheckKind.DESCRIPTION: "No description",
    CheckKind.ANCHOR: "Broken anchor",
    CheckKind.DEAD: "Dead link",
    CheckKind.FAILING: "Failing",
    CheckKind.MOVED: "Moved",
    CheckKind.HTTP: "Not https",
    CheckKind.UNKNOWN: "Unknown",
    CheckKind.DRAFT: "In a draft",
}


class Fix(StrEnum):
    """What can be done about a link."""

    POST = "post"
    HEADING = "heading"
    REDIRECT = "redirect"
    HTTPS = "https"
    WAYBACK = "wayback"
    UNLINK = "unlink"

    @property
    def label(self) -> str:
        return FIX_LABELS[self]


FIX_LABELS = {
    Fix.POST: "Use the nearest post",
    Fix.HEADING: "Use the nearest heading",
    Fix.REDIRECT: "Use the new URL",
    Fix.HTTPS: "Use https",
    Fix.WAYBACK: "Use the Wayback copy",
    Fix.UNLINK: "Unlink",
}


class Coverage(Struct, frozen=True, omit_defaults=True):
    """How much a checkup judged, and how much it could not. The field names are the stored format."""

    unjudged: int = 0  # Links within the site that neither the repository nor the site settled.
    asked_site: bool = False
    waiting: int = 0  # Pages and images that the site is still to be asked about.
    drafts: int = 0
    unread: int = 0  # Posts whose markup is not parsed.
    outside: int = 0  # Distinct URLs.
    unasked: int = 0  # Those of them that wait for their first look.
    private: int = 0  # Those that are never requested.


class SiteAnswer(Struct, frozen=True, array_like=True):
    """Whether the blog's own site has a page, an anchor in one, or an image."""

    exists: bool | None  # None if its answer did not say.
    asked_at: datetime


def settled(answers: dict[str, SiteAnswer]) -> dict[str, bool]:
    return {question: answer.exists for question, answer in answers.items() if answer.exists is not None}


class Checkup(Live, Record):
    """The last time that a blog was checked."""

    __tablename__ = "checkups"
    partial = "checks/_checkup.html"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    version: Mapped[str]  # Of the index that was checked.
    checked_at: Mapped[datetime]
    coverage: Mapped[Coverage | None] = mapped_column(Typed(Coverage))
    answers: Mapped[dict[str, SiteAnswer] | None] = mapped_column(Typed(dict[str, SiteAnswer]), deferred=True)

    @property
    def topics(self) -> list[str]:
        return [self.dom_id]


class Finding(Record):
    """One problem with one post."""

    __tablename__ = "findings"
    __table_args__ = (Index(None, "blog_id", "kind"),)

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # The gravest come first.
    kind: Mapped[CheckKind] = mapped_column(Choice(CheckKind))
    path: Mapped[str]
    title: Mapped[str]
    line: Mapped[int | None]
    message: Mapped[str]
    post_id: Mapped[int] = mapped_column(server_default="0")
    key: Mapped[str] = mapped_column(server_default="")  # Equal for the findings that are ignored together.
    target: Mapped[str] = mapped_column(server_default="")  # Of the link or the image.
    fix: Mapped[Fix | None] = mapped_column(Choice(Fix))
    fixed: Mapped[str] = mapped_column(server_default="")  # What the fix makes of the target.
    is_safe: Mapped[bool] = mapped_column(server_default=false())  # The fix is no guess.
    can_unlink: Mapped[bool] = mapped_column(server_default=false())


class IgnoredFinding(Record):
    """The owner does not want to hear of the findings with this key."""

    __tablename__ = "ignored_findings"

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
