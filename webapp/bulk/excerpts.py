"""A file's hits as a page shows them: each in its context, with what unticks it."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.bulk.editing import Edit, Pass, file_key, hit_keys
from webapp.bulk.step import Hit, with_hits
from webapp.content.diff import diff_lines

CONTEXT = 70  # Characters on each side.
MAX_HITS = 50  # Shown for one step in one file.
MAX_INLINE = 400  # A longer hit is shown as lines.
MAX_LINES = 60


class Excerpt(NamedTuple):
    key: str
    is_ticked: bool
    line: int
    note: str
    before: str = ""
    old: str = ""
    new: str = ""
    after: str = ""
    lines: tuple[str, ...] = ()  # A diff, in place of the four above.


class Group(NamedTuple):
    """The hits of one step in one file."""

    number: int  # The step's.
    key: str
    path: str
    excerpts: list[Excerpt]
    total: int


def groups_of(edit: Edit) -> Iterator[Group]:
    for each in edit.passes:
        key, hits = edit.source.key, each.hits[:MAX_HITS]
        keys = hit_keys(key, each.text, hits)
        excerpts = [_excerpt(each, hit, hit_key) for hit, hit_key in zip(hits, keys, strict=True)]
        yield Group(each.number, file_key(key), edit.source.path, excerpts, len(each.hits))


def _excerpt(found: Pass, hit: Hit, key: str) -> Excerpt:
    text, old = found.text, found.text[hit.start : hit.end]
    excerpt = Excerpt(key, hit in found.ticked[:MAX_HITS], text.count("\n", 0, hit.start) + 1, hit.note)
    if hit.as_lines or "\n" in old + hit.new or len(old + hit.new) > MAX_INLINE:
        lines = diff_lines(text, with_hits(text, [hit]))
        return excerpt._replace(lines=(*lines[:MAX_LINES], *["@@ and more @@"] * (len(lines) > MAX_LINES)))
    before = text[max(0, hit.start - CONTEXT - 1) : hit.start].rpartition("\n")[2]
    after = text[hit.end : hit.end + CONTEXT + 1].partition("\n")[0].rstrip("\r")
    return excerpt._replace(
        before="…" + before[1:] if len(before) > CONTEXT else before,
        old=old,
        new=hit.new,
        after=after[:-1] + "…" if len(after) > CONTEXT else after,
    )
