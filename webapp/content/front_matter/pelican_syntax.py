"""Pelican's `Key: value` lines. Nothing is quoted, and there are no lists or nested keys."""

import re
from collections.abc import Collection
from typing import Any

from webapp.content.front_matter.spans import Span, Splice, next_line, space_before
from webapp.content.front_matter.syntax import Syntax
from webapp.content.front_matter.values import Fault, Key, Value, literal

_ENTRY = re.compile(r"^ {0,3}([A-Za-z0-9_-]++):[ \t]*+(.*+)((?:\n(?: {4}|\t).*+)*+)", re.MULTILINE)
# Pelican reads only the first line of these.
_ONE_LINE = {"tags", "date", "modified", "status", "category", "author", "authors", "save_as", "url", "slug"}


class PelicanSyntax(Syntax):
    def read(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        for node in self.root.children:
            data.setdefault(node.key.lower(), node.value)
        return data

    def parse(self) -> Span:
        root = Span(":", 0, len(self.text))
        for found in _ENTRY.finditer(self.text):
            written = (found[2] if found[1].lower() in _ONE_LINE else found[2] + found[3]).rstrip()
            value = "\n".join(line.strip() for line in written.strip().split("\n")) or None
            start = found.start(2)
            node = Span("", start, start + len(written), value, key=found[1], lead=found.start(), key_end=found.end(1))
            root.children.append(node)
        return root

    def named(self, parent: Span, name: str) -> list[Span]:
        return super().named(parent, name)[::-1]

    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        return "" if value is None else literal(value).replace("\n", f"{self.newline}    ")

    def entry(self, name: str, value: Value, like: Span | None) -> str:
        capitals = not like or like.key[0].isupper()
        return f"{name[:1].upper() + name[1:] if capitals else name}: {self.scalar(value, None, False)}".rstrip(" ")

    def key_like(self, name: str, first: str) -> str:
        return name[:1].upper() + name[1:] if first.isupper() else name

    def rename(self, key: Key, name: str) -> list[Splice]:
        copies = self.named(self.root, key[0])
        return [Splice(node.key_end - len(node.key), node.key_end, self.key_like(name, node.key[0])) for node in copies]

    def insert(self, parent: Span, path: Key, rest: Key, value: Value) -> list[Splice]:
        if len(rest) > 1:
            raise Fault("is Pelican's, which has no nested keys")
        entry = self.entry(rest[0], value, parent.children[0] if parent.children else None)
        end = len(self.text)
        unended = self.text and not self.text.endswith("\n")
        return [Splice(end, end, self.newline + entry if unended else entry + self.newline)]

    def replace(self, node: Span, parent: Span, value: Value) -> list[Splice]:
        gap = " " if space_before(self.text, node.start) == node.end else ""
        return [Splice(node.start, node.end, gap + self.scalar(value, None, False))]

    def cut(self, parent: Span, gone: Collection[Span]) -> list[Splice]:
        entries = (_ENTRY.match(self.text, node.lead) for node in gone)
        return [Splice(found.start(), next_line(self.text, found.end())) for found in entries if found]
