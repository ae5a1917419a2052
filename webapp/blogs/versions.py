"""Three-way merges between versions of a file, for Undo and for pull requests."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import select

from webapp.errors import PermanentError
from webapp.git.committing import Content, TreeEntry, blob_id
from webapp.git.mirror import Mirror
from webapp.models import Blog, Post, db
from webapp.models.bulk import in_chunks
from webapp.models.commit import FileChange

if TYPE_CHECKING:
    from webapp.content.site import Site

MAX_MERGED_BYTES = 5 * 2**20

Version = str | None  # A blob's id, or None where there is no file.


class MergeConflict(PermanentError):
    """A change does not apply to a file as it is now."""


class Versions:
    """Merges versions by their blob ids. A file is read only when all three of them differ."""

    def __init__(self, blog: Blog, mirror: Mirror) -> None:
        self._blog = blog
        self._mirror = mirror
        self._starts: dict[str, bytes] = {}
        self._merged: dict[str, bytes] = {}

    def load(self, merges: Iterable[tuple[Version, Version, Version]]) -> None:
        """Read in one go what these merges will need, since each read may go to the remote."""
        needed = {blob for sides in merges if None not in sides and len(set(sides)) == 3 for blob in sides if blob}
        if missing := needed.difference(self._starts, self._merged):
            self._starts.update(self._mirror.blob_starts(missing, MAX_MERGED_BYTES + 1))

    def apply(self, path: str, before: Version, after: Version, current: Version) -> Version:
        """Return what `current` becomes when the change from `before` to `after` is made to it."""
        if current == before:
            return after
        if after in (before, current):
            return current
        if current is None:
            raise MergeConflict("It has been deleted since, and was left so.")
        merged = None
        if before and after:
            self.load([(before, after, current)])
            merged = self._merge(path, *(self._bytes_of(blob) for blob in (before, after, current)))
        if merged is None:
            raise MergeConflict("It has been changed in the same place since, and was left alone.")
        blob = blob_id(merged)
        self._merged[blob] = merged
        return blob

    def content(self, version: Version, mode: str) -> Content:
        """Return a version as a change writes it."""
        if version is None:
            return None
        return self._merged.get(version, TreeEntry(mode, version))

    def _bytes_of(self, blob: str) -> bytes:
        return self._merged[blob] if blob in self._merged else self._starts[blob]

    def _merge(self, path: str, *sides: bytes) -> bytes | None:
        # Commands that only list posts start faster without the parsers.
        from webapp.content.merge import merge
        from webapp.content.post_merge import merge_post

        if any(len(side) > MAX_MERGED_BYTES or b"\0" in side for side in sides):
            return None
        try:
            merged = merge_post(self._site, path, *(side.decode() for side in sides))
        except UnicodeDecodeError:
            merged = merge(*(side.decode(errors="surrogateescape") for side in sides))
        return None if merged is None else merged.encode(errors="surrogateescape")

    @cached_property
    def _site(self) -> "Site":
        return self._blog.site


def current_paths(files: Iterable[FileChange]) -> dict[int | None, str]:
    """Return where the posts that these changes touched are now, by their ids. Deleted ones are left out."""
    paths: dict[int | None, str] = {}
    for ids in in_chunks({file.post_id for file in files if file.post_id}):
        for post in db.session.execute(select(Post.id, Post.path).where(Post.id.in_(ids))):
            paths[post.id] = post.path
    return paths
