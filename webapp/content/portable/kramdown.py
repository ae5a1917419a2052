"""Kramdown's tables, which need no header row. Other parsers are given an empty one, which is then taken out."""

import re

from webapp.content.portable.prose import outside_code

_ROWS = outside_code(r"(?:\A|(?<=\A\n)|(?<=\n\n))(?P<rows>(?:\|[^\n]*+(?:\n|\Z))++)(?=[ \t]*+(?:\n|\Z)|\{:)")
_RULE = re.compile(r"^[ |:+]*+[-=][-=|:+ \t]*$", re.M)
_BAR = re.compile(r"(?<!\\)\|")
_EMPTY_HEADER = re.compile(r"<thead>\s*<tr>\s*(?:<th></th>\s*)+</tr>\s*</thead>")


def with_headers(source: str) -> str:
    return _ROWS.sub(_with_header, source) if source.startswith("|") or "\n|" in source else source


def without_empty_headers(html: str) -> str:
    return _EMPTY_HEADER.sub("", html)


def _with_header(found: re.Match[str]) -> str:
    rows = found["rows"]
    if not rows or _RULE.search(rows):
        return found[0]
    width = max(len(_BAR.findall(row.rstrip().removesuffix("|"))) for row in rows.splitlines())
    return f"|{' |' * width}\n|{'-|' * width}\n{rows}" if width else rows
