"""What every front matter format can do. The defaults suit values between brackets, which most formats have."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

from webapp.content.front_matter.spans import Span, Splice, add_members, cut_members, spliced
from webapp.content.front_matter.values import Key, Value, nested

# What some parser refuses, or takes for a line end, unless it is escaped.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufdd0-\ufdd2\ufeff\ufffe\uffff]")
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Syntax(ABC):
    """One post's front matter. Edits come back as splices, for the caller to apply and check. Raises `Fault`."""

    def __init__(self, text: str, newline: str, fold_case: bool, tabs_indent: bool) -> None:
        self.text = text
        self.newline = newline
        self.fold_case = fold_case
        self.tabs_indent = tabs_indent

    @abstractmethod
    def read(self) -> dict[str, Any]:
        """Return the values alone. A sync needs no more, so this is the part that has to be fast."""

    @abstractmethod
    def parse(self) -> Span:
        """Return the values' positions, in front matter that `read` has accepted."""

    @abstractmethod
    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        """Spell a value, if possible with the quotes of `like`."""

    @abstractmethod
    def entry(self, name: str, value: Value, like: Span | None) -> str:
        """Spell a key with its value, to go between braces."""

    @cached_property
    def root(self) -> Span:
        return self.parse()

    def line_at(self, position: int) -> int:
        return self.text.count("\n", 0, position)

    def written(self, splices: Collection[Splice]) -> str:
        return spliced(self.text, splices)

    def trail(self, key: Key) -> list[Span]:
        """Return the root, then the node of each part of the key for as long as there is one."""
        trail = [self.root]
        for name in key:
            copies = self.named(trail[-1], name)
            if not copies:
                break
            trail.append(copies[-1])
        return trail

    def named(self, parent: Span, name: str) -> list[Span]:
        """Return every copy of a key. The last is the one that counts."""
        if self.fold_case:
            return [child for child in parent.children if child.key.lower() == name.lower()]
        return [child for child in parent.children if child.key == name]

    def set(self, key: Key, value: Value) -> list[Splice]:
        trail = self.trail(key)
        node = trail[-1]
        rest = key[len(trail) - 1 :]
        if rest and node.style in ("{", ":"):
            return self.insert(node, key[: len(trail) - 1], rest, value)
        return self.replace(node, trail[-2], nested(rest, value))

    def remove(self, key: Key) -> list[Splice]:
        parent = self.trail(key[:-1])[-1]
        return self.cut(parent, frozenset(self.named(parent, key[-1])))

    def rename(self, key: Key, name: str) -> list[Splice]:
        """Give a key another name where it stands."""
        copies = self.named(self.trail(key[:-1])[-1], key[-1])
        return [Splice(node.lead, node.key_end, self.key_like(name, self.text[node.lead])) for node in copies]

    def key_like(self, name: str, first: str) -> str:
        """Spell a key in the manner of one that starts with the character `first`."""
        if first == "'" and "'" not in name:
            return f"'{name}'"
        return name if first not in "'\"" and self.may_be_bare(name) else double_quoted(name)

    def may_be_bare(self, name: str) -> bool:
        return name.isidentifier()

    def insert(self, parent: Span, path: Key, rest: Key, value: Value) -> list[Splice]:
        entry = self.entry(rest[0], nested(rest[1:], value), parent.children[-1] if parent.children else None)
        return add_members(self.text, parent, [entry], self.newline)

    def replace(self, node: Span, parent: Span, value: Value) -> list[Splice]:
        return [Splice(node.start, node.end, self.inline(value, node, in_list=parent.style != ":"))]

    def append(self, parent: Span, values: Sequence[Value]) -> list[Splice]:
        like = parent.children[-1] if parent.children else None
        return add_members(self.text, parent, [self.inline(value, like) for value in values], self.newline)

    def cut(self, parent: Span, gone: Collection[Span]) -> list[Splice]:
        return cut_members(self.text, parent.children, gone)

    def inline(self, value: Value, like: Span | None, in_list: bool = True) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(self.entry(name, item, None) for name, item in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(self.inline(item, like) for item in value) + "]"
        return self.scalar(value, like, in_list)

    def replace_items(self, parent: Span, changes: Mapping[int, Value]) -> list[Splice]:
        """Replace items of a list. One that is a set of keys changes key by key, so that it keeps its layout."""
        splices = []
        for index, value in changes.items():
            item = parent.children[index]
            if isinstance(value, dict) and isinstance(item.value, dict) and list(value) == list(item.value):
                for child in item.children:
                    if child.key in value and child.value != value[child.key]:
                        splices += self.replace(child, item, value[child.key])
            else:
                splices += self.replace(item, parent, value)
        return splices


def double_quoted(text: str) -> str:
    """Return the text in double quotes, spelt so that YAML, TOML and JSON all read it alike."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + UNPRINTABLE.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), escaped) + '"'
