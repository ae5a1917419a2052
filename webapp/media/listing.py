"""The library's images, searched and filtered, as the last survey left them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, select, true

from webapp.content.words import fold
from webapp.models import Blog, db
from webapp.models.bulk import in_chunks
from webapp.models.media import MediaFile

HEAVY_BYTES = 500_000


class Filter(NamedTuple):
    label: str
    condition: ColumnElement[bool]


FILTERS = {
    "": Filter("All", true()),
    "unused": Filter("Unused", MediaFile.is_unused.expression),
    "doubtful": Filter("Maybe used", MediaFile.is_doubtful.expression),
    "heavy": Filter("Heavy", MediaFile.size > HEAVY_BYTES),
    "duplicate": Filter("Duplicates", MediaFile.copies > 0),
    "no-alt": Filter("No alt text", MediaFile.lacks_alt > 0),
}


class Tally(NamedTuple):
    by_filter: dict[str, int]
    unmeasured: int
    size: int  # Of the measured images that are shown.


@dataclass(frozen=True)
class Listing:
    blog: Blog
    words: str = ""
    show: str = ""  # A key of `FILTERS`.

    def tally(self) -> Tally:
        counts = [func.count().filter(each.condition) for each in FILTERS.values()]
        size = func.sum(MediaFile.size).filter(FILTERS[self.show].condition)
        query = select(*counts, func.count().filter(MediaFile.size.is_(None)), size).where(*self._searched)
        *by_filter, unmeasured, total = (int(number or 0) for number in db.session.execute(query).one())
        return Tally(dict(zip(FILTERS, by_filter, strict=True)), unmeasured, total)

    def files(self, offset: int = 0, limit: int | None = None) -> list[MediaFile]:
        query = select(MediaFile).where(*self._searched, FILTERS[self.show].condition)
        if self.show == "heavy":
            query = query.order_by(MediaFile.size.desc())
        elif self.show == "duplicate":
            query = query.order_by(MediaFile.blob)
        return _detached(query.order_by(MediaFile.place).offset(offset).limit(limit))

    def paths(self) -> list[str]:
        return list(db.session.scalars(select(MediaFile.path).where(*self._searched, FILTERS[self.show].condition)))

    @property
    def _searched(self) -> list[ColumnElement[bool]]:
        words = fold(self.words).split()[:20]
        return [MediaFile.blog_id == self.blog.id, *(MediaFile.words.contains(each, autoescape=True) for each in words)]


def files_at(blog: Blog, paths: Collection[str]) -> dict[str, MediaFile]:
    own = select(MediaFile).where(MediaFile.blog_id == blog.id)
    found = (file for part in in_chunks(paths) for file in _detached(own.where(MediaFile.path.in_(part))))
    return {file.path: file for file in found}


def copies_of(file: MediaFile) -> list[str]:
    same = select(MediaFile.path).where(MediaFile.blog_id == file.blog_id, MediaFile.blob == file.blob)
    return list(db.session.scalars(same.where(MediaFile.place != file.place).order_by(MediaFile.place).limit(50)))


def _detached(query: Select[MediaFile]) -> list[MediaFile]:
    """Return rows that stay as they were read. A survey may give their keys to other images at any time."""
    files = list(db.session.scalars(query))
    for file in files:
        db.session.expunge(file)
    return files
