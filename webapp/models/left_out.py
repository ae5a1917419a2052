"""The content files that are neither posts nor pages."""

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record


class LeftOutFile(Record):
    """A content file that is left out. The app never changes or sends one, but knows enough of it to say so."""

    __tablename__ = "left_out_files"
    __table_args__ = (UniqueConstraint("blog_id", "path"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"))
    path: Mapped[str]
    sha: Mapped[str]  # The file's blob.
    reason: Mapped[str]  # It follows "because".
    movable: Mapped[bool]  # Whether a choice for its folder would bring it in.
    looks_like_post: Mapped[bool]
    tags: Mapped[list[str]]
    categories: Mapped[list[str]]
    other_terms: Mapped[list[str]] = mapped_column(server_default="[]")  # Each is "taxonomy:name".
    opening: Mapped[bytes]  # What may name tags, in a file whose front matter could not be read.
