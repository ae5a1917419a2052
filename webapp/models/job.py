import secrets
from datetime import datetime, timedelta
from typing import Any, Self

from sqlalchemy import ColumnElement, ForeignKey, Index, func, or_, select, update
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Live, Record, db, now
from webapp.models.blog import Blog
from webapp.models.commit import Commit

OPEN = ("waiting", "running", "retrying")


def new_delivery() -> str:
    return secrets.token_hex(4)


class Job(Live, Record):
    """The truth about one piece of work. Redis only carries word of it to a worker."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "state", "lock"), Index(None, "blog_id", "kind"), IDS_NEVER_REUSED)
    partial = "activity/_job.html"

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]  # The dotted name of its function in `tasks`.
    params: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    title: Mapped[str]
    blog_id: Mapped[int | None] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    lock: Mapped[str]
    ordered: Mapped[bool]  # It waits for earlier ordered jobs of its lock, even while they wait to retry.
    quiet: Mapped[bool]  # Housekeeping, shown only if it fails.

    state: Mapped[str] = mapped_column(default="waiting")  # One of OPEN, then done, failed or cancelled.
    # failed or cancelled: decided, but the job stays open until its after-discard hook has run.
    fate: Mapped[str | None]
    delivery: Mapped[str] = mapped_column(default=new_delivery)  # Tells the queue's current copy from older ones.
    attempt: Mapped[int] = mapped_column(default=0)
    crashes: Mapped[int] = mapped_column(default=0)
    run_at: Mapped[datetime] = mapped_column(default=now)
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)
    message: Mapped[str] = mapped_column(default="")
    cause: Mapped[str | None]  # The class of the last error, by which a page can offer the remedy.
    outcomes: Mapped[dict[str, Any]] = mapped_column(default=dict, deferred=True)
    dismissed: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]

    blog: Mapped[Blog | None] = relationship()
    commits: Mapped[list[Commit]] = relationship(order_by=Commit.id, viewonly=True)

    @classmethod
    def next_for(cls, lock: str) -> Self | None:
        """The job whose turn it is, or will be, to hold `lock`."""
        waiting = (cls.state.in_(OPEN), cls.lock == lock)
        first_in_order = select(func.min(cls.id)).where(*waiting, cls.ordered, cls.fate.is_(None)).correlate(None)
        has_turn = or_(
            cls.state == "running", ~cls.ordered, cls.fate.is_not(None), cls.id == first_in_order.scalar_subquery()
        )
        query = select(cls).where(*waiting, has_turn).order_by(cls.state != "running", cls.run_at, cls.id).limit(1)
        return db.session.scalar(query.execution_options(populate_existing=True))

    @classmethod
    def needing_attention(cls) -> ColumnElement[bool]:
        return (cls.state == "failed") & ~cls.dismissed

    @property
    def rq_id(self) -> str:
        return f"job-{self.id}-{self.delivery}"

    @property
    def queue_name(self) -> str:
        """Repository work has workers of its own, so that slow services never hold up a rename."""
        return "blogs" if self.lock.startswith("blog-") else "services"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN

    @property
    def status(self) -> str:
        """The state as the owner sees it."""
        return self.fate if self.fate and self.state == "waiting" else self.state

    @property
    def is_behind_another(self) -> bool:
        return Job.next_for(self.lock) is not self

    @property
    def seconds_to_go(self) -> float:
        return max(0.0, (self.run_at - now()).total_seconds())

    @property
    def topics(self) -> list[str]:
        return [] if self.state == "running" or (self.quiet and self.state != "failed") else ["jobs"]

    def change(self, *conditions: ColumnElement[bool], **values: Any) -> bool:
        """Change the row if it still meets `conditions`: the owner and a worker may act in the same instant."""
        db.session.flush()
        statement = update(Job).where(Job.id == self.id, *conditions).values(**values)
        changed = db.session.connection().execute(statement).rowcount
        db.session.expire(self)
        return changed == 1

    def pause(self, seconds: float, message: str, state: str) -> None:
        # A job that was cancelled meanwhile has nothing to wait for.
        if not self.change(Job.fate.is_(None), state=state, run_at=now() + timedelta(seconds=seconds), message=message):
            self.change(state="waiting", run_at=now())
