from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Record, now
from webapp.models.blog import Blog
from webapp.models.job import Job
from webapp.models.post import Post


class Draft(Record):
    """What has been typed into the editor and not yet committed. It outlives the post, should that be deleted."""

    __tablename__ = "drafts"
    __table_args__ = (Index(None, "blog_id", "path"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    post_id: Mapped[int | None] = mapped_column(ForeignKey("posts.id", ondelete="SET NULL"), unique=True)
    path: Mapped[str]  # Where the post was when this was saved, or is to go.
    base_file_sha: Mapped[str | None]  # The blob that the author started from; None for a new post.
    base: Mapped[bytes]  # Its content, or what a new post started as.
    fields: Mapped[dict[str, Any]]
    version: Mapped[str]  # Made up by the tab that saved it, so that another tab can tell that it is behind.
    saved_at: Mapped[datetime] = mapped_column(default=now)
    job_id: Mapped[int | None] = mapped_column(ForeignKey("jobs.id", ondelete="SET NULL"))  # Its latest commit.

    blog: Mapped[Blog] = relationship()
    post: Mapped[Post | None] = relationship()
    job: Mapped[Job | None] = relationship()
    images: Mapped[list["PastedImage"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)

    @property
    def current_path(self) -> str:
        return self.post.path if self.post else self.path


class PastedImage(Record):
    """It reaches the repository with its draft, if the text still refers to it by then."""

    __tablename__ = "pasted_images"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    draft_id: Mapped[int] = mapped_column(ForeignKey("drafts.id", ondelete="CASCADE"), index=True)
    reference: Mapped[str]
    path: Mapped[str | None]  # None where the reference is relative, so that the image follows a post that moves.
    data: Mapped[bytes] = mapped_column(deferred=True)
