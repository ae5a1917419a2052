"""TOML front matter. A key belongs to whichever table is open, so a new one has to be placed with care."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

from webapp.content.front_matter.spans import Span, Splice, cut_lines, indent_at, next_line, space_before
from webapp.content.front_matter.syntax import UNPRINTABLE, Syntax, double_quoted
from webapp.content.front_matter.tokens import KEY_PART, STRING, Tokens
from webapp.content.front_matter.values import MAX_DEPTH, TOO_DEEP, Fault, Key, Value, as_text, literal

_DATE = r"\d{4}-\d\d-\d\d(?:[Tt ]\d\d:\d\d(?::\d\d(?:\.\d++)?)?(?:[Zz]|[-+]\d\d:\d\d)?)?"
_DATES = re.compile(rf"{STRING}|#.*+|(?<![\w-])({_DATE})(?![\w-])")
_LITERAL = re.compile(rf"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?|{_DATE}")
_STRINGS = re.compile(rf"{STRING}|#.*+")
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]++){{{MAX_DEPTH + 1}}}")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


@dataclass
class Section:
    """The lines under one `[heading]`, or above the first."""

    path: Key
    heading: Span | None
    entries: list[tuple[Key, Span]] = field(default_factory=list)


class TomlSyntax(Syntax):
    def read(self) -> dict[str, Any]:
        # tomllib takes quadratic time over a key with many dots.
        if self.text.count(".") > MAX_DEPTH and _DEEP_KEY.search(_STRINGS.sub("s", self.text)):
            raise Fault(TOO_DEEP)
        # Read as strings, dates stay as written, and an impossible one does not hide the rest of the front matter.
        text = _DATES.sub(lambda found: f'"{found[1]}"' if found[1] else found[0], self.text)
        try:
            data: dict[str, Any] = as_text(tomllib.loads(text, parse_float=str), self.fold_case)
        except ValueError as error:
            place = _PLACE.search(str(error))
            line = int(place[1]) - 1 if place and place[1] else self.line_at(len(self.text) - 1)
            raise Fault(f"is not valid TOML: {_PLACE.sub('', str(error)).lower()}", line) from None
        except RecursionError:
            raise Fault(TOO_DEEP) from None
        return data

    def parse(self) -> Span:
        tables: dict[Key, Span] = {(): Span(":", 0, 0)}

        def table(path: Key, at: int) -> Span:
            folded = self._folded(path)
            if folded not in tables:
                tables[folded] = Span(":", at, at, key=path[-1], lead=at)
                table(path[:-1], at).children.append(tables[folded])
            return tables[folded]

        for section in self._sections:
            table(section.path, section.heading.start if section.heading else 0)
            for key, node in section.entries:
                node.key = key[-1]
                table(section.path + key[:-1], node.lead).children.append(node)
        return table((), 0)

    @cached_property
    def _sections(self) -> list[Section]:
        tokens = Tokens(self.text, lambda quoted: tomllib.loads(f"key = {quoted}")["key"])
        sections = [Section((), None)]
        while opener := tokens.peek():
            if opener != "[":
                sections[-1].entries.append(tokens.entry())
                continue
            start = tokens.position
            brackets = 2 if self.text.startswith("[[", start) else 1
            tokens.position += brackets
            path, _ = tokens.key()
            tokens.position += brackets
            sections.append(Section(path, Span("", start, tokens.position, lead=start)))
        return sections

    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        if value is None:
            raise Fault("is TOML, which has no empty value")
        text = literal(value)
        if not isinstance(value, str) and _LITERAL.fullmatch(text):
            return text
        if not (like and like.quote):
            like = next((node for node in self.root.children if node.quote), None)
        if like and like.quote == "'" and "'" not in text and not UNPRINTABLE.search(text):
            return f"'{text}'"
        return double_quoted(text)

    def entry(self, name: str, value: Value, like: Span | None) -> str:
        return self._assignment((name,), value, like)

    def set(self, key: Key, value: Value) -> list[Splice]:
        trail = self.trail(key)
        if len(trail) > len(key) and trail[-1].style == ":":
            return self.remove(key) + self.insert(trail[-2], key[:-1], key[-1:], value)
        return super().set(key, value)

    def insert(self, parent: Span, path: Key, rest: Key, value: Value) -> list[Splice]:
        if parent.style == "{":
            return super().insert(parent, path, rest, value)
        key = tuple(node.key for node in self.trail(path)[1:]) + rest
        section = max((s for s in self._sections if self._within(key[:-1], s.path)), key=lambda s: len(s.path))
        rest = key[len(section.path) :]
        last = section.entries[-1][1] if section.entries else None
        if len(rest) > 1 and not any(self._within(dotted, rest[:1]) for dotted, _ in section.entries):
            gap = self.newline if self.text.strip() else ""
            heading = f"{gap}[{_dotted(key[:-1])}]{self.newline}"
            line = self._assignment(key[-1:], value, last) + self.newline
            return [Splice(len(self.text), len(self.text), heading + line)]
        above = last or section.heading
        position = next_line(self.text, above.end) if above else 0
        indent = indent_at(self.text, above.lead) if above else ""
        return [Splice(position, position, indent + self._assignment(rest, value, last) + self.newline)]

    def remove(self, key: Key) -> list[Splice]:
        if self.trail(key[:-1])[-1].style == "{":
            return super().remove(key)
        cuts = []
        for section in self._sections:
            if section.heading and self._within(section.path, key):
                cut = cut_lines(self.text, section.heading.start, section.heading.end)
                above = next_line(self.text, space_before(self.text, cut.start, " \t\r\n"))
                cuts.append(cut._replace(start=min(above, cut.start)))
            gone = [node for dotted, node in section.entries if self._within(section.path + dotted, key)]
            cuts += [cut_lines(self.text, node.lead, node.end) for node in gone]
        return cuts

    def rename(self, key: Key, name: str) -> list[Splice]:
        if self.trail(key[:-1])[-1].style == "{":
            return super().rename(key, name)
        # Where each heading or dotted key that holds the name starts, and how many names come before it there.
        places = []
        for section in self._sections:
            if section.heading and self._within(section.path, key):
                places.append((self.text.rindex("[", 0, section.heading.start + 2) + 1, len(key) - 1))
            else:
                named = [node for dotted, node in section.entries if self._within(section.path + dotted, key)]
                places += [(node.lead, len(key) - 1 - len(section.path)) for node in named]
        parts = [next(islice(KEY_PART.finditer(self.text, start), before, None)) for start, before in places]
        return [Splice(*part.span(1), self.key_like(name, part[1][0])) for part in parts]

    def may_be_bare(self, name: str) -> bool:
        return bool(_BARE_KEY.fullmatch(name))

    def _assignment(self, key: Key, value: Value, like: Span | None) -> str:
        equals = "=" if like and self.text[like.key_end : like.start] == "=" else " = "
        return _dotted(key) + equals + self.inline(value, None)

    def _within(self, key: Key, table: Key) -> bool:
        return self._folded(key[: len(table)]) == self._folded(table)

    def _folded(self, key: Key) -> Key:
        return tuple(name.lower() for name in key) if self.fold_case else key


def _dotted(key: Key) -> str:
    return ".".join(name if _BARE_KEY.fullmatch(name) else double_quoted(name) for name in key)
