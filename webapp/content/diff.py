"""Compare two texts line by line, in time that grows about as fast as their length."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

# Aligning lines exactly takes time that grows with the square of their number, so this many are aligned at once.
_WINDOW = 2000
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class Replacement(NamedTuple):
    """The old lines `start:end` became `lines`."""

    start: int
    end: int
    lines: tuple[str, ...]


class _Run(NamedTuple):
    """Lines that both texts have: where they start in each, and how many they are."""

    old: int
    new: int
    size: int


def lines_of(text: str) -> list[str]:
    """Return the lines with their ends. `str.splitlines` would also break at form feeds and the like."""
    return _LINE.findall(text)


def changes(old: Sequence[str], new: Sequence[str]) -> list[Replacement]:
    """Return the replacements that turn `old` into `new`, in order. Unchanged lines stand between any two."""
    numbers: dict[str, int] = {}
    before = [numbers.setdefault(line, len(numbers)) for line in old]
    after = [numbers.setdefault(line, len(numbers)) for line in new]
    found = []
    old_at = new_at = 0
    for run in [*_shared_runs(before, after), _Run(len(old), len(new), 0)]:
        if (old_at, new_at) != (run.old, run.new):
            found.append(Replacement(old_at, run.old, tuple(new[new_at : run.new])))
        old_at = run.old + run.size
        new_at = run.new + run.size
    return found


def diff_lines(before: str, after: str, context: int = 2) -> list[str]:
    """Return the difference as git shows it: lines that start with `@@`, `-`, `+` or a space."""
    old = lines_of(before)
    shown = []
    growth = 0  # How many lines the hunks so far have added.
    for hunk in _hunks(changes(old, lines_of(after)), context):
        start = max(0, hunk[0].start - context)
        end = min(len(old), hunk[-1].end + context)
        added = sum(len(change.lines) - (change.end - change.start) for change in hunk)
        shown.append(f"@@ -{_range(start, end)} +{_range(start + growth, end + growth + added)} @@")
        growth += added
        position = start
        for change in hunk:
            shown += [" " + line for line in old[position : change.start]]
            shown += ["-" + line for line in old[change.start : change.end]]
            shown += ["+" + line for line in change.lines]
            position = change.end
        shown += [" " + line for line in old[position:end]]
    return [line.rstrip("\r\n") for line in shown]


def _hunks(ordered: list[Replacement], context: int) -> list[list[Replacement]]:
    """Group the changes whose context would touch."""
    hunks: list[list[Replacement]] = []
    for change in ordered:
        if hunks and change.start - hunks[-1][-1].end <= 2 * context:
            hunks[-1].append(change)
        else:
            hunks.append([change])
    return hunks


def _range(start: int, end: int) -> str:
    if end - start == 1:
        return str(end)
    return f"{start + 1},{end - start}" if end > start else f"{start},0"


def _shared_runs(old: list[int], new: list[int]) -> Iterator[_Run]:
    """Yield the landmarks, and whatever else is shared in the stretches between them."""
    old_at = new_at = 0
    for old_mark, new_mark in _landmarks(old, new):
        yield from _align(old, new, range(old_at, old_mark), range(new_at, new_mark))
        yield _Run(old_mark, new_mark, 1)
        old_at = old_mark + 1
        new_at = new_mark + 1
    yield from _align(old, new, range(old_at, len(old)), range(new_at, len(new)))


def _landmarks(old: list[int], new: list[int]) -> list[tuple[int, int]]:
    """Return the places of as many lines as possible that each text has once, and in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    new_places = {line: place for place, line in enumerate(new) if in_new[line] == 1 and in_old[line] == 1}
    old_places = {new_places[line]: place for place, line in enumerate(old) if line in new_places}

    # The longest increasing subsequence: `ends[n]` is the lowest place at which one of n + 1 lines can end.
    ends: list[int] = []
    previous: dict[int, int | None] = {}
    for place in old_places:
        length = bisect_left(ends, place)
        previous[place] = ends[length - 1] if length else None
        ends[length : length + 1] = [place]
    marks = []
    last = ends[-1] if ends else None
    while last is not None:
        marks.append((old_places[last], last))
        last = previous[last]
    return marks[::-1]


def _align(old: list[int], new: list[int], old_part: range, new_part: range) -> Iterator[_Run]:
    """Yield the runs that two stretches share, a window at a time."""
    while old_part and new_part:
        old_window, new_window = old_part[:_WINDOW], new_part[:_WINDOW]
        is_last = old_window == old_part and new_window == new_part
        edits = Levenshtein.editops(old[old_window.start : old_window.stop], new[new_window.start : new_window.stop])
        old_done, new_done = len(old_window), len(new_window)
        for block in edits.as_matching_blocks()[:-1]:
            yield _Run(old_part.start + block.a, new_part.start + block.b, block.size)
            # Where the window cuts the texts off, the alignment is forced. The next window looks at that part again.
            if not is_last and max(block.a, block.b) + block.size > _WINDOW // 2:
                old_done, new_done = block.a + block.size, block.b + block.size
                break
        old_part, new_part = old_part[old_done:], new_part[new_done:]
