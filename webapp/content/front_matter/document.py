"""A post's text, with edits that replace spans. Each edit is read back, and refused if anything else has changed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from types import MappingProxyType
from typing import Any, Final

from webapp.content.front_matter.js_syntax import JsSyntax
from webapp.content.front_matter.json_syntax import JsonSyntax
from webapp.content.front_matter.layout import Dialect, Format, Layout, empty_front_matter, locate, with_line_feeds
from webapp.content.front_matter.pelican_syntax import PelicanSyntax
from webapp.content.front_matter.spans import Span, Splice, as_spelt
from webapp.content.front_matter.syntax import Syntax
from webapp.content.front_matter.terms import Split, edited_string, pelican_list, plan, term_of, terms_in
from webapp.content.front_matter.toml_syntax import TomlSyntax
from webapp.content.front_matter.values import (
    MAX_LENGTH,
    TOO_LONG,
    Fault,
    FrontMatterError,
    Key,
    Value,
    as_text,
    literal,
)
from webapp.content.front_matter.yaml_syntax import YamlSyntax

_SYNTAXES: dict[Format, type[Syntax]] = {
    Format.YAML: YamlSyntax,
    Format.TOML: TomlSyntax,
    Format.JSON: JsonSyntax,
    Format.JS: JsSyntax,
    Format.PELICAN: PelicanSyntax,
}
_USUAL = Dialect()


class _Missing(Enum):
    """What a key that is not there has for a value, since None is a null."""

    MISSING = auto()


_MISSING: Final = _Missing.MISSING


class FrontMatter:
    """A post's front matter, with the text that it stands in. An edit returns a new one or raises `FrontMatterError`.

    In `data` every scalar is the text that was written, so `1.10` and `no` stay what they were. A null is None.
    If all lines end in a carriage return alone, only `text` shows that: `source` and `body` have line feeds.
    """

    def __init__(self, text: str, dialect: Dialect, layout: Layout) -> None:
        self.text = text
        self.dialect = dialect
        self.layout = layout
        self.format = layout.format
        self._text = text = with_line_feeds(text)
        self.source = text[layout.start : layout.end]
        line_end = text.find("\n")
        self.newline = "\r\n" if line_end > 0 and text[line_end - 1] == "\r" else "\n"
        self._fold = dialect.fold_case or dialect.pelican or layout.format is Format.PELICAN
        syntax = _SYNTAXES[layout.format or (Format.PELICAN if dialect.pelican else Format.YAML)]
        self._syntax = syntax(self.source, self.newline, self._fold, dialect.bare_yaml)
        try:
            if len(self.source) > MAX_LENGTH:
                raise Fault(TOO_LONG)
            self.data = self._syntax.read() if self.source else {}
        except Fault as fault:
            raise fault.in_file(self._first_line) from None

    @classmethod
    def parse(cls, text: str, dialect: Dialect = _USUAL) -> "FrontMatter":
        return cls(text, dialect, locate(text, dialect))

    @property
    def body(self) -> str:
        return self._text[self.layout.body :]

    def get(self, key: Key) -> Any:
        return self._lookup(key, None)

    def has(self, key: Key) -> bool:
        return self._lookup(key, _MISSING) is not _MISSING

    def terms(self, key: Key, split: Split = Split.NONE) -> list[str]:
        return terms_in(self.get(key), split)

    def is_quoted(self, key: Key) -> bool:
        node = self._node(key)
        return bool(node and node.quote)

    def spelling(self, key: Key) -> Key:
        """Return a key with the capitals that it is written with, which `data` may have lost."""
        if not self._fold:
            return key
        written = tuple(node.key for node in self._syntax.trail(key)[1:])
        return written + key[len(written) :]

    def line_of(self, key: Key) -> int | None:
        node = self._node(key)
        return self._first_line + self._syntax.line_at(node.lead) if node else None

    def repeated_keys(self) -> dict[str, int]:
        """Return each YAML key that is written twice, with its second line. Most generators refuse that."""
        with self._explaining():
            repeats = dict(_repeats(self._syntax.root)) if self.format is Format.YAML else {}
        return {name: self._first_line + self._syntax.line_at(repeats[name].lead) for name in list(repeats)[:100]}

    def set(self, key: Key, value: Value) -> "FrontMatter":
        """Set a key, and create its parents if need be. What a list or mapping already holds keeps its spelling."""
        if self.format is None and not self.dialect.pelican:
            return self.with_source("").set(key, value)
        if isinstance(self._syntax, PelicanSyntax) and isinstance(value, list | tuple):
            value = pelican_list([literal(item) for item in value])
        if isinstance(self._syntax, PelicanSyntax) and value == "":
            value = None  # It has no way to tell the two apart.
        old = self._lookup(key, _MISSING)
        new = self._as_read(value)
        if old == new:
            return self
        if isinstance(value, dict) and value and (old is _MISSING or isinstance(old, dict)):
            return self._set_keys(key, value)
        if isinstance(value, list | tuple) and isinstance(old, list):
            return self._edit_list(key, *_list_changes(old, new, value))
        return self._replace(key, value)

    def remove(self, key: Key) -> "FrontMatter":
        """Remove a key, and any parent that would be left empty."""
        if not self.has(key):
            return self
        if len(key) > 1 and len(self.get(key[:-1])) == 1:
            return self.remove(key[:-1])
        return self._checked(key, _MISSING, lambda: self._syntax.remove(key))

    def rename(self, key: Key, new: Key) -> "FrontMatter":
        """Give a key that is there a name that is free. Under the same parent, only the name's bytes change."""
        node = self._node(key)
        if node is None:
            raise self._refusal(key, "it is not written out here")
        if self._folded(key[:-1]) != self._folded(new[:-1]):
            return self.remove(key).set(new, as_spelt(node, self.get(key)))
        without = _with(self.data, self._folded(key), _MISSING)
        expected = _with(without, self._folded(new), self.get(key))
        return self._read_back(key, expected, lambda: self._syntax.rename(key, new[-1]))

    def edit_terms(
        self,
        key: Key,
        split: Split = Split.NONE,
        *,
        rename: Mapping[str, str | None] = MappingProxyType({}),
        add: Sequence[str] = (),
    ) -> "FrontMatter":
        """Rename, remove (rename to None) and add terms, none twice. A string whose last term goes loses its key."""
        old = self.get(key)
        if isinstance(old, list):
            renamed, gone, added = plan([term_of(item) for item in old], rename, add)
            changes = {i: old[i] | {"label": term} if isinstance(old[i], dict) else term for i, term in renamed.items()}
            return self._edit_list(key, changes, sorted(gone), added)
        if not any(plan(self.terms(key, split), rename, add)):
            return self
        if isinstance(old, dict):
            raise self._refusal(key, "it holds keys of its own, not a list")
        new = list(dict.fromkeys(add)) if old is None else edited_string(old, split, rename, add)
        if not new:
            return self.remove(key)
        edited = self.set(key, new)
        if edited.terms(key, split) != terms_in(new, split):
            raise self._refusal(key, "this kind of front matter cannot hold that name")
        return edited

    def with_body(self, body: str) -> "FrontMatter":
        if body == self.body:
            return self
        head = self._text[: self.layout.body]
        if self.format and not head.endswith("\n"):
            head += self.newline
        if self.format is Format.PELICAN and self.layout.end == self.layout.body:
            head += self.newline
        return self._rewritten(head + body)

    def with_source(self, source: str) -> "FrontMatter":
        start = self.layout.start
        end = self.layout.end
        if self.format is None and not self.dialect.pelican:
            text = self._text[:start] + empty_front_matter(self.dialect.new_format, self.newline) + self.body
            fenced = self._rewritten(text)
            return fenced.with_source(source) if source else fenced
        if source and not source.endswith("\n") and (not self.source or self.source.endswith("\n")):
            source += self.newline
        blank = self.newline if self.format is None and source else ""
        edited = self._rewritten(self._text[:start] + source + blank + self._text[end:])
        if edited.body != self.body:
            line = self._first_line + edited.source.count("\n")
            raise FrontMatterError(f"The front matter would end too soon, and spill into the post (line {line}).", line)
        return edited

    def _rewritten(self, text: str) -> "FrontMatter":
        return FrontMatter.parse(text if self._text == self.text else text.replace("\n", "\r"), self.dialect)

    def _set_keys(self, key: Key, values: Mapping[str, Value]) -> "FrontMatter":
        edited = self
        wanted = self._as_read(dict(values))
        for name, value in values.items():
            edited = edited.set((*key, name), value)
        for name in self.get(key) or ():
            if name not in wanted:
                edited = edited.remove((*key, name))
        return edited

    def _edit_list(
        self, key: Key, changes: Mapping[int, Value], gone: Sequence[int], added: Sequence[Value]
    ) -> "FrontMatter":
        if not (changes or gone or added):
            return self
        node = self._node(key)
        syntax = self._syntax
        items = [changes.get(index, item) for index, item in enumerate(self.get(key))]
        dropped = frozenset(gone)
        kept = [item for index, item in enumerate(items) if index not in dropped]
        if not node or node.style not in ("[", "-"):
            return self._replace(key, [*kept, *added])
        # One kind of change at a time. Adding before cutting keeps the style of a list that is replaced whole.
        if changes:
            edited = self._checked(key, items, lambda: syntax.replace_items(node, changes))
            return edited._edit_list(key, {}, gone, added)
        if added:
            edited = self._checked(key, [*items, *added], lambda: syntax.append(node, added))
            return edited._edit_list(key, {}, gone, ())
        return self._checked(key, kept, lambda: syntax.cut(node, {node.children[index] for index in gone}))

    def _replace(self, key: Key, value: Value) -> "FrontMatter":
        for depth in range(1, len(key)):
            if not isinstance(self.get(key[:depth]), dict | None):
                raise self._refusal(key, f"{'.'.join(key[:depth])} already has a value of its own")
        return self._checked(key, value, lambda: self._syntax.set(key, value))

    def _checked(self, key: Key, value: "Value | _Missing", splices: Callable[[], list[Splice]]) -> "FrontMatter":
        expected = _with(self.data, self._folded(key), value if value is _MISSING else self._as_read(value))
        return self._read_back(key, expected, splices)

    def _read_back(self, key: Key, expected: dict[str, Any], splices: Callable[[], list[Splice]]) -> "FrontMatter":
        with self._explaining():
            source = self._syntax.written(splices())
        try:
            edited = self.with_source(source)
        except (FrontMatterError, UnicodeEncodeError) as error:
            raise self._refusal(key, "the front matter would no longer be valid") from error
        if edited.data != expected:
            raise self._refusal(key, "the front matter would not read back with that change alone")
        return edited

    def _refusal(self, key: Key, reason: str) -> FrontMatterError:
        line = self.line_of(key) or self._first_line
        return FrontMatterError(f"Left {'.'.join(key)} unchanged, because {reason} (line {line}).", line)

    def _as_read(self, value: Value) -> Any:
        with self._explaining():
            return as_text(value, self._fold)

    def _lookup(self, key: Key, default: object) -> Any:
        value: Any = self.data
        for name in key:
            if not isinstance(value, dict):
                return default
            value = value.get(name.lower() if self._fold else name, default)
        return value

    def _node(self, key: Key) -> Span | None:
        with self._explaining():
            trail = self._syntax.trail(key)
        return trail[-1] if len(trail) > len(key) else None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            raise fault.in_file(self._first_line) from None

    def _folded(self, key: Key) -> Key:
        return tuple(name.lower() for name in key) if self._fold else key

    @property
    def _first_line(self) -> int:
        return self._text.count("\n", 0, self.layout.start) + 1


def _with(data: dict[str, Any], key: Key, value: object) -> dict[str, Any]:
    name = key[0]
    if len(key) > 1:
        return data | {name: _with(data.get(name) or {}, key[1:], value)}
    return {other: data[other] for other in data if other != name} if value is _MISSING else data | {name: value}


def _repeats(parent: Span) -> Iterator[tuple[str, Span]]:
    seen = set()
    for node in parent.children:
        if node.key and node.key in seen:
            yield node.key, node
        seen.add(node.key)
        yield from _repeats(node)


def _list_changes(
    old: list[Any], new: list[Any], values: Sequence[Value]
) -> tuple[dict[int, Value], list[int], Sequence[Value]]:
    """Return which places change, which go and what is added, for `old` to read as `new`."""
    if len(old) == len(new):
        return {index: values[index] for index in range(len(old)) if old[index] != new[index]}, [], []
    gone: list[int] = []
    for index, item in enumerate(old):
        place = index - len(gone)
        if new[place : place + 1] != [item]:
            gone.append(index)
    return {}, gone, values[len(old) - len(gone) :]
