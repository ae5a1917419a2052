"""Where each value sits in the front matter's text, and the cuts and insertions that all formats share."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from webapp.content.front_matter.values import Plain, Value


@dataclass(slots=True, eq=False)
class Span:
    """A value at `start:end`. As a member of its parent it begins at `lead`, where its key or dash is.

    `style` is the quote or bracket that opens it, or one of: nothing (a plain scalar), `|` or `>` (a block of text),
    `-` (a block list), `:` (keys on lines of their own), `*` (an alias).
    """

    style: str
    start: int
    end: int
    value: Any = None
    children: list["Span"] = field(default_factory=list)
    key: str = ""
    lead: int = 0
    key_end: int = 0

    @property
    def quote(self) -> str:
        return self.style if self.style[:1] in ("'", '"') else ""


class Splice(NamedTuple):
    start: int
    end: int
    text: str = ""


_COMMA = re.compile(r"(?:\s++|#.*+)*+,")
_LITERAL = re.compile(r"true|false|yes|no|on|off|[-+]?\.?\d[\w.:+-]*(?: [\d:.+-]+Z?)*", re.IGNORECASE)
_SPACES = re.compile(r"[ \t]*+")
_REST_OF_LINE = re.compile(r"[ \t]*+(,)?[ \t]*+(#[^\r\n]*+)?(?:\r?\n|\Z)")


def as_spelt(node: Span | None, value: object) -> Value:
    """Return a node's value for writing elsewhere, so that a number, a flag or a date stays one."""
    children = node.children if node else []
    if isinstance(value, dict):
        by_name = {child.key.lower(): child for child in children}
        spelt = {name: by_name.get(name.lower()) for name in value}
        return {child.key if child else name: as_spelt(child, value[name]) for name, child in spelt.items()}
    if isinstance(value, list):
        return [as_spelt(children[at] if at < len(children) else None, item) for at, item in enumerate(value)]
    if value is None:
        return None
    return Plain(str(value)) if node and not node.style and _LITERAL.fullmatch(str(value)) else str(value)


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Return the text with these splices. Cuts may overlap, and insertions at one place keep their order."""
    parts = []
    position = 0
    for splice in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[position : splice.start], splice.text]
        position = max(position, splice.end)
    return "".join(parts) + text[position:]


def space_before(text: str, position: int, spaces: str = " \t") -> int:
    while position and text[position - 1] in spaces:
        position -= 1
    return position


def space_after(text: str, position: int) -> int:
    spaces = _SPACES.match(text, position)
    return spaces.end() if spaces else position


def indent_at(text: str, position: int) -> str:
    start = text.rfind("\n", 0, position) + 1
    return text[start : space_after(text, start)]


def next_line(text: str, position: int) -> int:
    return text.find("\n", position) + 1 or len(text)


def cut_lines(text: str, start: int, end: int) -> Splice:
    """Cut something that has its lines to itself. A comment after it stays."""
    rest = _REST_OF_LINE.match(text, end)
    if rest and rest[2]:
        return Splice(start, rest.start(2))
    return Splice(space_before(text, start), next_line(text, end))


def cut_members(text: str, members: Sequence[Span], gone: Collection[Span]) -> list[Splice]:
    """Cut members from between brackets, each with one comma."""
    if not gone:
        return []
    last_kept = next((member for member in reversed(members) if member not in gone), None)
    cuts = []
    for index, member in enumerate(members):
        if member not in gone:
            continue
        comma = _COMMA.match(text, member.end)
        if comma:
            cuts.append(Splice(comma.end() - 1, comma.end()))
        end = comma.end() if comma and comma[0].strip(" \t") == "," else member.end
        if _has_own_lines(text, member):
            cuts.append(cut_lines(text, member.lead, member.end))
        elif (last_kept and member.lead > last_kept.lead) or _REST_OF_LINE.match(text, end):
            after_comment = not index or "#" in text[members[index - 1].end : member.lead]
            cuts.append(Splice(space_before(text, member.lead, "" if after_comment else " \t\r\n"), end))
        else:
            cuts.append(Splice(member.lead, space_after(text, end)))
    # A list that had no comma at its end gains none.
    if last_kept and not _COMMA.match(text, members[-1].end) and (comma := _COMMA.match(text, last_kept.end)):
        cuts.append(Splice(space_before(text, comma.end() - 1), comma.end()))
    return cuts


def add_members(text: str, parent: Span, members: Sequence[str], newline: str) -> list[Splice]:
    """Add members before a closing bracket, spaced as the last one is."""
    if not parent.children:
        closer = parent.end - 1
        line = space_before(text, closer)
        if text[line - 1 : line] != "\n":
            return [Splice(closer, closer, ", ".join(members))]
        indent = text[line:closer] + "  "
        return [Splice(line, line, f",{newline}".join(indent + member for member in members) + newline)]
    last = parent.children[-1]
    if _has_own_lines(text, last):
        indent = indent_at(text, last.lead)
        line = next_line(text, last.end)
        lines = f",{newline}".join(indent + member for member in members)
        if _COMMA.match(text, last.end):
            return [Splice(line, line, f"{lines},{newline}")]
        return [Splice(last.end, last.end, ","), Splice(line, line, lines + newline)]
    gap = text[parent.children[-2].end : last.lead] if len(parent.children) > 1 else ""
    separator = gap if gap.strip() == "," else ", "
    return [Splice(last.end, last.end, "".join(separator + member for member in members))]


def _has_own_lines(text: str, member: Span) -> bool:
    return _starts_line(text, member) and bool(_REST_OF_LINE.match(text, member.end))


def _starts_line(text: str, member: Span) -> bool:
    start = space_before(text, member.lead)
    return text[start - 1 : start] == "\n"
