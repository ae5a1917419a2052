"""One thing to do to a blog's tags or categories."""

import hashlib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.errors import PermanentError
from webapp.wording import counted

Taxonomy = Literal["tags", "categories"]
NOUNS: dict[str, str] = {"tags": "tag", "categories": "category"}
MAX_LENGTH = 200


@dataclass(frozen=True)
class Operation:
    """`old` become `new`. With no `new` they are deleted; with no `old`, `new` is added. Stored as JSON."""

    taxonomy: Taxonomy
    old: list[str]
    new: str | None
    post_ids: list[int] | None = None  # None means every post that has one of `old`.

    @classmethod
    def rename(cls, taxonomy: Taxonomy, old: Iterable[str], new: str) -> "Operation":
        names, new = _chosen(taxonomy, old), _new_name(taxonomy, new)
        if names == [new]:
            raise PermanentError(f"The {NOUNS[taxonomy]} is already called “{new}”, so nothing would change.")
        return cls(taxonomy, [name for name in names if name != new], new)

    @classmethod
    def remove(cls, taxonomy: Taxonomy, old: Iterable[str], post_ids: list[int] | None = None) -> "Operation":
        return cls(taxonomy, _chosen(taxonomy, old), None, post_ids)

    @classmethod
    def add(cls, taxonomy: Taxonomy, new: str, post_ids: list[int]) -> "Operation":
        return cls(taxonomy, [], _new_name(taxonomy, new), post_ids)

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]

    def __str__(self) -> str:
        noun = NOUNS[self.taxonomy] if len(self.old) < 2 else self.taxonomy
        old = ", ".join(f'"{name}"' for name in self.old[:5]) + f" and {len(self.old) - 5} more" * (len(self.old) > 5)
        if self.post_ids is not None:
            posts = counted(len(self.post_ids), "post")
            return f"Remove {noun} {old} from {posts}" if self.old else f'Add {noun} "{self.new}" to {posts}'
        if self.new is None:
            return f"Delete {noun} {old}"
        return f'Merge {noun} {old} into "{self.new}"' if len(self.old) > 1 else f'Rename {noun} {old} to "{self.new}"'


def title_of(operations: Sequence[Operation]) -> str:
    more = f", and {counted(len(operations) - 1, 'more change')}" if len(operations) > 1 else ""
    return f"{operations[0]}{more}"


def _chosen(taxonomy: Taxonomy, names: Iterable[str]) -> list[str]:
    # Exactly as given: a name with a stray space is a different name, and the one that needs mending.
    chosen = [name for name in dict.fromkeys(names) if name]
    if not chosen:
        raise PermanentError(f"Choose a {NOUNS[taxonomy]} first.")
    if any("\0" in name for name in chosen):
        raise PermanentError("A name cannot hold a control character.")
    return chosen


def _new_name(taxonomy: Taxonomy, typed: str) -> str:
    if any(unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") for character in typed):
        raise PermanentError("A name cannot hold a control character, such as a tab or a line break.")
    name = typed.strip()
    if not name:
        raise PermanentError(f"The {NOUNS[taxonomy]}'s new name cannot be empty.")
    if len(name) > MAX_LENGTH:
        raise PermanentError(f"A name can have at most {MAX_LENGTH} characters.")
    return name
