"""Changes to a source, kept as records so that a preview can tell which line each block came from."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(source: str, edits: Iterable[Edit]) -> str:
    """Return the source with edits made, which are in order and do not overlap."""
    pieces, position = [], 0
    for edit in edits:
        pieces += [source[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + source[position:]
