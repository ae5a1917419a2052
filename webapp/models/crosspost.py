"""A cross-post's row. Only `webapp.crossposting.lifecycle` changes its state."""

from datetime import datetime
from enum import StrEnum
from typing import Self

import msgspec
from sqlalchemy import ColumnElement, ColumnExpressionArgument, ForeignKey, Index, UniqueConstraint, false, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.errors import Remedy
from webapp.models.account import Account
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.models.digest import Digest
from webapp.models.job import Job
from webapp.models.post import Post
from webapp.models.upsert import insert_if_missing
from webapp.platforms.base import Ability
from webapp.platforms.values import Article, Value, short_hash


class Status(StrEnum):
    UNSENT = "unsent"
    SCHEDULED = "scheduled"
    QUEUED = "queued"
    WAITING = "waiting"
    SENDING = "sending"
    CONFIRMING = "confirming"
    DRAFT = "draft"
    APPROVAL = "approval"
    HANDOFF = "handoff"
    PUBLISHED = "published"
    FAILED = "failed"
    UNCONFIRMED = "unconfirmed"
    REMOVED = "removed"


class Goal(StrEnum):
    """How far a send is to go."""

    PUBLISH = "publish"
    DRAFT = "draft"


class Approval(msgspec.Struct, frozen=True):
    """The owner's yes to a mail, for one text, audience and time."""

    text: str  # A hash of all that the mail is made from.
    list_ids: tuple[int, ...]
    at: datetime
    edit: str = ""  # The fingerprint of the campaign, if the yes is for a version that was edited on the platform.


class HistoryEntry(msgspec.Struct, frozen=True):
    at: datetime
    text: str


class Announcement(msgspec.Struct, frozen=True):
    """An announcement that the owner has asked to follow with another. It stays on the platform."""

    remote_id: str | None
    url: str | None
    published_at: datetime | None
    sent: Article | None
    results: dict[str, int]
    followed_at: datetime  # When the next was asked for.


RELINK_KIND = "relink_crosspost"
LABELS = {
    Status.UNSENT: "Not sent",
    Status.SCHEDULED: "Scheduled",
    Status.QUEUED: "Queued",
    Status.WAITING: "Waiting for the site to deploy",
    Status.SENDING: "Sending",
    Status.CONFIRMING: "Confirming",
    Status.DRAFT: "Draft",
    Status.APPROVAL: "Waiting for your approval",
    Status.HANDOFF: "Waiting for you",
    Status.PUBLISHED: "Shared",
    Status.FAILED: "Failed",
    Status.UNCONFIRMED: "Unconfirmed",
    Status.REMOVED: "Removed there",
}
UNDER_WAY = (Status.QUEUED, Status.WAITING, Status.SENDING, Status.CONFIRMING)
NEEDS_OWNER = (Status.APPROVAL, Status.HANDOFF, Status.FAILED, Status.UNCONFIRMED, Status.REMOVED)
MEASURES = ("sent", "views", "reactions", "comments", "shares", "clicks")


class Crosspost(Live, Record):
    """One post, or one digest, on one account. It outlives the post, as what is on the platform does."""

    __tablename__ = "crossposts"
    __table_args__ = (
        UniqueConstraint("post_id", "account_id"),
        Index(None, "account_id", "status"),
        Index(None, "blog_id", "status"),
        Index(None, "digest_key", "account_id", unique=True),
        IDS_NEVER_REUSED,
    )
    partial = "crossposting/_badge.html"

    id: Mapped[int] = mapped_column(primary_key=True)
    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"))
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    post_id: Mapped[int | None] = mapped_column(ForeignKey("posts.id", ondelete="SET NULL"))
    # The post's own, for when it is gone.
    path: Mapped[str]
    title: Mapped[str]
    # A digest has these in place of a post. The key is what the platform knows it by.
    digest_key: Mapped[str | None]
    digest: Mapped[Digest | None] = mapped_column(Typed(Digest))
    overrides: Mapped[dict[str, Value]] = mapped_column(Typed(dict[str, Value]), default=dict)

    status: Mapped[Status] = mapped_column(Choice(Status), default=Status.UNSENT)
    status_at: Mapped[datetime] = mapped_column(default=now)
    note: Mapped[str] = mapped_column(default="")
    # Why the last request failed, which may have been a test or an update, or why a scheduled send would.
    error: Mapped[str] = mapped_column(default="")
    remedy: Mapped[Remedy | None] = mapped_column(Choice(Remedy))
    dismissed: Mapped[bool] = mapped_column(default=False)
    history: Mapped[list[HistoryEntry]] = mapped_column(Typed(list[HistoryEntry]), default=list, deferred=True)

    # The latest request, and what the owner has said about it.
    goal: Mapped[Goal] = mapped_column(Choice(Goal), default=Goal.PUBLISH)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    # The bulk send that is waiting for this one.
    batch_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    asked_for: Mapped[str] = mapped_column(server_default="")  # The `version` at that time.
    send_at: Mapped[datetime | None]  # When it was, or is, due.
    paused: Mapped[bool] = mapped_column(default=False)  # It keeps its date, but has no job until it is resumed.
    approval: Mapped[Approval | None] = mapped_column(Typed(Approval))
    unlisted_allowed: Mapped[bool] = mapped_column(default=False)
    asked_as_page: Mapped[bool] = mapped_column(server_default=false())  # It was a page when the send was asked for.
    deployed_url: Mapped[str | None]  # The URL that answered, or that the owner vouched for.
    in_doubt: Mapped[bool] = mapped_column(default=False)  # It may be there already, and only the owner can tell.
    doubt_overruled: Mapped[bool] = mapped_column(default=False)  # The owner has said that it is not.
    # What the owner has said is not this post, by the platform's ids.
    rejected_ids: Mapped[list[str]] = mapped_column(Typed(list[str]), default=list)

    # Saved before the calls that they describe, so that a later try knows what to look for.
    started_at: Mapped[datetime | None]
    first_url: Mapped[str | None]
    attempted: Mapped[Article | None] = mapped_column(Typed(Article), deferred=True)  # A write that is not confirmed.
    released: Mapped[bool] = mapped_column(default=False)  # Readers may have got it.

    # What is on the platform.
    remote_id: Mapped[str | None]
    url: Mapped[str | None]
    published_at: Mapped[datetime | None]
    sent: Mapped[Article | None] = mapped_column(Typed(Article), deferred=True)  # As it last went out.
    fingerprint: Mapped[str] = mapped_column(default="")  # After our last write. Empty if we made none.
    edited: Mapped[bool] = mapped_column(default=False)  # It holds words that we did not put there.
    theirs: Mapped[Article | None] = mapped_column(Typed(Article), deferred=True)  # The edited version.
    adopted: Mapped[bool] = mapped_column(default=False)  # Made without us, so it may hold anything.
    # Set when it was matched or marked by hand, and so may be mistaken: the status that taking it back leads to.
    unmatched_status: Mapped[Status | None] = mapped_column(Choice(Status))
    outdated: Mapped[bool] = mapped_column(default=False)
    compared_sha: Mapped[str] = mapped_column(default="")  # The post's blob that `outdated` speaks of.
    post_gone: Mapped[bool] = mapped_column(default=False)  # The post is no longer public, while this stays up.
    results: Mapped[dict[str, int]] = mapped_column(Typed(dict[str, int]), default=dict)  # By the names in MEASURES.
    read_at: Mapped[datetime | None]
    announcements: Mapped[list[Announcement]] = mapped_column(  # The earlier ones, oldest first.
        Typed(list[Announcement]), default=list, server_default="[]"
    )

    account: Mapped[Account] = relationship()
    blog: Mapped[Blog] = relationship()
    post: Mapped[Post | None] = relationship()
    job: Mapped[Job | None] = relationship(foreign_keys=job_id)

    @classmethod
    def where(cls, *conditions: ColumnExpressionArgument[bool]) -> list[Self]:
        return list(db.session.scalars(select(cls).where(*conditions).order_by(cls.id)))

    @classmethod
    def find(cls, post: Post, account: Account) -> Self | None:
        return db.session.scalar(select(cls).where(cls.post_id == post.id, cls.account_id == account.id))

    @classmethod
    def blank(cls, post: Post, account: Account, *, unlisted_allowed: bool = False) -> Self:
        """Return a stand-in for a pair that has no row. It is for reading, and is never saved."""
        return cls(
            post=post,
            post_id=post.id,
            account=account,
            account_id=account.id,
            blog=post.blog,
            blog_id=post.blog_id,
            path=post.path,
            title=post.title,
            status=Status.UNSENT,
            unlisted_allowed=unlisted_allowed,
            overrides={},
            rejected_ids=[],
            results={},
            history=[],
            announcements=[],
        )

    @classmethod
    def find_or_blank(cls, post: Post, account: Account) -> Self:
        return cls.find(post, account) or cls.blank(post, account)

    @classmethod
    def of(cls, post: Post, account: Account) -> Self:
        """Return the one row for this pair, making it if need be, however many ask for it at once."""
        facts = {"blog_id": post.blog_id, "path": post.path, "title": post.title}
        insert_if_missing(cls, post_id=post.id, account_id=account.id, **facts)
        crosspost = cls.find(post, account)
        assert crosspost
        return crosspost

    @classmethod
    def needing_attention(cls) -> ColumnElement[bool]:
        """Return `needs_attention` as a condition."""
        has_trouble = cls.status.in_(NEEDS_OWNER) | cls.outdated | cls.post_gone | (cls.error != "")
        return has_trouble & ~cls.dismissed

    @property
    def needs_attention(self) -> bool:
        has_trouble = self.status in NEEDS_OWNER or self.outdated or self.post_gone or self.error
        return bool(has_trouble) and not self.dismissed

    @property
    def label(self) -> str:
        if self.remedy is Remedy.CHOOSE_IMAGES and self.status in (Status.FAILED, Status.PUBLISHED):
            return "Image missing"
        if self.status is Status.PUBLISHED and self.error:
            return "Update failed"
        if self.status is Status.PUBLISHED and self.outdated:
            return "Outdated"
        if self.status is Status.SCHEDULED and self.paused:
            return "Paused"
        if self.status is Status.SCHEDULED and self.error:
            return LABELS[Status.APPROVAL] if self.remedy is Remedy.APPROVE else "Cannot be sent"
        return "Mailed" if self.digest and self.status is Status.PUBLISHED else LABELS[self.status]

    @property
    def printed_label(self) -> str:
        """The label for commands, whose output names the status as their JSON does."""
        return self.label.replace(LABELS[Status.PUBLISHED], Status.PUBLISHED.capitalize())

    @property
    def version(self) -> str:
        """A hash of what is sent of the post, and of what the owner has changed for this platform."""
        post = self.post
        words = post and [post.title, post.description, post.source.body, post.tags, post.hero]
        return short_hash([words, post and (post.canonical or post.url), self.overrides])

    @property
    def tone(self) -> str:
        """The class of its badge."""
        if self.error and self.remedy is not Remedy.APPROVE:
            return "bad"
        if self.status in NEEDS_OWNER or self.error or self.outdated or self.post_gone or self.paused:
            return "warn"
        if self.status in UNDER_WAY:
            return "busy"
        return "ok" if self.status is Status.PUBLISHED else ""

    @property
    def moment(self) -> datetime:
        """The time to show beside the status."""
        return {Status.SCHEDULED: self.send_at, Status.PUBLISHED: self.published_at}.get(self.status) or self.status_at

    @property
    def figures(self) -> list[tuple[str, int]]:
        return [(name, self.results[name]) for name in MEASURES if self.results.get(name)]

    @property
    def is_overdue(self) -> bool:
        return self.send_at is None or self.send_at <= now()

    @property
    def is_busy(self) -> bool:
        """Whether its job has yet to end, counting the clean-up after a failure."""
        return self.job is not None and self.job.is_open

    @property
    def active_job(self) -> Job | None:
        """Its job, while that still means to do its work."""
        return self.job if self.job and self.job.is_open and not self.job.ends_as else None

    @property
    def relinks(self) -> bool:
        """Whether its latest request was only to give it the post's new URL."""
        return self.job is not None and self.job.kind == RELINK_KIND

    @property
    def is_orphan(self) -> bool:
        """Whether its post is gone."""
        return self.post_id is None and self.digest is None

    @property
    def may_be_out(self) -> bool:
        """Whether readers have it, or may have."""
        return self.released or self.in_doubt

    @property
    def will_ask_for_approval(self) -> bool:
        return self.goal is Goal.PUBLISH and self.account.can(Ability.MAIL) and self.approval is None

    @property
    def topics(self) -> list[str]:
        return ["crossposts", "attention", f"crossposts-of-{self.post_id}"]
