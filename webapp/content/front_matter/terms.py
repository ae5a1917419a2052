"""Tags and categories: how a value divides into terms, and what a change makes of it."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise


class Split(Enum):
    """What a string means where a list was possible."""

    NONE = auto()  # one term
    SPACES = auto()  # Jekyll
    COMMAS_UNTRIMMED = auto()  # Eleventy
    PELICAN = auto()  # on semicolons if there are any, else on commas


_WORD = re.compile(r"\S+", re.ASCII)  # Ruby splits on ASCII spaces only
_BETWEEN_COMMAS = re.compile(r"[^,]+")
_TRIMMED = {mark: re.compile(rf"[^{mark}\s]++(?:\s++[^{mark}\s]++)*+") for mark in ",;"}
_WHOLE = re.compile(r".+", re.DOTALL)
_SEPARATORS = {Split.NONE: "", Split.SPACES: " ", Split.COMMAS_UNTRIMMED: ",", Split.PELICAN: ", "}


def terms_in(value: object, split: Split) -> list[str]:
    if isinstance(value, str):
        return _pattern(value, split).findall(value)
    return [term for item in value if (term := term_of(item))] if isinstance(value, list) else []


def term_of(item: object) -> str | None:
    term = item.get("label") if isinstance(item, dict) else item
    return term if isinstance(term, str) else None


def plan(
    terms: Sequence[str | None], rename: Mapping[str, str | None], add: Sequence[str]
) -> tuple[dict[int, str], set[int], list[str]]:
    """Return which places get a new term, which go, and what is added at the end."""
    present = {term for term in terms if term is not None and rename.get(term, term) == term}
    renamed = {}
    gone = set()
    for index, term in enumerate(terms):
        new = None if term is None else rename.get(term, term)
        if new == term:
            continue
        if new is None or new in present:
            gone.add(index)
        else:
            renamed[index] = new
            present.add(new)
    return renamed, gone, [term for term in dict.fromkeys(add) if term not in present]


def edited_string(text: str, split: Split, rename: Mapping[str, str | None], add: Sequence[str]) -> str | list[str]:
    """Return the string with its own separators, or a list if no string would be read as these terms."""
    found = list(_pattern(text, split).finditer(text))
    renamed, gone, added = plan([term[0] for term in found], rename, add)
    gaps = [text[left.end() : right.start()] for left, right in pairwise(found)]
    separator = gaps[-1] if gaps else _SEPARATORS[split]
    kept = [(gaps[i - 1] if i else "", renamed.get(i, term[0])) for i, term in enumerate(found) if i not in gone]
    kept += [(separator, term) for term in added]
    terms = [term for _, term in kept]
    edited = "".join((gap if place else "") + term for place, (gap, term) in enumerate(kept))
    if found:
        edited = text[: found[0].start()] + edited + text[found[-1].end() :]
    return edited if terms and terms_in(edited, split) == terms else terms


def pelican_list(terms: Sequence[str]) -> str:
    if not any("," in term for term in terms):
        return ", ".join(terms)
    return "; ".join(terms) + (";" if len(terms) == 1 else "")


def _pattern(text: str, split: Split) -> re.Pattern[str]:
    if split is Split.PELICAN:
        return _TRIMMED[";" if ";" in text else ","]
    return {Split.NONE: _WHOLE, Split.SPACES: _WORD, Split.COMMAS_UNTRIMMED: _BETWEEN_COMMAS}[split]
