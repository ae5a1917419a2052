"""A publication's row. Only `webapp.publishing.lifecycle` changes its stage."""

from datetime import datetime
from enum import StrEnum
from typing import Self

import msgspec
from sqlalchemy import ColumnElement, ColumnExpressionArgument, ForeignKey, Index, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.autosave import Autosave
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.models.commit import Commit
from webapp.models.crosspost import Approval
from webapp.models.job import Job
from webapp.models.post import Post
from webapp.platforms.values import Value


class Aim(StrEnum):
    """What readers are to find on the site."""

    PUBLISH = "publish"
    UPDATE = "update"
    UNPUBLISH = "unpublish"


class Stage(StrEnum):
    SCHEDULED = "scheduled"
    COMMITTING = "committing"
    MERGING = "merging"
    BUILDING = "building"
    LIVE = "live"  # The site shows what was aimed at, which for an unpublished post is nothing.
    UNCHECKED = "unchecked"  # It is committed, and the site cannot tell us more.
    FAILED = "failed"
    CANCELLED = "cancelled"


class Purpose(StrEnum):
    """What a share does with its cross-post."""

    SEND = "send"
    UPDATE = "update"
    AGAIN = "again"  # Another announcement, or a send in the place of one that is not there.


class Share(msgspec.Struct, frozen=True, omit_defaults=True):
    """A cross-post to ask for once the post is live."""

    account_id: int
    overrides: dict[str, Value] | None = None  # Changes to those that it has. An empty one is taken away.
    delay_minutes: int = 0
    approval: Approval | None = None  # From `approvals.give_ahead`.
    purpose: Purpose = Purpose.SEND
    follows: datetime | None = None  # For AGAIN: the `status_at` of the cross-post as the owner was shown it.


UNDER_WAY = (Stage.COMMITTING, Stage.MERGING, Stage.BUILDING)
OPEN = (Stage.SCHEDULED, *UNDER_WAY)
LABELS = {
    Stage.SCHEDULED: "Scheduled",
    Stage.COMMITTING: "Committing",
    Stage.MERGING: "Waiting for the merge",
    Stage.BUILDING: "Building",
    Stage.UNCHECKED: "Committed, not checked",
    Stage.FAILED: "Failed",
    Stage.CANCELLED: "Cancelled",
}
MAY_BE_SHARED = "It was not shared, as that may have happened after the backup that was restored."
REACHED = {Aim.PUBLISH: "Live", Aim.UPDATE: "Updated", Aim.UNPUBLISH: "Unpublished"}


class Publication(Live, Record):
    """One request to publish, update or unpublish a post on its own blog, followed until the site shows it."""

    __tablename__ = "publications"
    __table_args__ = (Index(None, "stage", "due_at"), Index(None, "blog_id", "due_at"), IDS_NEVER_REUSED)
    partial = "publishing/_progress.html"

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    post_id: Mapped[int | None] = mapped_column(ForeignKey("posts.id", ondelete="SET NULL"), index=True)
    # Set while the post exists only as an autosave.
    autosave_id: Mapped[int | None] = mapped_column(ForeignKey("autosaves.id", ondelete="SET NULL"), index=True)
    # The post's own, for when it is gone.
    path: Mapped[str]
    title: Mapped[str]

    # What was asked for.
    aim: Mapped[Aim] = mapped_column(Choice(Aim))
    due_at: Mapped[datetime]  # Nothing is shared before this, even if the post is published sooner by hand.
    date: Mapped[str] = mapped_column(default="")  # The date that the owner chose for the post, as typed.
    message: Mapped[str] = mapped_column(default="")  # Of the commit, if the owner wrote one.
    may_break: Mapped[bool] = mapped_column(default=False)  # A URL may move even where the old one cannot be kept.
    shares: Mapped[list[Share]] = mapped_column(Typed(list[Share]), default=list)
    declined: Mapped[list[int]] = mapped_column(Typed(list[int]), default=list)  # The accounts that were unticked.

    stage: Mapped[Stage] = mapped_column(Choice(Stage))
    stage_at: Mapped[datetime] = mapped_column(default=now)
    note: Mapped[str] = mapped_column(default="")
    # Why it failed, why a scheduled one would, or why a live one was not shared everywhere.
    error: Mapped[str] = mapped_column(default="")
    dismissed: Mapped[bool] = mapped_column(default=False)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    commit_id: Mapped[int | None] = mapped_column(ForeignKey("commits.id", ondelete="SET NULL"), index=True)
    url: Mapped[str | None]  # Where the site is to show the post, or to stop showing it.
    committed_at: Mapped[datetime | None]  # When the change was seen in the blog's branch.
    live_at: Mapped[datetime | None]
    shared_at: Mapped[datetime | None]  # When its cross-posts were asked for, which happens once.

    blog: Mapped[Blog] = relationship()
    post: Mapped[Post | None] = relationship()
    autosave: Mapped[Autosave | None] = relationship()
    job: Mapped[Job | None] = relationship()
    commit: Mapped[Commit | None] = relationship()

    @classmethod
    def where(cls, *conditions: ColumnExpressionArgument[bool]) -> list[Self]:
        return list(db.session.scalars(select(cls).where(*conditions).order_by(cls.id)))

    @classmethod
    def needing_attention(cls) -> ColumnElement[bool]:
        """Return `needs_attention` as a condition."""
        return (cls.error != "") & ~cls.dismissed

    @property
    def needs_attention(self) -> bool:
        return bool(self.error) and not self.dismissed

    @property
    def is_open(self) -> bool:
        return self.stage in OPEN

    @property
    def awaits_sharing(self) -> bool:
        return bool(self.shares) and self.shared_at is None

    @property
    def is_early(self) -> bool:
        return self.due_at > now()

    @property
    def decided_accounts(self) -> set[int]:
        """The accounts that the owner ticked or unticked, which Auto-share leaves alone."""
        return {*self.declined, *(share.account_id for share in self.shares)}

    @property
    def current_path(self) -> str:
        if self.post:
            return self.post.path
        return self.autosave.current_path if self.autosave else self.path

    @property
    def current_title(self) -> str:
        if self.autosave:
            return self.autosave.fields.title or self.title
        return self.post.title if self.post else self.title

    @property
    def label(self) -> str:
        if self.stage is Stage.SCHEDULED and self.error:
            return "Cannot be published"
        return REACHED[self.aim] if self.stage is Stage.LIVE else LABELS[self.stage]

    @property
    def tone(self) -> str:
        """The class of its badge."""
        if self.stage is Stage.FAILED:
            return "bad"
        if self.error or self.stage is Stage.UNCHECKED:
            return "warn"
        if self.is_open:
            return "busy"
        return "ok" if self.stage is Stage.LIVE else ""

    @property
    def moment(self) -> datetime:
        """The time to show beside the stage."""
        return self.due_at if self.stage is Stage.SCHEDULED else self.stage_at

    @property
    def topics(self) -> list[str]:
        return ["publications", "attention", f"publications-of-{self.blog_id}"]
