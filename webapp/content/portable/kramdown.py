"""Kramdown's tables, which need no header row. Other parsers are given an empty one, which is then taken out."""

import re
from collections.abc import Iterator

from webapp.content.portable.edits import Edit, edited
from webapp.content.portable.prose import outside_code

_ROWS = outside_code(r"(?:\A|(?<=\A\n)|(?<=\n\n))(?P<rows>(?:\|[^\n]*+(?:\n|\Z))++)(?=[ \t]*+(?:\n|\Z)|\{:)")
_RULE = re.compile(r"^[ |:+]*+[-=][-=|:+ \t]*$", re.M)
_BAR = re.compile(r"(?<!\\)\|")
_EMPTY_HEADER = re.compile(r"<thead>\s*<tr>\s*(?:<th></th>\s*)+</tr>\s*</thead>")


def with_headers(source: str) -> str:
    return edited(source, headers(source))


def headers(source: str) -> Iterator[Edit]:
    """Yield the edits that put an empty header row before each table that has none."""
    for found in _ROWS.finditer(source) if source.startswith("|") or "\n|" in source else ():
        if (rows := found["rows"]) and not _RULE.search(rows) and (width := _width(rows)):
            yield Edit(found.start(), found.start(), f"|{' |' * width}\n|{'-|' * width}\n")


def without_empty_headers(html: str) -> str:
    return _EMPTY_HEADER.sub("", html)


def _width(rows: str) -> int:
    return max(len(_BAR.findall(row.rstrip().removesuffix("|"))) for row in rows.splitlines())
