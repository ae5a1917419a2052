"""Three-way merge by line. Unlike git's, it merges changes to neighbouring lines."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.content.diff import Replacement, changes, lines_of


class Conflict(NamedTuple):
    """Lines that each side has changed in its own way."""

    ours: str
    theirs: str


def merge(base: str, ours: str, theirs: str) -> str | None:
    """Return the text with both sides' changes, or None if they changed the same line in different ways."""
    if "\r" in base and "\n" not in base + ours + theirs:  # Lines that end in a carriage return alone.
        with_feeds = merge(*(side.replace("\r", "\n") for side in (base, ours, theirs)))
        return with_feeds and with_feeds.replace("\n", "\r")
    merged = []
    for region in regions(base, ours, theirs):
        if isinstance(region, Conflict):
            return None
        merged.append(region)
    return "".join(merged)


def regions(base: str, ours: str, theirs: str) -> Iterator[str | Conflict]:
    """Yield the merged text in order, with a `Conflict` wherever the sides disagree."""
    old, position = lines_of(base), 0
    our_changes, their_changes = set(changes(old, lines_of(ours))), set(changes(old, lines_of(theirs)))
    for group in _conflicting(sorted(our_changes | their_changes)):
        start, end = group[0].start, max(change.end for change in group)
        yield "".join(old[position:start])
        position = end
        if len(group) == 1:
            yield "".join(group[0].lines)
            continue
        mine = applied(old, [change for change in group if change in our_changes], start, end)
        other = applied(old, [change for change in group if change in their_changes], start, end)
        yield mine if mine == other else Conflict(mine, other)
    yield "".join(old[position:])


def applied(old: Sequence[str], ordered: Sequence[Replacement], start: int, end: int) -> str:
    """Return the old lines `start:end` after these changes."""
    lines: list[str] = []
    for change in ordered:
        lines += [*old[start : change.start], *change.lines]
        start = max(start, change.end)
    return "".join([*lines, *old[start:end]])


def _conflicting(ordered: Sequence[Replacement]) -> Iterator[list[Replacement]]:
    """Group the changes that cannot be applied independently."""
    group: list[Replacement] = []
    furthest = None
    for change in ordered:
        if furthest and not _overlap(furthest, change):
            yield group
            group = []
        if not group or not furthest or change.end >= furthest.end:
            furthest = change
        group.append(change)
    if group:
        yield group


def _overlap(first: Replacement, second: Replacement) -> bool:
    if first.end != second.start:
        return first.end > second.start
    both_insert = first.start == second.end
    would_join_lines = bool(first.lines) and not first.lines[-1].endswith("\n")
    would_repeat = any(line.strip() for line in set(first.lines) & set(second.lines))
    return both_insert or would_join_lines or would_repeat
