"""What has been typed into the editor and not yet committed."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import IDS_NEVER_REUSED, Record, now
from webapp.models.blog import Blog
from webapp.models.columns import Typed
from webapp.models.job import Job
from webapp.models.post import Post


@dataclass(frozen=True)
class PostFields:
    """A post as the editor's form shows it."""

    title: str = ""
    description: str = ""
    date: str = ""
    draft: bool = False
    tags: list[str] = field(default_factory=list)
    front_matter: str = ""  # The lines that have no field of their own.
    body: str = ""
    # What the author asks for in place of the post's own. They are not read from the file, so empty means as it is.
    slug: str = ""
    path: str = ""


class Autosave(Record):
    """The editor's fields for one post. It outlives the post, should that be deleted."""

    __tablename__ = "autosaves"
    __table_args__ = (Index(None, "blog_id", "path"), IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    post_id: Mapped[int | None] = mapped_column(ForeignKey("posts.id", ondelete="SET NULL"), unique=True)
    path: Mapped[str]  # Where the post was when this was saved, or is to go.
    refused_path: Mapped[str | None]  # A file name that was typed for a new post, and that it cannot have.
    base_file_sha: Mapped[str | None]  # The blob that the author started from; None for a new post.
    base: Mapped[bytes]  # Its content, or what a new post started as.
    fields: Mapped[PostFields] = mapped_column(Typed(PostFields))
    version: Mapped[str]  # Made up by the tab that saved it, so that another tab can tell that it is behind.
    started_at: Mapped[datetime | None] = mapped_column(default=now)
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
    """An image that waits with an autosave. It is committed with the post, if the text still refers to it."""

    __tablename__ = "autosave_images"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    autosave_id: Mapped[int] = mapped_column(ForeignKey("autosaves.id", ondelete="CASCADE"), index=True)
    reference: Mapped[str]
    path: Mapped[str | None]  # None where the reference is relative, so that the image follows a post that moves.
    data: Mapped[bytes] = mapped_column(deferred=True)
