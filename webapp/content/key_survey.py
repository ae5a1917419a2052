"""Which front matter keys a blog's posts use: how often, with what type of value, and with which values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from webapp.content.dates import parse_date
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.key_names import dotted, in_words, leaves
from webapp.content.visibility import is_secret

MAX_COUNTED = 120  # A longer value is prose, which no other post shares.
FLAGS = {"true": True, "false": False, "yes": True, "no": False}
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?", re.ASCII)
_MAY_BE_DATE = re.compile(r"(?=.*\d{4})[\w ,.:/+-]{8,40}")
_IMAGE = re.compile(r"[^\r\n]+\.(?:png|jpe?g|gif|webp|avif|svg)(?:\?\S*)?", re.IGNORECASE)


class ValueType(StrEnum):
    FLAG = "flag"
    NUMBER = "number"
    DATE = "date"
    IMAGE = "image"
    TEXT = "text"
    LIST = "list"
    STRUCTURE = "structure"  # Such as a list of authors, each with a name and a link.


@dataclass
class KeyUse:
    """How the posts use one key."""

    example: FrontMatter  # The first post that gives it a value, or else the first that has it.
    posts: int = 0
    types: Counter[ValueType] = field(default_factory=Counter)
    values: Counter[str] = field(default_factory=Counter)  # Each item of a list counts by itself.

    @property
    def usual_type(self) -> ValueType | None:
        return self.types.most_common(1)[0][0] if self.types else None


class WrittenKey(NamedTuple):
    name: str  # With dots between nested keys.
    type: ValueType | None
    value: str  # Its start, in words. Empty for a password.


def survey_keys(front_matters: Iterable[FrontMatter]) -> dict[Key, KeyUse]:
    """Return the use of each key that has a value of its own, the most used first. Give the newest posts first."""
    uses: dict[Key, KeyUse] = {}
    for front_matter in front_matters:
        for key, value in leaves(front_matter.data):
            use = uses.get(key) or uses.setdefault(key, KeyUse(front_matter))
            use.posts += 1
            if value_type := type_of(value):
                if not use.types:
                    use.example = front_matter
                use.types[value_type] += 1
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, str) and 0 < len(item) <= MAX_COUNTED:
                    use.values[item] += 1
    return dict(sorted(uses.items(), key=lambda item: -item[1].posts))


def keys_of(front_matter: FrontMatter) -> Iterator[WrittenKey]:
    """Yield each of one post's keys that has a value of its own."""
    source = front_matter.source
    for key, value in leaves(front_matter.data):
        value_type = type_of(value)
        # Positions are dear to find, so the text is asked first.
        may_be_quoted = f'"{value}"' in source or f"'{value}'" in source
        if value_type in (ValueType.FLAG, ValueType.NUMBER) and may_be_quoted and front_matter.is_quoted(key):
            value_type = ValueType.TEXT
        is_respelt = front_matter.dialect.fold_case and any(name not in source for name in key)
        is_shown = value_type is not ValueType.STRUCTURE and not any(map(is_secret, key))
        shown = in_words(value)[:MAX_COUNTED] if is_shown else ""
        yield WrittenKey(dotted(front_matter.spelling(key) if is_respelt else key), value_type, shown)


def type_of(value: object) -> ValueType | None:
    """Return the type of a value from `FrontMatter.data`. An empty one has none."""
    if isinstance(value, list):
        is_plain = all(isinstance(item, str) and "\n" not in item and "\r" not in item for item in value)
        return (ValueType.LIST if value else None) if is_plain else ValueType.STRUCTURE
    if not isinstance(value, str) or not value:
        return ValueType.STRUCTURE if isinstance(value, dict) else None
    if value.lower() in FLAGS:
        return ValueType.FLAG
    if _NUMBER.fullmatch(value):
        return ValueType.NUMBER
    if _MAY_BE_DATE.fullmatch(value) and _is_date(value):
        return ValueType.DATE
    return ValueType.IMAGE if _IMAGE.fullmatch(value) else ValueType.TEXT


def _is_date(text: str) -> bool:
    try:
        parse_date(text)
    except ValueError:
        return False
    return True
