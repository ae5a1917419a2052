"""What other sites have answered about the links in a blog."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import IDS_NEVER_REUSED, Record
from webapp.models.columns import Choice, Typed


class LinkState(StrEnum):
    UNASKED = "unasked"
    WORKS = "works"
    MOVED = "moved"  # For good, to a page that works; or it works with https too.
    FAILING = "failing"
    DEAD = "dead"
    UNKNOWN = "unknown"
    PRIVATE = "private"


class OutsideLink(Record):
    """One URL on another site, without its fragment, however many posts have it."""

    __tablename__ = "outside_links"
    __table_args__ = (Index(None, "blog_id"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    url: Mapped[str]
    days: Mapped[list[str]]  # Of the posts that have it, as YYYYMMDD, or "" for one without a date.
    is_used: Mapped[bool]  # One that no post has any longer is kept a while, in case that is undone.
    state: Mapped[LinkState] = mapped_column(Choice(LinkState))
    reason: Mapped[str]
    moved_to: Mapped[str]
    failures: Mapped[int]  # On how many separate days it has failed since it last worked.
    failed_at: Mapped[datetime | None]  # The last that counted.
    due_at: Mapped[datetime]
    copies: Mapped[dict[str, str]] = mapped_column(Typed(dict[str, str]))  # The Wayback copy by day, or "" for none.


class LinkWatch(Record):
    """The owner has had a blog's outside links checked."""

    __tablename__ = "link_watches"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    due_at: Mapped[datetime | None]  # When the check follows up. None once the owner has turned that off.
    learnt_at: Mapped[datetime | None]  # When a link was last looked at.
