import re
from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Record, now
from webapp.models.blog import Blog


class Commit(Record):
    """A commit of ours. Saved before it is pushed, so that after a crash we can look for it instead of repeating it."""

    __tablename__ = "commits"
    __table_args__ = (Index(None, "blog_id", "state"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"), index=True)
    sha: Mapped[str]
    parent: Mapped[str]
    message: Mapped[str]
    # intended, then landed; or through a branch: intended, proposed, then landed or declined.
    state: Mapped[str] = mapped_column(default="intended")
    branch: Mapped[str | None]
    pull_number: Mapped[int | None]
    pull_url: Mapped[str | None]
    files: Mapped[dict[str, Any]] = mapped_column(deferred=True)  # Each path's blob before and after, and post id.
    outcomes: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    undone: Mapped[bool] = mapped_column(default=False)
    undoes_id: Mapped[int | None]
    made_at: Mapped[datetime] = mapped_column(default=now)

    blog: Mapped[Blog] = relationship()

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def can_be_undone(self) -> bool:
        return self.state == "landed" and not self.undone

    @property
    def web_url(self) -> str | None:
        """GitHub, GitLab and Gitea all show a commit at this address."""
        if re.match("https?://", self.blog.url):
            return f"{self.blog.url.removesuffix('.git')}/commit/{self.sha}"
        return None
