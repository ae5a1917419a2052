"""What the forge says of the build that a commit of ours started."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Record, now
from webapp.models.columns import Choice
from webapp.models.commit import Commit


class BuildState(StrEnum):
    EXPECTED = "expected"  # Nothing has been reported yet, and there may be no build at all.
    RUNNING = "running"
    PASSED = "passed"  # This commit's build, or that of a later commit which holds it.
    FAILED = "failed"
    UNKNOWN = "unknown"  # No verdict will come: nothing was reported, it was cancelled, or it cannot be read.


class Build(Record):
    """Made when a commit lands on a blog whose host may report builds. After that only `webapp.builds` changes it."""

    __tablename__ = "builds"

    commit_id: Mapped[int] = mapped_column(ForeignKey("commits.id", ondelete="CASCADE"), primary_key=True)
    sha: Mapped[str]  # On the blog's branch. For a pull request it is the merge's.
    state: Mapped[BuildState] = mapped_column(Choice(BuildState), default=BuildState.EXPECTED, index=True)
    url: Mapped[str | None]  # Of its log.
    note: Mapped[str] = mapped_column(default="")  # A sentence on what failed, or on why nothing is known.
    landed_at: Mapped[datetime] = mapped_column(default=now)
    looks: Mapped[int] = mapped_column(default=0)
    forge: Mapped[str | None]  # Which API answered, so that it is searched for once.
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)

    commit: Mapped[Commit] = relationship(back_populates="build")

    @property
    def is_open(self) -> bool:
        return self.state in (BuildState.EXPECTED, BuildState.RUNNING)
