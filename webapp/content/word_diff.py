"""Compare two texts word by word, as an editor would mark up a manuscript."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from webapp.content.diff import changes, lines_of
from webapp.content.words import UNSPACED

CONTEXT = 160  # How many unchanged characters are shown on each side of a change.
_UNSPACED = UNSPACED.pattern[1:-2]
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f\u0900-\u0dff])"  # Accents and Indic vowel signs belong to their word.
_EMOJI_JOINS = r"(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*"
_TOKEN = re.compile(rf"{_LETTER}+(?:['’]{_LETTER}+)*|[ \t]+|.{_EMOJI_JOINS}", re.DOTALL)


class Mark(StrEnum):
    SAME = "same"
    REMOVED = "removed"
    ADDED = "added"


class Piece(NamedTuple):
    mark: Mark
    text: str


def marked_up(before: str, after: str) -> list[Piece]:
    """Return all of both texts. Without what was added they make `before`, and without what was removed `after`."""
    old = lines_of(before)
    pieces: list[Piece] = []
    position = 0
    for start, end, lines in changes(old, lines_of(after)):
        pieces.append(Piece(Mark.SAME, "".join(old[position:start])))
        pieces += _by_word("".join(old[start:end]), "".join(lines))
        position = end
    pieces.append(Piece(Mark.SAME, "".join(old[position:])))
    return list(_joined(pieces))


def passages(pieces: list[Piece]) -> list[list[Piece]]:
    """Return the changes with a little of the text around them. Those that are far apart make separate passages."""
    if all(piece.mark is Mark.SAME for piece in pieces):
        return []
    found: list[list[Piece]] = [[]]
    for place, piece in enumerate(pieces):
        if piece.mark is not Mark.SAME:
            found[-1].append(piece)
        elif place == 0:
            found[-1].append(Piece(Mark.SAME, _lead_in(piece.text)))
        elif place == len(pieces) - 1:
            found[-1].append(Piece(Mark.SAME, _lead_out(piece.text)))
        elif len(piece.text) <= 2 * CONTEXT:
            found[-1].append(piece)
        else:
            found[-1].append(Piece(Mark.SAME, _lead_out(piece.text)))
            found.append([Piece(Mark.SAME, _lead_in(piece.text))])
    return found


def _by_word(before: str, after: str) -> Iterator[Piece]:
    old = _TOKEN.findall(before)
    position = 0
    for start, end, words in changes(old, _TOKEN.findall(after)):
        yield Piece(Mark.SAME, "".join(old[position:start]))
        yield Piece(Mark.REMOVED, "".join(old[start:end]))
        yield Piece(Mark.ADDED, "".join(words))
        position = end
    yield Piece(Mark.SAME, "".join(old[position:]))


def _joined(pieces: list[Piece]) -> Iterator[Piece]:
    """Join changes that only spaces divide, so that a rewritten phrase reads as one."""
    same: list[str] = []
    removed: list[str] = []
    added: list[str] = []

    def gathered() -> Iterator[Piece]:
        for mark, parts in ((Mark.REMOVED, removed), (Mark.ADDED, added), (Mark.SAME, same)):
            if text := "".join(parts):
                yield Piece(mark, text)
            parts.clear()

    for mark, text in pieces:
        if mark is Mark.SAME:
            same.append(text)
        elif text:
            gap = "".join(same)
            if gap.strip(" ") or not (removed or added):
                yield from gathered()
            elif gap:
                removed.append(gap)
                added.append(gap)
                same.clear()
            (removed if mark is Mark.REMOVED else added).append(text)
    yield from gathered()


def _lead_in(text: str) -> str:
    """Return the end of a text, from the start of a paragraph or else of a word."""
    end = text[-CONTEXT:]
    paragraph = end.rstrip("\n").rfind("\n\n")
    if paragraph >= 0 or end == text:
        return end[max(paragraph, 0) :].lstrip("\n")
    return "…" + end[end.find(" ", 0, 30) + 1 :]


def _lead_out(text: str) -> str:
    """Return the start of a text, up to the end of a paragraph or else of a word."""
    return _lead_in(text[: CONTEXT + 1][::-1])[::-1]
