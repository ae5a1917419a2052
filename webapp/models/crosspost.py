from datetime import datetime
from importlib import import_module
from typing import Any, Self

from sqlalchemy import ColumnElement, ColumnExpressionArgument, ForeignKey, Index, UniqueConstraint, select, update
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.errors import Remedy
from webapp.models.account import Account
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice
from webapp.models.job import Job
from webapp.models.post import Post

LABELS = {
    "unsent": "Not sent",
    "scheduled": "Scheduled",
    "queued": "Queued",
    "waiting": "Waiting for the site to deploy",
    "sending": "Sending",
    "confirming": "Confirming",
    "draft": "Draft",
    "approval": "Waiting for your approval",
    "handoff": "Waiting for you",
    "published": "Published",
    "failed": "Failed",
    "unconfirmed": "Unconfirmed",
    "removed": "Removed there",
}
UNDER_WAY = ("queued", "waiting", "sending", "confirming")
NEEDS_OWNER = ("approval", "handoff", "failed", "unconfirmed", "removed")
MEASURES = ("sent", "views", "reactions", "comments", "shares", "clicks")
MAX_HISTORY = 40


class Crosspost(Live, Record):
    """One post on one account. It outlives the post, because the copy does."""

    __tablename__ = "crossposts"
    __table_args__ = (
        UniqueConstraint("post_id", "account_id"),
        Index(None, "account_id", "status"),
        Index(None, "blog_id", "status"),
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
    overrides: Mapped[dict[str, Any]] = mapped_column(default=dict)

    status: Mapped[str] = mapped_column(default="unsent")
    status_at: Mapped[datetime] = mapped_column(default=now)
    note: Mapped[str] = mapped_column(default="")
    error: Mapped[str] = mapped_column(default="")  # A published copy has one when its update failed.
    remedy: Mapped[Remedy | None] = mapped_column(Choice(Remedy))
    dismissed: Mapped[bool] = mapped_column(default=False)
    history: Mapped[list[Any]] = mapped_column(default=list, deferred=True)  # Of [time, sentence].

    # The latest request.
    goal: Mapped[str] = mapped_column(default="publish")  # Or draft, or approval.
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    send_at: Mapped[datetime | None]  # When it was, or is, due.
    deployed_url: Mapped[str | None]  # The address that answered, or that the owner vouched for.

    # Saved before the calls that they describe, so that a later try knows what to look for.
    started_at: Mapped[datetime | None]
    first_url: Mapped[str | None]
    released: Mapped[bool] = mapped_column(default=False)  # Readers may have got it.

    # The copy.
    remote_id: Mapped[str | None]
    url: Mapped[str | None]
    published_at: Mapped[datetime | None]
    sent: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)  # The article as it last went out.
    fingerprint: Mapped[str] = mapped_column(default="")  # Of the copy after our last write. Empty if we made none.
    theirs: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)  # The copy, when it was edited there.
    edited: Mapped[bool] = mapped_column(default=False)
    adopted: Mapped[bool] = mapped_column(default=False)  # Made without us, so it may hold anything.
    outdated: Mapped[bool] = mapped_column(default=False)
    compared_sha: Mapped[str] = mapped_column(default="")  # The post's blob that `outdated` speaks of.
    post_gone: Mapped[bool] = mapped_column(default=False)  # Deleted or unpublished, while the copy stays up.
    results: Mapped[dict[str, Any]] = mapped_column(default=dict)
    read_at: Mapped[datetime | None]

    account: Mapped[Account] = relationship()
    blog: Mapped[Blog] = relationship()
    post: Mapped[Post | None] = relationship()
    job: Mapped[Job | None] = relationship()

    @classmethod
    def where(cls, *conditions: ColumnExpressionArgument[bool]) -> list[Self]:
        return list(db.session.scalars(select(cls).where(*conditions).order_by(cls.id)))

    @classmethod
    def find(cls, post: Post, account: Account) -> Self | None:
        return db.session.scalar(select(cls).where(cls.post_id == post.id, cls.account_id == account.id))

    @classmethod
    def of(cls, post: Post, account: Account) -> Self:
        """The one record for this pair, however many ask for it at once."""
        insert = import_module(f"sqlalchemy.dialects.{db.engine.name}").insert
        facts = {"blog_id": post.blog_id, "path": post.path, "title": post.title}
        db.session.execute(insert(cls).values(post_id=post.id, account_id=account.id, **facts).on_conflict_do_nothing())
        crosspost = cls.find(post, account)
        assert crosspost
        return crosspost

    @classmethod
    def needing_attention(cls) -> ColumnElement[bool]:
        behind = (cls.status == "published") & (cls.outdated | cls.post_gone | (cls.error != ""))
        return (cls.status.in_(NEEDS_OWNER) | behind) & ~cls.dismissed

    @property
    def label(self) -> str:
        if self.status == "published" and (self.error or self.outdated):
            return "Update failed" if self.error else "Outdated"
        return LABELS[self.status]

    @property
    def tone(self) -> str:
        if self.error:
            return "bad"
        if self.status in NEEDS_OWNER or self.outdated or self.post_gone:
            return "warn"
        return "ok" if self.status == "published" else "busy" if self.status in UNDER_WAY else ""

    @property
    def moment(self) -> datetime:
        """The time to show beside the status."""
        return {"scheduled": self.send_at, "published": self.published_at}.get(self.status) or self.status_at

    @property
    def figures(self) -> list[tuple[str, int]]:
        return [(name, self.results[name]) for name in MEASURES if self.results.get(name)]

    @property
    def events(self) -> list[tuple[datetime, str]]:
        return [(datetime.fromisoformat(moment), sentence) for moment, sentence in reversed(self.history)]

    @property
    def is_busy(self) -> bool:
        return self.job is not None and self.job.is_open

    @property
    def topics(self) -> list[str]:
        return ["copies", "attention", f"copies-of-{self.post_id}"]

    def claim(self, *statuses: str) -> bool:
        """Hold the row until the commit, if its status is one of these. The loser of a double click gets False."""
        db.session.flush()
        unchanged = update(Crosspost).where(Crosspost.id == self.id, Crosspost.status.in_(statuses))
        claimed = db.session.connection().execute(unchanged.values(status=Crosspost.status)).rowcount
        db.session.expire(self)
        return claimed == 1

    def become(self, status: str, note: str = "") -> None:
        if status != self.status:
            self.status, self.status_at, self.dismissed = status, now(), False
            self.log(f"{LABELS[status]}. {note}")
        self.note, self.error, self.remedy = note, "", None

    def fail(self, status: str, error: str, remedy: Remedy | None = None) -> None:
        if (status, error) != (self.status, self.error):
            self.status, self.status_at, self.dismissed = status, now(), False
            self.error = error
            self.log(f"{self.label}. {error}")
        self.note, self.remedy = "", remedy

    def log(self, sentence: str) -> None:
        self.history = [*self.history, [now().isoformat(), sentence.strip()]][-MAX_HISTORY:]

    def forget_copy(self) -> None:
        """There is nothing on the platform, so the next send starts afresh."""
        self.started_at = self.first_url = self.remote_id = self.url = self.published_at = None
        self.sent = self.theirs = None
        self.released = self.edited = self.adopted = self.outdated = self.post_gone = False
        self.fingerprint, self.results = "", {}
