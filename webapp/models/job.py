"""A job's row. Only `webapp.jobs` changes it."""

import secrets
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from sqlalchemy import ColumnElement, ForeignKey, Index, case, func, or_, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.errors import Remedy
from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed
from webapp.models.commit import Commit, CommitState

if TYPE_CHECKING:
    from webapp.models.build import Build
    from webapp.models.crosspost import Crosspost


class JobState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    RETRYING = "retrying"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


IDLE = (JobState.WAITING, JobState.RETRYING)
OPEN = (*IDLE, JobState.RUNNING)


class Queue(StrEnum):
    """Each has workers of its own, so that neither a slow service nor a hung sync holds up a rename."""

    BLOGS = "blogs"
    HOUSEKEEPING = "housekeeping"  # Repository work that the owner did not ask for.
    SERVICES = "services"


def new_delivery() -> str:
    return secrets.token_hex(4)


class Job(Live, Record):
    """One piece of work. This row is the truth about it; Redis only carries word of it to a worker."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state", "lock"), Index(None, "blog_id", "kind"), IDS_NEVER_REUSED)
    partial = "activity/_job.html"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    params: Mapped[dict[str, object]] = mapped_column(Typed(dict), deferred=True)  # Read them with `Params.of(job)`.
    title: Mapped[str]
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id", ondelete="CASCADE"))
    lock: Mapped[str]
    touches_repository: Mapped[bool]
    ordered: Mapped[bool]  # It waits for earlier ordered jobs of its lock, even while they wait to retry.
    quiet: Mapped[bool]  # Housekeeping, shown only if it fails.

    state: Mapped[JobState] = mapped_column(Choice(JobState), default=JobState.WAITING)
    # The ending that has been decided. The job stays open until its after-discard hook has run.
    ends_as: Mapped[JobState | None] = mapped_column(Choice(JobState))
    delivery: Mapped[str] = mapped_column(default=new_delivery)  # Tells the queue's current copy from older ones.
    attempt: Mapped[int] = mapped_column(default=0)
    crashes: Mapped[int] = mapped_column(default=0)
    run_at: Mapped[datetime] = mapped_column(default=now)
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    message: Mapped[str] = mapped_column(default="")
    remedy: Mapped[Remedy | None] = mapped_column(Choice(Remedy))  # For its last error, or for its wait.
    # By each post's path: None if it went well, else the reason.
    outcomes: Mapped[dict[str, str | None]] = mapped_column(Typed(dict[str, str | None]), default=dict, deferred=True)
    # The files that it concerned and had to leave alone, without that being a failure. Each has its reason.
    untouched: Mapped[dict[str, str]] = mapped_column(
        Typed(dict[str, str]), default=dict, server_default="{}", deferred=True
    )
    dismissed: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]

    blog: Mapped[Blog | None] = relationship()
    crosspost: Mapped["Crosspost | None"] = relationship(foreign_keys="Crosspost.job_id", viewonly=True)
    builds: Mapped[list["Build"]] = relationship(order_by="Build.commit_id", viewonly=True)  # That it follows.
    commits: Mapped[list[Commit]] = relationship(order_by=Commit.id, viewonly=True)

    @classmethod
    def next_for(cls, lock: str) -> Self | None:
        """Return the job whose turn it is, or will be, to hold `lock`. What the owner asked for goes first."""
        is_open = cls.state.in_(OPEN) & (cls.lock == lock)
        is_running = cls.state == JobState.RUNNING
        first_in_order = select(func.min(cls.id)).where(is_open, cls.ordered, cls.ends_as.is_(None)).correlate(None)
        has_turn = or_(is_running, ~cls.ordered, cls.ends_as.is_not(None), cls.id == first_in_order.scalar_subquery())
        urgency = case((is_running, 0), (~cls.quiet & (cls.run_at <= now()), 1), else_=2)
        query = select(cls).where(is_open, has_turn).order_by(urgency, cls.run_at, cls.id).limit(1)
        return db.session.scalar(query.execution_options(populate_existing=True))

    @classmethod
    def needing_attention(cls) -> ColumnElement[bool]:
        return (cls.state == JobState.FAILED) & ~cls.dismissed

    @property
    def rq_id(self) -> str:
        return f"job-{self.id}-{self.delivery}"

    @property
    def queue(self) -> Queue:
        if not self.touches_repository:
            return Queue.SERVICES
        return Queue.HOUSEKEEPING if self.quiet else Queue.BLOGS

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def status(self) -> JobState:
        """The state as the owner sees it: a job that only has its clean-up left shows its ending."""
        return self.ends_as if self.ends_as and self.state is JobState.WAITING else self.state

    @property
    def unmerged_commit(self) -> Commit | None:
        """A commit that keeps the work from being whole: one that waits, or else was closed and not made again."""
        pushed = [commit for commit in reversed(self.commits) if commit.state is not CommitState.INTENDED]
        for commit in pushed:
            if commit.state is CommitState.PROPOSED:
                return commit
        for number, commit in enumerate(pushed):
            later = pushed[:number]
            if commit.state is CommitState.CLOSED and all(each.files.keys().isdisjoint(commit.files) for each in later):
                return commit
        return None

    @property
    def is_behind_another(self) -> bool:
        return Job.next_for(self.lock) is not self

    @property
    def seconds_to_go(self) -> float:
        return max(0.0, (self.run_at - now()).total_seconds())

    @property
    def topics(self) -> list[str]:
        is_hidden = self.quiet and self.state is not JobState.FAILED
        return [] if is_hidden or self.state is JobState.RUNNING else ["jobs"]
