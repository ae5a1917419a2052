"""Where the images of a published post really are."""

from enum import StrEnum
from typing import Self

import msgspec
from sqlalchemy import ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record, db
from webapp.models.columns import Typed
from webapp.models.upsert import insert_if_missing
from webapp.platforms.values import short_hash, url_key


class ImageSource(StrEnum):
    SITE = "site"
    SENT = "sent"  # A cross-post has the URL, but it has never been seen to load.
    OWNER = "owner"
    LEFT_OUT = "left out"


class Placement(msgspec.Struct, frozen=True):
    """What cross-posts do with one image."""

    reference: str  # As the post has it.
    url: str = ""  # It outlasts a problem, so that a site's bad day makes nothing outdated.
    source: ImageSource = ImageSource.SITE
    problem: str = ""

    @property
    def is_settled(self) -> bool:
        return not self.problem and (bool(self.url) or self.source is ImageSource.LEFT_OUT)

    @property
    def is_chosen(self) -> bool:
        return self.source in (ImageSource.OWNER, ImageSource.LEFT_OUT)

    def having(self, problem: str) -> Self:
        return msgspec.structs.replace(self, problem=problem)


class PostImages(Record):
    """The placements for one published page. They go by its URL, so they outlast a post's renaming or deletion."""

    __tablename__ = "post_images"

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    page: Mapped[str] = mapped_column(primary_key=True)  # A hash of the URL.
    placements: Mapped[tuple[Placement, ...]] = mapped_column(Typed(tuple[Placement, ...]))

    @classmethod
    def at(cls, blog_id: int, url: str) -> tuple[Placement, ...]:
        query = select(cls.placements).where(cls.blog_id == blog_id, cls.page == short_hash(url_key(url)))
        return db.session.scalar(query) or ()

    @classmethod
    def hold(cls, blog_id: int, url: str) -> Self:
        """Return the page's row as it is now, locked until the commit."""
        page = short_hash(url_key(url))
        insert_if_missing(cls, blog_id=blog_id, page=page, placements=())
        return db.session.get_one(cls, (blog_id, page), with_for_update=True, populate_existing=True)
