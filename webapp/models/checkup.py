"""What the checks last found in a blog."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Live, Record
from webapp.models.columns import Choice


class CheckKind(StrEnum):
    """What can be wrong with a post, the gravest first. The values are those of `--skip` and `--json`."""

    FRONT_MATTER = "header"
    URL = "url"
    LINK = "link"
    IMAGE = "image"
    TITLE = "title"
    DESCRIPTION = "description"

    @property
    def label(self) -> str:
        return LABELS[self]

    @property
    def is_grave(self) -> bool:
        return self not in (CheckKind.TITLE, CheckKind.DESCRIPTION)


LABELS = {
    CheckKind.FRONT_MATTER: "Unreadable front matter",
    CheckKind.URL: "Shared URL",
    CheckKind.LINK: "Broken link",
    CheckKind.IMAGE: "Missing image",
    CheckKind.TITLE: "No title",
    CheckKind.DESCRIPTION: "No description",
}


class Checkup(Live, Record):
    """The last time that a blog was checked."""

    __tablename__ = "checkups"
    partial = "checks/_checkup.html"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    version: Mapped[str]  # Of the index that was checked.
    checked_at: Mapped[datetime]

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
