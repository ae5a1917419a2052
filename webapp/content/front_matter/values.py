"""What front matter holds, whatever its format, and how much of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from webapp.errors import PermanentError

MAX_LENGTH = 250_000  # characters
MAX_DEPTH = 32
MAX_ALIASED = 100_000  # characters that YAML aliases may repeat

TOO_LONG = f"is longer than the limit of {MAX_LENGTH:,} characters"
TOO_DEEP = f"is nested deeper than the limit of {MAX_DEPTH} levels"
NOT_KEYS = "is not a set of keys and values"


@dataclass(frozen=True)
class Plain:
    """A literal that is written without quotes where the format allows, such as a date."""

    text: str


Key: TypeAlias = tuple[str, ...]
Value: TypeAlias = "str | bool | Plain | Sequence[Value] | Mapping[str, Value] | None"


class FrontMatterError(PermanentError):
    """Front matter cannot be read, or cannot be changed safely. `line` counts from the top of the file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class Fault(Exception):
    """What is wrong with front matter, as the rest of a sentence. `line` counts from 0 within the front matter."""

    def __init__(self, predicate: str, line: int = 0) -> None:
        super().__init__(predicate)
        self.line = line

    def in_file(self, first_line: int) -> FrontMatterError:
        line = first_line + self.line
        return FrontMatterError(f"The front matter {self} (line {line}).", line)


def literal(value: object) -> str:
    if isinstance(value, Plain):
        return value.text
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_text(value: Any, fold_case: bool, spell: Callable[[Any], str] = literal, depth: int = 0) -> Any:
    """Return a copy in which every key and scalar is text."""
    if value is None or isinstance(value, str):
        return value
    if depth > MAX_DEPTH:
        raise Fault(TOO_DEEP)
    if isinstance(value, dict):
        copy = {}
        for key, item in value.items():
            name = key if isinstance(key, str) else spell(key)
            copy[name.lower() if fold_case else name] = (
                item if isinstance(item, str) else as_text(item, fold_case, spell, depth + 1)
            )
        return copy
    if isinstance(value, list | tuple):
        return [item if isinstance(item, str) else as_text(item, fold_case, spell, depth + 1) for item in value]
    return spell(value)


def nested(key: Key, value: Value) -> Value:
    for name in reversed(key):
        value = {name: value}
    return value
