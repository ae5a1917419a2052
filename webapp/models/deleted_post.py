"""What is kept of a post that has left its blog, so that it is known if it comes back."""

from datetime import date

import msgspec
from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import IDS_NEVER_REUSED, Record
from webapp.models.columns import Typed


class Traits(msgspec.Struct, frozen=True):
    """What a post is recognised by."""

    path: str
    blob: str
    title: str
    day: date | None
    locale: str
    url_path: str | None
    sketch: list[int]  # Of the whole file. See `content.likeness`.


class DeletedPost(Record):
    """A post whose file was deleted, or moved to where no posts are read."""

    __tablename__ = "deleted_posts"
    __table_args__ = IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), index=True)
    post_id: Mapped[int | None]  # The id that it gets back. None if that was never recorded.
    traits: Mapped[Traits] = mapped_column(Typed(Traits))
    was_public: Mapped[bool]
    # What it left behind: the ids of its cross-posts, and that of its autosave.
    crosspost_ids: Mapped[list[int] | None] = mapped_column(Typed(list[int]))
    autosave_id: Mapped[int | None]
