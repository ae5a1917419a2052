"""Webhooks, what was delivered to them, and what they have heard of each post."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import Self

from sqlalchemy import ForeignKey, or_, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Live, Record, Secret, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.models.job import Job


class Style(StrEnum):
    """The form in which a receiver takes a message."""

    TEXT = "text"
    CHAT = "json"
    EVENT = "event"


class EventType(StrEnum):
    PUBLISHED = "post.published"
    UPDATED = "post.updated"
    CROSSPOSTED = "post.crossposted"
    TEST = "webhook.test"


class Webhook(Live, Record):
    """A URL that is told about posts."""

    __tablename__ = "webhooks"
    __table_args__ = (IDS_NEVER_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))  # None for every blog.
    url: Mapped[str] = mapped_column(Secret, deferred=True)  # Whoever has it can post there.
    secret: Mapped[str] = mapped_column(Secret, deferred=True)
    host: Mapped[str]  # What may be shown of the URL.
    style: Mapped[Style] = mapped_column(Choice(Style))
    events: Mapped[list[EventType]] = mapped_column(Typed(list[EventType]))
    is_gone: Mapped[bool] = mapped_column(default=False)  # It answered 410, and is off until it is saved again.

    blog: Mapped[Blog | None] = relationship()

    @classmethod
    def all(cls) -> list[Self]:
        return list(db.session.scalars(select(cls).order_by(cls.id)))

    @classmethod
    def wanting(cls, blog: Blog, event: EventType) -> list[Self]:
        covering = select(cls).where(~cls.is_gone, or_(cls.blog_id.is_(None), cls.blog_id == blog.id))
        return [each for each in db.session.scalars(covering.order_by(cls.id)) if event in each.events]

    @property
    def label(self) -> str:
        """Its host, with a number if another has the same, as two channels of one chat do."""
        is_shared = any(other is not self and other.host == self.host for other in self.all())
        return f"{self.host} #{self.id}" if is_shared else self.host

    @property
    def topics(self) -> list[str]:
        return ["webhooks"]


class DeliveryState(StrEnum):
    WAITING = "waiting"
    SENDING = "sending"  # Saved before the call, and kept for as long as its outcome is unknown.
    DELIVERED = "delivered"
    FAILED = "failed"
    UNCONFIRMED = "unconfirmed"
    SKIPPED = "skipped"


class WebhookDelivery(Live, Record):
    """One event for one webhook. Every attempt has the same id and body."""

    __tablename__ = "webhook_deliveries"
    __table_args__ = (IDS_NEVER_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    webhook_id: Mapped[int] = mapped_column(ForeignKey("webhooks.id", ondelete="CASCADE"), index=True)
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    post_id: Mapped[int | None]  # No foreign key: a post that comes back gets its id again.
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    message_id: Mapped[str] = mapped_column(default=lambda: f"msg_{secrets.token_hex(16)}")
    event: Mapped[EventType] = mapped_column(Choice(EventType))
    text: Mapped[str]
    link: Mapped[str] = mapped_column(default="")
    data: Mapped[dict[str, object]] = mapped_column(Typed(dict), default=dict)
    created_at: Mapped[datetime] = mapped_column(default=now)
    state: Mapped[DeliveryState] = mapped_column(Choice(DeliveryState), default=DeliveryState.WAITING)
    result: Mapped[str] = mapped_column(default="")

    webhook: Mapped[Webhook] = relationship()
    blog: Mapped[Blog | None] = relationship()
    job: Mapped[Job | None] = relationship()

    @property
    def topics(self) -> list[str]:
        return ["webhooks"]


class NewsWatch(Live, Record):
    """A blog that some webhook follows. Whatever had happened by the first sync after `since` is not news."""

    __tablename__ = "news_watches"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    since: Mapped[datetime] = mapped_column(default=now)
    version: Mapped[str] = mapped_column(default="")  # Of the index and cross-posts when last read. Empty until then.
    look_at: Mapped[datetime | None]  # When to look again, even if nothing changes.

    blog: Mapped[Blog] = relationship()

    @property
    def topics(self) -> list[str]:
        return ["webhooks"]


class PostNews(Record):
    """What webhooks have heard of one post. The row outlives the post, so one that comes back is not new."""

    __tablename__ = "post_news"

    post_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    blog_id: Mapped[int] = mapped_column(ForeignKey("news_watches.id", ondelete="CASCADE"), index=True)
    sha: Mapped[str] = mapped_column(default="")  # The blob that was last looked at.
    words: Mapped[str | None]  # A hash of its title and text as last heard of. None while it has never been public.
    crossposts: Mapped[list[str]] = mapped_column(Typed(list[str]), default=list)  # A key for each that was heard of.

    # The event that waits for the site.
    pending: Mapped[EventType | None] = mapped_column(Choice(EventType))
    pending_since: Mapped[datetime] = mapped_column(default=now)
    look_at: Mapped[datetime | None]
    problem: Mapped[str] = mapped_column(default="")
