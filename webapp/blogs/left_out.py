"""Keeping the index's record of the files that are left out."""

import re
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import delete, select

from webapp.blogs.rows import OPENING_BYTES, ParsedFile, Row, is_storable
from webapp.content.roles import Role
from webapp.content.site import Site
from webapp.models import Blog, LeftOutFile, db
from webapp.models.bulk import in_chunks, insert_rows

HEADER_BYTES = 4096
_ABOUT_TERMS = re.compile(rb"tags|categor|keywords|series|author", re.IGNORECASE)


class LeftOutChanges:
    """What one sync does to the record. It is saved at the sync's end, so one that is cut short leaves it as it was."""

    def __init__(self, blog: Blog, paths: Collection[str] | None) -> None:
        """`paths` are those that may have changed, or None for all."""
        self.blog = blog
        self._site = blog.site
        indexed = select(LeftOutFile.path, LeftOutFile.sha).where(LeftOutFile.blog_id == blog.id)
        queries = [indexed] if paths is None else (indexed.where(LeftOutFile.path.in_(s)) for s in in_chunks(paths))
        self.stored = {path: blob for query in queries for path, blob in db.session.execute(query)}
        self._blobs = set(self.stored.values())
        self._rows: dict[str, Row] = {}

    def take_from(self, files: Iterable[ParsedFile]) -> list[ParsedFile]:
        """Note the files that are left out, and return the others."""
        listed = []
        for file in files:
            if file.reading.verdict.role is Role.LEFT_OUT:
                self._rows[file.path] = _row(self.blog.id, self._site, file)
            else:
                listed.append(file)
        return listed

    def held(self, file: ParsedFile) -> bool:
        """Say whether the file was left out until now. A dated one that moves in is judged by its date instead."""
        return file.path in self.stored or (file.blob in self._blobs and not file.reading.date)

    def save(self, blobs: Mapping[str, str]) -> bool:
        """Bring the record to `blobs`, which has each content file in question. Say whether that changed it."""
        outdated = [path for path, blob in self.stored.items() if blobs.get(path) != blob or path in self._rows]
        own = delete(LeftOutFile).where(LeftOutFile.blog_id == self.blog.id)
        for paths in in_chunks(outdated):
            db.session.execute(own.where(LeftOutFile.path.in_(paths)))
        insert_rows(LeftOutFile, list(self._rows.values()))
        return bool(outdated or self._rows)


def _row(blog_id: int, site: Site, file: ParsedFile) -> Row:
    reading = file.reading
    taxonomies = {*site.terms.declared, *site.terms.declared_by(reading.written)}
    others = site.terms.others(reading.written, sorted(taxonomies))
    return {
        "blog_id": blog_id,
        "path": file.path,
        "sha": file.blob,
        "reason": reading.verdict.reason,
        "movable": reading.verdict.movable,
        "looks_like_post": reading.looks_like_post,
        "tags": reading.tags,
        "categories": reading.categories,
        "other_terms": [f"{taxonomy}:{name}" for taxonomy, name in others if is_storable(name)],
        "opening": _unread_header(file),
    }


def _unread_header(file: ParsedFile) -> bytes:
    """Return the part of a file that may name tags which the reading does not have."""
    if not file.reading.readable:
        return file.content[:OPENING_BYTES]
    if file.reading.body_start or file.reading.format.is_markdown:
        return b""
    # AsciiDoc, Org and reStructuredText have headers of their own, with lines such as `:tags: clay`.
    return b"\n".join(filter(_ABOUT_TERMS.search, file.content[:HEADER_BYTES].splitlines()))
