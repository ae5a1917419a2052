"""Write YAML in the manner of the front matter around it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import yaml
from frontmatter.default_handlers import YAMLHandler

from webapp.content.front_matter.spans import Span, Splice, cut_lines, indent_at, next_line, space_after, space_before
from webapp.content.front_matter.syntax import UNPRINTABLE, Syntax, double_quoted
from webapp.content.front_matter.values import Key, Value, as_text, literal, nested
from webapp.content.front_matter.yaml_reader import YamlReader
from webapp.content.front_matter.yaml_shortcut import read_quickly

# What js-yaml, Psych or Hugo take for something other than text, even where PyYAML does not.
_NOT_TEXT = re.compile(
    r"y|n|yes|no|on|off|true|false|null|[-+]?\.(inf|nan)|[-+]?0[box][\da-f_,]++"
    r"|[-+]?\.?\d[\d_.,:]*+(e[-+]?\d++)?|\d{4}-\d\d?-\d\d?([t ]++\d.*)?",
    re.IGNORECASE,
)
_INDICATORS = tuple("-?:,[]{}#&*!|>'\"%@`")
_RISKY_IN_LIST = re.compile(r"""[,\[\]{}:?'"]""")


class YamlSyntax(Syntax):
    def read(self) -> dict[str, Any]:
        data: dict[str, Any] = read_quickly(self.text, self.fold_case) or as_text(self.root.value, self.fold_case)
        return data

    def parse(self) -> Span:
        return YamlReader(self.text, self.tabs_indent).root()

    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        if not isinstance(value, str):
            return "null" if value is None else literal(value)
        has_manner = like and isinstance(like.value, str)
        quote = like.quote if like and has_manner else self._habit(in_list)
        if not quote and _reads_as_text(value, in_list):
            return value
        if (quote or self._usual_quote) == "'" and not UNPRINTABLE.search(value):
            return "'" + value.replace("'", "''") + "'"
        return double_quoted(value)

    def entry(self, name: str, value: Value, like: Span | None) -> str:
        return f"{_key(name)}: {self.inline(value, None)}"

    def may_be_bare(self, name: str) -> bool:
        return _key(name) == name

    def insert(self, parent: Span, path: Key, rest: Key, value: Value) -> list[Splice]:
        if parent.style == "{":
            return super().insert(parent, path, rest, value)
        indent = indent_at(self.text, parent.children[0].lead) if parent.children else ""
        position = self._line_after(parent) if path else len(self.text)
        return [Splice(position, position, self._entry_lines(rest[0], nested(rest[1:], value), indent))]

    def replace(self, node: Span, parent: Span, value: Value) -> list[Splice]:
        if node.style in ("|", ">") and (splice := self._within_block(node, value)):
            return [splice]
        in_block = parent.style == ":"
        lines = self._block(value, indent_at(self.text, node.lead)) if in_block and node.style != "[" else ""
        if lines:
            end = next_line(self.text, node.end)
            return [Splice(self._after_colon(node), node.end), Splice(end, end, lines)]
        spelling = self.inline(value, node, in_list=not in_block)
        if in_block and (node.style in ("-", ":") or node.start == node.end):
            return [Splice(self._after_colon(node), node.end, f" {spelling}")]
        if node.start == node.end:
            return [Splice(node.start, node.end, f" {spelling}")]
        return [Splice(node.start, node.end, _wrapped_like(self.text[node.start : node.end], spelling))]

    def append(self, parent: Span, values: Sequence[Value]) -> list[Splice]:
        if parent.style == "[":
            return super().append(parent, values)
        last = parent.children[-1]
        position = self._line_after(parent)
        gap = self.text[last.lead + 1 : space_after(self.text, last.lead + 1)] or " "
        dash = f"{indent_at(self.text, last.lead)}-{gap}"
        return [Splice(position, position, "".join(dash + self.inline(item, last) + self.newline for item in values))]

    def cut(self, parent: Span, gone: Collection[Span]) -> list[Splice]:
        if parent.style in ("[", "{"):
            return super().cut(parent, gone)
        cuts = [cut_lines(self.text, node.lead, node.end) for node in gone]
        if parent.style == "-" and len(gone) == len(parent.children):
            # With nothing after it the key would be null, which a schema that wants a list refuses.
            colon = self._after_colon(parent)
            cuts.append(Splice(colon, colon, " []"))
        return cuts

    def _entry_lines(self, name: str, value: Value, indent: str) -> str:
        if lines := self._block(value, indent):
            return f"{indent}{_key(name)}:{self.newline}{lines}"
        spelling = "" if value is None else " " + self.inline(value, None, in_list=False)
        return f"{indent}{_key(name)}:{spelling}{self.newline}"

    def _block(self, value: Value, indent: str) -> str:
        """Return the lines that go beneath a key, or nothing for a value that belongs beside it."""
        if isinstance(value, dict):
            step = self._step(":") or "  "
            return "".join(self._entry_lines(name, item, indent + step) for name, item in value.items())
        if isinstance(value, list | tuple) and (dash_step := self._step("-")) is not None:
            return "".join(f"{indent}{dash_step}- {self.inline(item, None)}{self.newline}" for item in value)
        return ""

    def _step(self, style: str) -> str | None:
        """Return how far this front matter indents a block of this style, if it has one."""
        for node in self.root.children:
            if node.style == style:
                return indent_at(self.text, node.children[0].lead).removeprefix(indent_at(self.text, node.lead))
        return None

    def _within_block(self, node: Span, value: Value) -> Splice | None:
        """Replace the text within a `|` or `>` block, or return None if the block cannot hold it as it is."""
        first = next_line(self.text, node.start)
        if not isinstance(value, str) or first >= node.end or value.endswith("\n") != node.value.endswith("\n"):
            return None
        lines = value.removesuffix("\n").split("\n")
        if not lines[0] or not lines[-1] or any(line != line.strip() or UNPRINTABLE.search(line) for line in lines):
            return None
        would_be_folded = node.style == ">" and len(lines) > 1
        has_other_margins = node.value != node.value.strip() + value[len(value.rstrip()) :]
        if would_be_folded or has_other_margins:
            return None
        start = space_after(self.text, first)
        spelling = self.newline.join([lines[0], *(line and self.text[first:start] + line for line in lines[1:])])
        if node.style == ">":
            spelling = _wrapped_like(self.text[start : node.end], spelling)
        return Splice(start, node.end, spelling)

    def _after_colon(self, node: Span) -> int:
        return self.text.find(":", node.key_end) + 1

    def _line_after(self, node: Span) -> int:
        return next_line(self.text, space_before(self.text, node.end, "\r\n"))

    def _habit(self, in_list: bool) -> str:
        """Return the quote that most text in this front matter has without needing one."""
        free = [node for node in self._scalars(self.root) if _reads_as_text(node.value, in_list)]
        return _commonest([node.quote for node in free], "")

    @cached_property
    def _usual_quote(self) -> str:
        return _commonest([node.quote for node in self._scalars(self.root) if node.quote], '"')

    def _scalars(self, parent: Span) -> Iterator[Span]:
        """Yield enough of the header's text values to show its manner."""
        for node in parent.children[:20]:
            if isinstance(node.value, str):
                yield node
            yield from (child for child in node.children[:5] if isinstance(child.value, str))


@lru_cache(maxsize=256)  # A bulk change asks the same about every post.
def _reads_as_text(text: str, in_list: bool) -> bool:
    if text != text.strip() or text.startswith(_INDICATORS) or UNPRINTABLE.search(text) or _NOT_TEXT.fullmatch(text):
        return False
    if in_list and _RISKY_IN_LIST.search(text):
        return False
    try:
        return bool(YAMLHandler().load(f"key: {text}") == {"key": text})
    except (yaml.YAMLError, ValueError):
        return False


def _key(name: str) -> str:
    return name if _reads_as_text(name, in_list=True) else double_quoted(name)


def _commonest(quotes: list[str], default: str) -> str:
    return Counter(quotes).most_common(1)[0][0] if quotes else default


def _wrapped_like(old: str, new: str) -> str:
    """Return `new` with the line breaks of `old`, if it has as many words."""
    if "\n" not in old:
        return new
    gaps = [gap if "\n" in gap else " " for gap in re.findall(r"[ \t\r\n]+", old)]
    words = new.split(" ")
    if len(words) != len(gaps) + 1 or not all(words) or any(gap.count("\n") > 1 for gap in gaps):
        return new
    return "".join(word + gap for word, gap in zip(words, [*gaps, ""], strict=True))
