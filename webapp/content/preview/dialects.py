"""Rules of other Markdown parsers that comrak lacks, met by rewriting the source.

Cross-posts get the same from their parser's settings, in `portable.markdown`.
"""

import re
from collections.abc import Iterator

from webapp.content.portable import markdown
from webapp.content.portable.edits import Edit
from webapp.content.portable.prose import outside_code

_ITEM = re.compile(r"(?:[*+-]|\d{1,9}[.)]) {1,4}(?=\S)|(?P<note>\[\^[^\]\s]++\]:)")
_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}+")
_ADMONITION = outside_code(
    r'^(?P<margin> *+)(?:(?:!!!|\?\?\?\+?) ++(?P<kind>[\w-]++)[^"\n]*+|=== (?="))(?:"(?P<title>[^\n]*)")?[ \t]*+'
    r"(?P<inside>(?:(?:\n[ \t]*+(?=\n))*+\n(?P=margin)(?: {4}|\t)[^\n]*+)*+)$"
)
_MARKDOWN_INSIDE = outside_code(r"""^<\w++[^<>\n]*\smarkdown(?:=["']?(?:1|block|span)\b[^<>\n]*+)?>""")
_SPACED_TARGET = outside_code(rf"\]\((?P<target>{markdown.SPACED_FILE.pattern}|{markdown.SPACED_LIST.pattern})")
MAX_NESTED_ADMONITIONS = 5


def without_indented_code(source: str) -> str:
    """Return MDX, where an indent means nothing, with only the indents that lists need. Each line stays a line."""
    lines = []
    items = [(0, 0)]  # The margin of each open list item's content: as written, and as it will be.
    fence, shift = "", 0
    for line in source.split("\n"):
        words = line.lstrip(" \t")
        indent = len(line[: len(line) - len(words)].expandtabs(4))
        if fence:
            lines.append(" " * (indent - shift) + words if shift else line)
            if words.startswith(fence) and not words.strip(f"{fence[0]} \t"):
                fence = ""
            continue
        while words and indent < items[-1][0]:
            items.pop()
        margin = items[-1][1]
        lines.append(" " * margin + words)
        if item := _ITEM.match(words):
            width = 4 if item["note"] else item.end()
            items.append((indent + width, margin + width))
        if opened := _FENCE.match(words, item.end() if item else 0):
            fence, shift = opened[0], indent - margin
    return "\n".join(lines)


def with_quoted_admonitions(source: str, depth: int = 0) -> str:
    """Return Python-Markdown's `!!! note` blocks and tabs as quotes that open with `[!note]`. Each line stays one."""

    def quoted(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        margin = found["margin"]
        inside = re.sub(rf"(?m)^{margin}(?: {{4}}|\t)", "", found["inside"])
        block = f"[!{found['kind'] or 'tab'}] {found['title'] or ''}{with_quoted_admonitions(inside, depth + 1)}"
        return "\n".join(f"{margin}> {line}" for line in block.split("\n"))

    has_any = depth < MAX_NESTED_ADMONITIONS and any(mark in source for mark in ("!!! ", "???", '=== "'))
    return _ADMONITION.sub(quoted, source) if has_any else source


def markdown_in_html(source: str) -> Iterator[Edit]:
    """Yield a blank line after each tag that asks for its content to be read as Markdown."""
    for found in _MARKDOWN_INSIDE.finditer(source) if " markdown" in source else ():
        if not found["code"]:
            yield Edit(found.end(), found.end(), "\n\n")


def spaced_targets(source: str) -> Iterator[Edit]:
    """Yield angle brackets for each link's target that has a space in it."""
    for found in _SPACED_TARGET.finditer(source) if re.search(r"\]\([^\s()]++ ", source) else ():
        if " " in (found["target"] or ""):
            yield Edit(*found.span("target"), f"<{found['target']}>")
