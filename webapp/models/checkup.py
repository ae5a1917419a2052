from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Live, Record

KINDS = {
    "header": "Unreadable headers",
    "url": "Shared addresses",
    "link": "Broken links",
    "image": "Missing images",
    "title": "No title",
    "description": "No description",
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
    __tablename__ = "findings"
    __table_args__ = (Index(None, "blog_id", "kind"),)

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # The gravest come first.
    kind: Mapped[str]
    path: Mapped[str]
    title: Mapped[str]
    line: Mapped[int | None]
    message: Mapped[str]
