"""What a digest is made of, and the rules that make one every week or month. A digest's row is a `Crosspost`."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from itertools import count
from zoneinfo import ZoneInfo

import msgspec
from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import IDS_NEVER_REUSED, now
from webapp.models.columns import Typed
from webapp.models.rule import BaseRule
from webapp.platforms.values import Value


class DigestEntry(msgspec.Struct, frozen=True):
    post_id: int
    title: str  # For when the post is gone.
    is_ticked: bool = True
    was_mailed: bool = False  # A look before the send found it in another digest.
    is_written: bool = False  # The mail had it when that was last written to the platform.


class Digest(msgspec.Struct, frozen=True):
    """Several posts for one mail. Its subject is the cross-post's title."""

    intro: str
    entries: tuple[DigestEntry, ...]
    is_automatic: bool = False  # Its posts were chosen by when they went live, and not by hand.
    since: date | None = None  # The date that the command was given.

    @property
    def post_ids(self) -> list[int]:
        return [entry.post_id for entry in self.entries]


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"


class Rhythm(msgspec.Struct, frozen=True):
    """When a rule makes its digests, on the owner's clock."""

    period: Period
    day: int  # Of the week, where Monday is 1, or of the month.
    at: time

    def times(self, after: datetime, zone: ZoneInfo) -> Iterator[datetime]:
        start = after.astimezone(zone).date()
        for day in (start + timedelta(days=number) for number in count()):
            if self.day == (day.isoweekday() if self.period is Period.WEEK else day.day):
                moment = datetime.combine(day, self.at, zone).astimezone(UTC)
                if moment > after:
                    yield moment


class DigestRule(BaseRule):
    """Make a digest of this blog's new posts for this platform, every week or month."""

    __tablename__ = "digest_rules"
    __table_args__ = (UniqueConstraint("blog_id", "platform"), IDS_NEVER_REUSED)

    rhythm: Mapped[Rhythm] = mapped_column(Typed(Rhythm))
    subject: Mapped[str]
    intro: Mapped[str]
    overrides: Mapped[dict[str, Value]] = mapped_column(Typed(dict[str, Value]), default=dict)
    due_after: Mapped[datetime] = mapped_column(default=now)  # Its times up to here have been seen to.

    # What is new to it: the posts that came after this one, and those that it still waits for.
    newest_post_id: Mapped[int]
    awaited_ids: Mapped[list[int]] = mapped_column(Typed(list[int]), deferred=True)
    looked_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def title(self) -> str:
        return f"{self.rhythm.period.capitalize()}ly digest"

    @property
    def topics(self) -> list[str]:
        return ["crossposts", "attention"]

    def times(self, zone: ZoneInfo) -> Iterator[datetime]:
        """Yield the times of the digests that are still to be made."""
        return self.rhythm.times(self.due_after, zone)
