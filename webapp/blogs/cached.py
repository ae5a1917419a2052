"""A blog's repository as a web request may read it: at once, or not at all."""

from functools import cached_property
from pathlib import Path

from webapp.blogs.snapshot import Snapshot
from webapp.git.background import WaitlessMirror
from webapp.git.committing import Tree
from webapp.git.mirror import Mirror
from webapp.models import Blog

_latest: dict[Path, Snapshot] = {}


def mirror_of(blog: Blog) -> Mirror:
    """Return a mirror that fetches what it lacks in the background, and raises `StillFetching` meanwhile."""
    remote = blog.remote
    return blog.mirror if remote.folder else WaitlessMirror(blog.mirror_folder, remote, blog.branch)


def indexed_files(blog: Blog) -> Snapshot:
    """Return the files of the indexed commit. A page of thumbnails asks many times, so the listing is remembered."""
    mirror = mirror_of(blog)
    files = _latest.get(mirror.folder)
    # While a sync starts afresh there is no indexed commit, and the last one serves.
    if not files or blog.indexed_commit not in (None, files.commit) or not mirror.folder.exists():
        commit = blog.indexed_commit or mirror.last_fetched() or mirror.fetch()
        mirror.require(commit)
        files = _latest[mirror.folder] = Snapshot(mirror, commit)
    files.mirror = mirror  # Its token may have changed.
    return files


class IndexedFiles(Snapshot):
    """The files of the indexed commit, for a preview that may turn out to need none of them."""

    def __init__(self, blog: Blog) -> None:
        super().__init__(mirror_of(blog), blog.indexed_commit or "")
        self._blog = blog

    @cached_property
    def blobs(self) -> dict[str, str]:
        return self._remembered.blobs

    @cached_property
    def tree(self) -> Tree:
        return self._remembered.tree

    @cached_property
    def _remembered(self) -> Snapshot:
        files = indexed_files(self._blog)
        self.commit = files.commit
        return files
