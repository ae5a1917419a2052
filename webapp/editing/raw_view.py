"""The editor shows front matter without the keys that have a field. This puts those keys back after an edit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from webapp.content.diff import Replacement, changes, lines_of
from webapp.content.front_matter import FrontMatter, FrontMatterError, Key
from webapp.content.key_names import leaves
from webapp.content.merge import applied
from webapp.content.post_merge import as_written


def without(front_matter: FrontMatter, keys: Sequence[Key]) -> FrontMatter:
    for key in keys:
        front_matter = front_matter.remove(key)
    return front_matter


def rewritten(whole: FrontMatter, hidden: Sequence[Key], raw: str) -> FrontMatter:
    """Return `whole` with `raw` in place of all but its `hidden` keys, whose lines stay as and where they are."""
    shown = without(whole, hidden).source
    try:
        typed = whole.with_source(raw)
    except FrontMatterError:
        # Among the hidden lines, a fault gets the line number that it would have in the file.
        return _parse_or_quote(whole, next(_weavings(whole.source, shown, raw)))

    for key in filter(typed.has, hidden):
        # A key that is still being typed has no value yet, and must not empty its field.
        if typed.get(key) is not None:
            whole = _with_typed_key(whole, typed, key)
    rest = without(typed, hidden)

    for source in _weavings(whole.source, without(whole, hidden).source, rest.source):
        with suppress(FrontMatterError):
            woven = whole.with_source(source)
            if all(woven.get(key) == whole.get(key) for key in hidden) and without(woven, hidden).data == rest.data:
                return woven
    # The format has no line for each key, or the tables around them have changed.
    with suppress(FrontMatterError):
        by_value = _with_values(whole, without(whole, hidden), rest)
        if without(by_value, hidden).source == rest.source:
            return by_value
    for key in hidden:
        rest = rest.set(key, as_written(whole, key, whole.get(key)))
    return rest


def _weavings(whole: str, shown: str, typed: str) -> Iterator[str]:
    """Yield ways to put the hidden lines among the typed ones, the likeliest first."""
    old = lines_of(shown)
    hidden = changes(old, lines_of(whole))
    edits = changes(old, lines_of(typed))
    # Where both are inserted at one place, the typed lines may continue the value above.
    for both in (hidden + edits, edits + hidden):
        yield applied(old, sorted(both, key=lambda change: (change.start, change.end)), 0, len(old))
    yield "".join(line for change in hidden for line in change.lines) + typed


def _with_values(whole: FrontMatter, shown: FrontMatter, typed: FrontMatter) -> FrontMatter:
    """Return `whole` with each value that differs between `shown` and `typed`."""
    old, new = dict(leaves(shown.data)), dict(leaves(typed.data))
    for key, value in new.items():
        if key not in old or old[key] != value:
            whole = whole.set(typed.spelling(key), as_written(typed, key, value))
    return without(whole, [key for key in old if not typed.has(key)])


def _with_typed_key(whole: FrontMatter, typed: FrontMatter, key: Key) -> FrontMatter:
    """Return `whole` with the lines that were typed for `key` in the place of its own."""
    with suppress(FrontMatterError):
        old, new = lines_of_key(whole, key), lines_of_key(typed, key)
        if old and new:
            lines = lines_of(whole.source)
            spliced = whole.with_source(applied(lines, [Replacement(old.start, old.end, new.lines)], 0, len(lines)))
            if spliced.get(key) == typed.get(key) and spliced.remove(key).data == whole.remove(key).data:
                return spliced
    return whole.set(key, as_written(typed, key, typed.get(key)))


def lines_of_key(front_matter: FrontMatter, key: Key) -> Replacement | None:
    """Return where the key's lines are, and what they say. None if it shares them with others."""
    lines = lines_of(front_matter.source)
    match changes(lines, lines_of(front_matter.remove(key).source)):
        case [Replacement(start, end, ())]:
            return Replacement(start, end, tuple(lines[start:end]))
    return None


def _parse_or_quote(front_matter: FrontMatter, source: str) -> FrontMatter:
    """Parse `source`. An error quotes its line, since a number is little help where lines are hidden."""
    try:
        return front_matter.with_source(source)
    except FrontMatterError as error:
        lines = (front_matter.text[: front_matter.layout.start] + source).split("\n")
        text = dict(enumerate(lines, 1)).get(error.line or 0, "").strip()[:80]
        raise FrontMatterError(f"{error} That line is: {text}" if text else str(error), error.line) from None
