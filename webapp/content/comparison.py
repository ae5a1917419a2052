"""Two versions of a post, compared as its author thinks of it: the front matter key by key, the text word by word."""

from dataclasses import dataclass
from typing import NamedTuple

from webapp.content.diff import diff_lines
from webapp.content.front_matter import Dialect, FrontMatter, FrontMatterError
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.key_names import in_words, label_of, leaves
from webapp.content.word_diff import Piece, marked_up, passages

MAX_PASSAGES = 200
MAX_LINES = 2000


class KeyChange(NamedTuple):
    """A key's old and new value, in words. None where the post does not have the key."""

    label: str
    old: str | None
    new: str | None


@dataclass(frozen=True)
class Comparison:
    keys: list[KeyChange]
    passages: list[list[Piece]]
    lines: list[str]  # As git shows the change.
    more_passages: int  # How many are left out.
    more_lines: int

    def __bool__(self) -> bool:
        return bool(self.lines)


def compare(before: str, after: str, dialect: Dialect | None = None) -> Comparison:
    """Compare two files. Without a dialect, or if either's front matter cannot be read, all of it counts as text."""
    before, after = with_line_feeds(before), with_line_feeds(after)
    lines = diff_lines(before, after)
    keys: list[KeyChange] = []
    if dialect and (sides := _parsed(before, after, dialect)):
        keys = _key_changes(*sides)
        before, after = (side.body for side in sides)
    found = passages(marked_up(before.replace("\r\n", "\n"), after.replace("\r\n", "\n")))
    return Comparison(
        keys,
        found[:MAX_PASSAGES],
        lines[:MAX_LINES],
        more_passages=len(found[MAX_PASSAGES:]),
        more_lines=len(lines[MAX_LINES:]),
    )


def _parsed(before: str, after: str, dialect: Dialect) -> tuple[FrontMatter, FrontMatter] | None:
    try:
        return FrontMatter.parse(before, dialect), FrontMatter.parse(after, dialect)
    except FrontMatterError:
        return None


def _key_changes(before: FrontMatter, after: FrontMatter) -> list[KeyChange]:
    old, new = ({key: in_words(value) for key, value in leaves(side.data)} for side in (before, after))
    return [KeyChange(label_of(key), old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key)]
