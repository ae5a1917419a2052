"""Browsers change line ends, so what comes back from a form is matched with what was sent to it."""

import re

from webapp.content.diff import Replacement, changes, lines_of
from webapp.content.merge import applied

_SAVED_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_WORD_OR_GAP = re.compile(r"\s+|\S+")


def as_typed(text: str) -> str:
    """Return what a textarea makes of this text."""
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def on_one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, as_typed(text).split("\n"))))


def with_old_breaks(saved: str, typed: str) -> str:
    """Return a value that was typed on one line, with the line breaks that it had wherever their place is unchanged."""
    old = _WORD_OR_GAP.findall(saved.strip())
    edits = changes([" " if "\n" in part else part for part in old], _WORD_OR_GAP.findall(typed))
    value = applied(old, edits, 0, len(old))
    return value + "\n" if typed and saved.endswith("\n") else value


def as_saved(saved: str, typed: str, newline: str) -> str:
    """Return `typed`, where each untouched line has its old bytes and each other ends as the one in its place did."""
    old = _SAVED_LINE.findall(saved)

    def ended(line: str, place: int) -> str:
        model = old[min(place, len(old) - 1)] if old else ""
        ending = model[len(model.rstrip("\r\n")) :]
        return line.replace("\n", ending if "\n" in ending else newline)

    edits = [
        Replacement(start, end, tuple(ended(line, max(0, min(start + n, end - 1))) for n, line in enumerate(lines)))
        for start, end, lines in changes(lines_of(as_typed(saved)), lines_of(typed))
    ]
    return applied(old, edits, 0, len(old))
