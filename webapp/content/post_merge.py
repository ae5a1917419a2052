"""Three-way merge of a post: tags tag by tag, other front matter key by key, and the text line by line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeGuard, cast

from webapp.content.front_matter import FrontMatter, FrontMatterError, Key, Plain, Value
from webapp.content.merge import Conflict, merge, regions
from webapp.content.site import Site, Taxonomy
from webapp.content.site_settings import MAIN_TAXONOMIES
from webapp.errors import PermanentError

ABSENT = object()  # The value of a key that a side does not have.

_LITERAL = re.compile(r"true|false|-?\d+(?:\.\d+)?|\d{4}-[\dTZtz:.+ -]+(?<![: ])")
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


class KeyConflict(NamedTuple):
    """A key that each side has given another value."""

    key: Key
    ours: object
    theirs: object


Choose = Callable[[KeyConflict], object]  # Returns the value to keep.


def merge_post(site: Site, path: str, base: str, ours: str, theirs: str) -> str | None:
    """Return a post's file with both sides' changes, or None if they changed one line or key in different ways."""
    by_line = merge(base, ours, theirs)
    try:
        sides = [FrontMatter.parse(text, site.dialect) for text in (base, ours, theirs)]
    except FrontMatterError:
        return by_line
    if by_line is not None and not _is_invalid(by_line, sides[2]):
        return by_line

    body = merge(*(side.body for side in sides))
    if body is None:
        return None
    conflicts: list[KeyConflict] = []
    try:
        agreed = _with_merged_terms(site, path, [side.text.encode() for side in sides])
        old, mine, other = (FrontMatter.parse(data.decode(), site.dialect) for data in agreed)
        merged = merge_front_matter(old, mine, other, conflicts.append)
        return merged.with_body(body).text if merged and not conflicts else None
    except PermanentError:
        return None


def merge_terms(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Return the tags or categories with each side's additions and removals. These never conflict."""
    if list(theirs) == list(base):
        return list(ours)
    removed = [term for term in base if term not in ours]
    added = [term for term in ours if term not in base and term not in theirs]
    renamed = dict(zip(removed, added, strict=False))
    merged = [renamed.get(term, term) for term in theirs if term in renamed or term not in removed]
    for term in added:
        if term not in merged:
            later = (merged.index(other) for other in ours[ours.index(term) :] if other in merged)
            merged.insert(next(later, len(merged)), term)
    return merged


def with_terms(site: Site, path: str, data: bytes, taxonomy: Taxonomy, terms: Sequence[str]) -> bytes:
    """Return the file with exactly these tags or categories, in the style of those that it has."""
    old = _terms_of(site, path, data, taxonomy)
    removed = [term for term in old if term not in terms]
    added = [term for term in terms if term not in old]
    rename: dict[str, str | None] = dict.fromkeys(removed) | dict(zip(removed, added, strict=False))
    data = site.retag(path, data, taxonomy, rename=rename, add=added)
    order = dict(zip(_terms_of(site, path, data, taxonomy), terms, strict=False))
    with suppress(PermanentError):  # Terms that come from the site's config cannot change places.
        data = site.retag(path, data, taxonomy, rename=order)
    return data


def merge_front_matter(base: FrontMatter, ours: FrontMatter, theirs: FrontMatter, choose: Choose) -> FrontMatter | None:
    """Return `theirs` with our changes to the front matter, or None if that would lose a comment or a value."""
    wanted = _merged_value((), base.data, ours.data, theirs.data, choose)
    parts = list(regions(base.source, ours.source, theirs.source))
    comments = (_comments(ours) | _comments(theirs)) - _comments(base)

    # Lines that are taken whole keep their spelling, so values are set one by one only if no choice of lines will do.
    candidates = list(_line_merges(parts, theirs))
    for candidate in candidates:
        if candidate.data == wanted and comments <= _comments(candidate):
            return candidate
    for candidate in [*candidates, theirs, theirs.with_source(ours.source)]:
        with suppress(FrontMatterError):
            mended = _with_values(candidate, (), wanted, [ours, theirs])
            if mended.data == wanted and comments <= _comments(mended):
                return mended
    return None


def as_written(front_matter: FrontMatter, key: Key, value: object) -> Value:
    """Return `value` for writing under `key`. A date, number or flag stays unquoted if it was: sites go by that."""
    if isinstance(value, dict):
        return {name: as_written(front_matter, (*key, name), inner) for name, inner in value.items()}
    if isinstance(value, str) and _LITERAL.fullmatch(value) and not front_matter.is_quoted(key):
        return Plain(value)
    return cast(Value, value)  # It was read from front matter.


def _with_merged_terms(site: Site, path: str, sides: list[bytes]) -> list[bytes]:
    """Give all three sides the merged tags and categories, so that only other keys differ."""
    for taxonomy in MAIN_TAXONOMIES:
        base, ours, theirs = (_terms_of(site, path, data, taxonomy) for data in sides)
        if base not in (ours, theirs):
            terms = merge_terms(base, ours, theirs)
            sides = [with_terms(site, path, data, taxonomy, terms) for data in sides]
    return sides


def _terms_of(site: Site, path: str, data: bytes, taxonomy: Taxonomy) -> list[str]:
    reading = site.read(path, data)
    return reading.tags if taxonomy == "tags" else reading.categories


def _merged_value(key: Key, base: object, ours: object, theirs: object, choose: Choose) -> object:
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if isinstance(ours, dict) and isinstance(theirs, dict):
        old = base if isinstance(base, dict) else {}
        values = {}
        for name in theirs | ours:
            was, mine, other = (side.get(name, ABSENT) for side in (old, ours, theirs))
            values[name] = _merged_value((*key, name), was, mine, other, choose)
        return {name: value for name, value in values.items() if value is not ABSENT}
    if key[-1] in MAIN_TAXONOMIES and _is_term_list(ours) and _is_term_list(theirs):
        return merge_terms(base if _is_term_list(base) else [], ours, theirs)
    return choose(KeyConflict(key, ours, theirs))


def _is_term_list(value: object) -> TypeGuard[list[str]]:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _line_merges(parts: list[str | Conflict], theirs: FrontMatter) -> Iterator[FrontMatter]:
    """Yield the valid front matter that comes of settling every conflict between lines in one way."""
    ways: list[Callable[[Conflict], str]] = [
        lambda conflict: conflict.theirs,
        lambda conflict: conflict.ours,
        lambda conflict: conflict.theirs + conflict.ours,
        lambda conflict: conflict.ours + conflict.theirs,
    ]
    sources = ("".join(way(part) if isinstance(part, Conflict) else part for part in parts) for way in ways)
    for source in dict.fromkeys(sources):
        with suppress(FrontMatterError):
            merged = theirs.with_source(source)
            if merged.repeated_keys().keys() <= theirs.repeated_keys().keys():
                yield merged


def _with_values(front_matter: FrontMatter, key: Key, wanted: object, models: list[FrontMatter]) -> FrontMatter:
    """Set whatever differs from `wanted`, spelt as in the model that has that value."""
    found = front_matter.get(key) if front_matter.has(key) else ABSENT
    if found == wanted:
        return front_matter
    if wanted is ABSENT:
        return front_matter.remove(key)
    if isinstance(found, dict) and isinstance(wanted, dict):
        for name in wanted | found:
            front_matter = _with_values(front_matter, (*key, name), wanted.get(name, ABSENT), models)
        return front_matter
    model = next((model for model in models if model.get(key) == wanted), front_matter)
    return front_matter.set(key, as_written(model, key, wanted))


def _comments(front_matter: FrontMatter) -> set[str]:
    """Return what may be comments. A `#` that is within a value is none."""
    values = repr(front_matter.data)
    return {found for found in _COMMENT.findall(front_matter.source) if found.rstrip("\"', ]") not in values}


def _is_invalid(text: str, theirs: FrontMatter) -> bool:
    """Say whether lines that merged cleanly make front matter that a site would refuse."""
    try:
        return not FrontMatter.parse(text, theirs.dialect).repeated_keys().keys() <= theirs.repeated_keys().keys()
    except FrontMatterError:
        return True
