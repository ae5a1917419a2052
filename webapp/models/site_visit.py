"""When a blog's published site was last read, and the lists that it gave."""

from datetime import datetime

from msgspec import Struct
from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record
from webapp.models.columns import Typed


class SiteVisit(Record):
    """The last time that a blog was verified."""

    __tablename__ = "site_visits"

    id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True, autoincrement=False)
    site_urls: Mapped[list[str]]  # All that is known of the site is about these.
    choices: Mapped[str]  # The owner's generator and pattern. New ones change URLs without moving any post.
    revision: Mapped[str]  # Of the index that was verified.
    changed_at: Mapped[datetime]  # Since when a deploy may be on its way.
    visited_at: Mapped[datetime | None]
    due_at: Mapped[datetime]
    problem: Mapped[str] = mapped_column(default="")  # Why the site could not be read to the end.
    notes: Mapped[list[str]] = mapped_column(default=list)
    answers_anything: Mapped[bool] = mapped_column(default=False)

    @property
    def remarks(self) -> list[str]:
        catch_all = "The host answers 200 for any URL, so a post counts as live only where its own page is shown."
        return [*self.notes, catch_all] if self.answers_anything else self.notes


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A page that a sitemap, a feed or another page points to."""

    url_path: str
    title: str = ""
    day: str = ""  # In ISO 8601.


class Document(Struct, frozen=True, omit_defaults=True):
    """What a file of the site says. The field names are the stored format."""

    exists: bool = True
    entries: list[Entry] = []  # The site states that these are there.
    links: list[Entry] = []  # These may be.
    sitemaps: list[str] = []
    feeds: list[str] = []
    titles: list[str] = []
    rules: str = ""  # Of robots.txt.


class Validators(Struct, frozen=True, omit_defaults=True):
    """What lets a request ask for a file only if it has changed."""

    url_path: str = ""  # After any redirects.
    etag: str = ""
    modified: str = ""


class SiteFile(Record):
    """A sitemap, a feed, robots.txt or a page that is no post's, kept so that it need not be fetched again."""

    __tablename__ = "site_files"

    blog_id: Mapped[int] = mapped_column(ForeignKey("blogs.id", ondelete="CASCADE"), primary_key=True)
    host: Mapped[str] = mapped_column(primary_key=True)
    url_path: Mapped[str] = mapped_column(primary_key=True)
    document: Mapped[Document] = mapped_column(Typed(Document))
    validators: Mapped[Validators] = mapped_column(Typed(Validators))
    fetched_at: Mapped[datetime]
