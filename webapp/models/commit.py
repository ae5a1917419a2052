import re
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.content.site_settings import Taxonomy
from webapp.git.committing import PLAIN_FILE
from webapp.models.base import IDS_NEVER_REUSED, Record, now
from webapp.models.blog import Blog
from webapp.models.columns import Choice, Typed

if TYPE_CHECKING:
    from webapp.models.build import Build


class CommitState(StrEnum):
    INTENDED = "intended"  # Saved, but its push has not been seen to succeed.
    PROPOSED = "proposed"  # On a branch of its own, waiting to be merged.
    CLOSED = "closed"  # Its pull request was closed, or its branch deleted, without a merge.
    LANDED = "landed"  # In the blog's branch.


class FileChange(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a commit did to one path."""

    before: str | None  # A blob's id, or None where there is no file.
    after: str | None
    post_id: int | None = None  # The post that was at the path, or that the commit added there.
    mode: str = PLAIN_FILE  # Of a file that was deleted, so that Undo can bring it back as it was.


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
    state: Mapped[CommitState] = mapped_column(Choice(CommitState), default=CommitState.INTENDED)
    files: Mapped[dict[str, FileChange]] = mapped_column(Typed(dict[str, FileChange]), deferred=True)
    # The job's outcomes when it made this commit: by path, None if it went well, else the reason.
    outcomes: Mapped[dict[str, str | None]] = mapped_column(Typed(dict[str, str | None]), deferred=True)
    undone: Mapped[bool] = mapped_column(default=False)
    undoes: Mapped[list[int] | None] = mapped_column(Typed(list[int]))  # The commits that this one takes back.
    # The terms whose pages it redirected: by taxonomy, each new name by the old one.
    renamed_terms: Mapped[dict[Taxonomy, dict[str, str]] | None] = mapped_column(Typed(dict[str, dict[str, str]]))
    made_at: Mapped[datetime] = mapped_column(default=now)

    # For a commit that goes through a pull request. Commits that share a branch share its pull request.
    branch: Mapped[str | None]
    series: Mapped[str | None]  # See `Change.series`.
    pull_number: Mapped[int | None]
    pull_url: Mapped[str | None]
    checked_tip: Mapped[str | None]  # The blog's tip when the pull request's state was last learnt.
    check_error: Mapped[str | None]  # Why it could not be learnt at the last sync.

    blog: Mapped[Blog] = relationship()
    build: Mapped["Build | None"] = relationship(back_populates="commit", passive_deletes="all")

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def can_be_undone(self) -> bool:
        return self.state is CommitState.LANDED and not self.undone

    @property
    def is_in_effect(self) -> bool:
        """Say whether the commit is in the blog's branch or waits to be merged, and has not been taken back."""
        return self.can_be_undone or self.state is CommitState.PROPOSED

    @property
    def has_failures(self) -> bool:
        return any(self.outcomes.values())

    @property
    def web_url(self) -> str | None:
        """Return the URL at which GitHub, GitLab and Gitea all show a commit."""
        if re.match("https?://", self.blog.url):
            return f"{self.blog.url.removesuffix('.git')}/commit/{self.sha}"
        return None
