"""The media library: a blog's images as they were last surveyed, and uploads that wait for their commit."""

from datetime import datetime

from sqlalchemy import BigInteger, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record, now


class MediaSurvey(Record):
    """The last time that a blog's images were surveyed."""

    __tablename__ = "media_surveys"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    version: Mapped[str]  # Of all that was read.


class MediaFile(Record):
    """One image in the repository."""

    __tablename__ = "media_files"
    __table_args__ = (Index(None, "blog_id", "blob"),)

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # By path, the last first.
    path: Mapped[str]
    blob: Mapped[str]
    size: Mapped[int | None] = mapped_column(BigInteger)  # In bytes. None until it has been measured.
    in_lfs: Mapped[bool]
    is_unused: Mapped[bool]
    is_doubtful: Mapped[bool]  # No file names it, but it may be used.
    copies: Mapped[int]  # How many other images have the same bytes.
    lacks_alt: Mapped[int]  # In how many places.
    words: Mapped[str]  # Its path and those of its first users, folded for a search.
    doubt: Mapped[str]
    used_by: Mapped[list[str]]


class MediaUpload(Record):
    """A prepared image on its way to a worker, which may share no disk with the page that took it."""

    __tablename__ = "media_uploads"

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    blob: Mapped[str] = mapped_column(primary_key=True)
    added_at: Mapped[datetime] = mapped_column(default=now)
    data: Mapped[bytes]
