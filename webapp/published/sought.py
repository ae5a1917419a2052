"""What a visit to the site starts from: the posts to look for, and what earlier visits saw."""

from datetime import date, datetime
from typing import NamedTuple

from msgspec import Struct

from webapp.models.site_visit import Document, Validators


class Kept(NamedTuple):
    """A file of the site, as an earlier visit read it."""

    document: Document
    validators: Validators


class Look(Struct, frozen=True, gc=False):
    """What the site showed of a post. The fields are those of its `LivePage`."""

    url_path: str
    is_live: bool
    is_listed: bool
    etag: str
    looked_at: datetime


class Sought(Struct, gc=False):
    id: int
    path: str
    title: str
    day: date | None
    locale: str
    is_public: bool  # Neither a draft nor dated in the future.
    url_path: str | None
    earlier: Look | None = None
    left: str = ""  # Where the site may still show it, until a deploy moves it.
    left_at: datetime | None = None

    @property
    def was_live(self) -> bool:
        return self.earlier is not None and self.earlier.is_live

    @property
    def expected(self) -> str | None:
        """Where to look first."""
        return self.earlier.url_path if self.earlier and self.earlier.is_live else self.url_path
