"""The commits that touched a post, under whatever name it had at the time."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from heapq import nsmallest
from itertools import islice

from webapp.blogs.cached import indexed_files
from webapp.blogs.diffs import FileDiff
from webapp.blogs.lookalikes import path_before
from webapp.content.comparison import Comparison, compare
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.likeness import mostly_same
from webapp.content.paths import is_content
from webapp.content.site import MAX_POST_BYTES
from webapp.git.mirror import Changes
from webapp.git.names import encode_name
from webapp.models import Blog

MAX_OTHER_FILES = 10
EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904"

# With -m, a merge has one of these for each parent whose file differs.
_ENTRY = re.compile(
    r"\x01(?P<sha>\w{40})\0(?P<parents>[\w ]*)\0(?P<time>\d+)\0(?P<author>[^\0]*)\0(?P<subject>[^\0]*)\0"
    r"\s*:(?P<old_mode>\d+) (?P<mode>\d+) (?P<before>\w{40}) (?P<after>\w{40})"
)


@dataclass
class Revision:
    """One commit, as it concerns one post."""

    sha: str
    parents: list[str]
    made_at: datetime
    author: str
    subject: str
    path: str
    after: str | None  # The post's blob; None if this commit deleted it.
    befores: list[str | None]  # Its blob in each parent where that differs.
    old_path: str = ""  # Where the post was, if this commit moved it.
    comparison: Comparison | None = None
    other_files: list[FileDiff] = field(default_factory=list)  # Named, and not compared.
    files_in_all: int = 0  # How many the commit changed, if some are not named.


def history(blog: Blog, path: str, limit: int) -> list[Revision]:
    """Return the latest revisions of the post that is, or last was, at `path`. It may raise `StillFetching`."""
    return _History(blog, limit).revisions(path)


class _History:
    def __init__(self, blog: Blog, limit: int) -> None:
        files = indexed_files(blog)
        self.blog_id = blog.id
        self.mirror = files.mirror
        self.tip = files.commit
        self.site = blog.site
        self.limit = limit
        self.texts: dict[str | None, str] = {None: ""}

    def revisions(self, path: str) -> list[Revision]:
        self.mirror.deepen()
        found = list(islice(self._trail(self.tip, path, set()), self.limit))
        self._read(found)
        for revision in found:
            before, after = self.texts[revision.befores[0]], self.texts[revision.after]
            revision.comparison = compare(before, after, self.site.dialect)
            self._list_other_files(revision)
        return found

    def _trail(self, commit: str, path: str, seen: set[str]) -> Iterator[Revision]:
        """Yield the post's revisions from `commit` backwards, until the one that began it."""
        revisions = [revision for revision in self._log(commit, path) if revision.sha not in seen]
        self._read(revisions[: self.limit])
        for place, revision in enumerate(revisions):
            if revision.sha in seen:
                continue
            seen.add(revision.sha)
            origins = self._origins(revision)
            if origins is None:
                yield revision
                continue
            moves = [origin for origin in origins if origin[1] != path]
            if len(moves) == len(origins):
                revision.befores = [blob for _, _, blob in moves] or [None]
                revision.old_path = moves[0][1] if moves else ""
            yield revision
            for parent, old_path, _ in moves:
                yield from self._trail(parent, old_path, seen)
            older = revisions[place + 1 : place + 2]
            if len(moves) == len(origins) and not (older and self._came_back(older[0], revision)):
                return

    def _origins(self, revision: Revision) -> list[tuple[str, str, str]] | None:
        """Return each parent that had the post, with its path and blob there. None if it plainly stayed in place."""
        self._read([revision])
        text = self.texts[revision.after]
        if not revision.after or all(blob and mostly_same(self.texts[blob], text) for blob in revision.befores):
            return None
        origins = []
        for parent in revision.parents:
            if origin := path_before(self.site, self.mirror, parent, revision.sha, revision.path):
                origins.append((parent, *origin))
        return origins

    def _came_back(self, deletion: Revision, addition: Revision) -> bool:
        """Say whether a file that was added is the post that had been deleted from that path."""
        if deletion.after or addition.old_path:
            return False
        self._read([deletion])
        changes = self.mirror.changes(deletion.parents[0], deletion.sha)
        may_have_moved = any(after and not before and is_content(path) for path, (before, after) in changes.items())
        return not may_have_moved or mostly_same(self.texts[deletion.befores[0]], self.texts[addition.after])

    def _log(self, commit: str, path: str) -> list[Revision]:
        """Return the commits that changed the file at `path`, the newest first. No file's content is needed."""
        revisions: dict[str, Revision] = {}
        for entry in _ENTRY.finditer(_git_log(self.blog_id, commit, path)):
            sha, made_at = entry["sha"], datetime.fromtimestamp(int(entry["time"]), UTC)
            after = _file(entry["mode"], entry["after"])
            revision = Revision(
                sha, entry["parents"].split(), made_at, entry["author"], entry["subject"], path, after, []
            )
            revisions.setdefault(sha, revision).befores.append(_file(entry["old_mode"], entry["before"]))
        return _without_plain_merges(list(revisions.values()))

    def _read(self, revisions: list[Revision]) -> None:
        blobs = {blob for revision in revisions for blob in (*revision.befores, revision.after)}
        unread = {blob for blob in blobs if blob and blob not in self.texts}
        for blob, data in self.mirror.blob_starts(unread, MAX_POST_BYTES):
            self.texts[blob] = with_line_feeds(data.decode(errors="replace"))

    def _list_other_files(self, revision: Revision) -> None:
        parent = revision.parents[0] if revision.parents else EMPTY_TREE
        own = (revision.path, revision.old_path)
        first, count = _changed_files(self.blog_id, parent, revision.sha)
        others = [FileDiff(path, *blobs) for path, blobs in first.items() if path not in own]
        revision.other_files = others[:MAX_OTHER_FILES]
        if count > len(first) or len(others) > MAX_OTHER_FILES:
            revision.files_in_all = count


@lru_cache(maxsize=64)  # Git walks every commit for this, and a post's page asks each time it is opened.
def _git_log(blog_id: int, commit: str, path: str) -> str:
    options = ("--full-history", "--date-order", "-m", "--raw", "--root", "--no-renames", "--no-abbrev", "-z")
    form = "--format=%x01%H%x00%P%x00%at%x00%an%x00%s"
    only = os.fsdecode(encode_name(path))
    log = Blog.get(blog_id).mirror.git("log", *options, "--no-show-signature", form, commit, "--", only)
    return log.decode(errors="replace")


@lru_cache(maxsize=256)  # The commit that imported a blog is in the history of every post.
def _changed_files(blog_id: int, parent: str, commit: str) -> tuple[Changes, int]:
    """Return the first of the files that a commit changed, enough to spare a post's two paths, and how many it did."""
    changes = Blog.get(blog_id).mirror.changes(parent, commit)
    first = nsmallest(MAX_OTHER_FILES + 2, changes, key=lambda path: (is_content(path), path))
    return {path: changes[path] for path in first}, len(changes)


def _without_plain_merges(revisions: list[Revision]) -> list[Revision]:
    """Leave out each merge that only brought in changes which are listed already. One that chose a side stays."""
    ancestors: dict[str | None, set[str | None]] = {}  # Each version of the file, with those that it grew from.
    kept = []
    for revision in reversed(revisions):
        known = ancestors.setdefault(revision.after, {None})
        took_one_side = len(revision.befores) < len(revision.parents)
        if took_one_side and known.issuperset(revision.befores):
            continue
        for blob in revision.befores:
            known |= {blob, *ancestors.get(blob, ())}
        kept.append(revision)
    return kept[::-1]


def _file(mode: str, blob: str) -> str | None:
    return blob if mode.startswith("100") else None
