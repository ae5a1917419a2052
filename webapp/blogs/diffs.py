"""What a commit did to each of its files, for showing on a page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from webapp.blogs.cached import mirror_of
from webapp.content.comparison import Comparison, compare
from webapp.content.diff import diff_lines
from webapp.content.front_matter import Dialect
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.paths import is_content
from webapp.models import Blog
from webapp.models.commit import FileChange

MAX_TEXT_BYTES = 5 * 2**20
MAX_LINES = 3000
MAX_IN_WORDS = 5  # Posts in one commit. A change to more is one of tags or links, which lines show well and sooner.
_IMAGE = re.compile(r"\.(png|jpe?g|gif|webp|avif)\Z", re.IGNORECASE)
_TEXT = re.compile(r"\.(txt|svg|ya?ml|toml|json)\Z", re.IGNORECASE)


@dataclass
class FileDiff:
    path: str
    before: str | None  # A blob's id, or None where there is no file.
    after: str | None
    old_path: str | None = None  # Where the file was, if it moved.
    lines: list[str] = field(default_factory=list)
    comparison: Comparison | None = None  # Word by word, for a post that was edited.
    note: str = ""  # Why not all of the difference is shown.

    @property
    def is_image(self) -> bool:
        return bool(_IMAGE.search(self.path)) and self.before != self.after

    @property
    def is_text(self) -> bool:
        return (is_content(self.path) or bool(_TEXT.search(self.path))) and self.before != self.after


def file_diffs(blog: Blog, files: Mapping[str, FileChange]) -> list[FileDiff]:
    """Return the difference in each file. Raise `StillFetching` rather than wait for the remote."""
    diffs = _with_moves(files)
    # Images are asked for as well, so that they are there when the page loads them. Other files are never fetched.
    shown = [diff for diff in diffs if diff.is_text or diff.is_image]
    wanted = {blob for diff in shown for blob in (diff.before, diff.after) if blob}
    texts = {blob for diff in shown if diff.is_text for blob in (diff.before, diff.after)}
    starts = mirror_of(blog).blob_starts(wanted, MAX_TEXT_BYTES + 1)
    contents: dict[str | None, bytes] = {blob: content for blob, content in starts if blob in texts}
    edited = [diff for diff in shown if diff.is_text and diff.before and diff.after and is_content(diff.path)]
    for diff in shown:
        if diff.is_text:
            dialect = blog.site.dialect if diff in edited and len(edited) <= MAX_IN_WORDS else None
            _compare(diff, contents.get(diff.before, b""), contents.get(diff.after, b""), dialect)
    return diffs


def _with_moves(files: Mapping[str, FileChange]) -> list[FileDiff]:
    """Pair each deleted file with the added one that has its bytes, and a lone deleted post with a lone added one."""
    diffs = {path: FileDiff(path, file.before, file.after) for path, file in files.items()}
    deleted = {diff.before: diff for diff in diffs.values() if diff.after is None}
    added = [diff for diff in diffs.values() if diff.before is None]
    old_posts = [diff for diff in deleted.values() if is_content(diff.path)]
    new_posts = [diff for diff in added if is_content(diff.path)]
    if len(old_posts) == len(new_posts) == 1:
        deleted[new_posts[0].after] = deleted.pop(old_posts[0].before)
    for diff in added:
        if origin := deleted.pop(diff.after, None):
            diff.old_path = origin.path
            diff.before = origin.before
            del diffs[origin.path]
    return list(diffs.values())


def _compare(diff: FileDiff, before: bytes, after: bytes, dialect: Dialect | None) -> None:
    """Fill in the difference: word by word if there is a dialect to read the post in, and otherwise by lines."""
    if max(len(before), len(after)) > MAX_TEXT_BYTES:
        diff.note = "It is too large to compare here."
        return
    old, new = (with_line_feeds(content.decode(errors="replace")) for content in (before, after))
    if dialect:
        diff.comparison = compare(old, new, dialect)
        return
    lines = diff_lines(old, new)
    diff.lines = lines[:MAX_LINES]
    if len(lines) > MAX_LINES:
        diff.note = f"{len(lines) - MAX_LINES:,} more lines are not shown."
