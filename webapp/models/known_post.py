"""What is known to be on a platform. It belongs to a login there, so it outlives blogs and accounts."""

from datetime import datetime

import msgspec
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record
from webapp.models.columns import Typed
from webapp.platforms.values import Article, Value


class Archived(msgspec.Struct, frozen=True):
    """What a cross-post needs in order to carry on when its blog or account is added again."""

    is_published: bool  # Otherwise readers may have it, but that was never confirmed.
    started_at: datetime | None
    first_url: str | None
    sent: Article | None
    fingerprint: str
    adopted: bool
    results: dict[str, int]
    overrides: dict[str, Value]


class KnownPost(Record):
    """A post that was seen on a platform, or sent there by a cross-post that has since been removed."""

    __tablename__ = "known_posts"

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(index=True)
    remote_id: Mapped[str | None]
    url: Mapped[str | None]
    title: Mapped[str]
    original_url: Mapped[str]  # The page that it names as its original. Empty if it names none.
    sketch: Mapped[list[int]] = mapped_column(Typed(list[int]))  # Of its text. Empty if that is not known.
    published_at: Mapped[datetime | None]
    archived: Mapped[Archived | None] = mapped_column(Typed(Archived))


class LoginHistory(Record):
    """How far back the known posts are complete, on a platform that shows only the latest."""

    __tablename__ = "login_histories"

    id: Mapped[int] = mapped_column(primary_key=True)
    login: Mapped[str] = mapped_column(unique=True)
    unseen_before: Mapped[datetime | None]  # None if every post is known.
