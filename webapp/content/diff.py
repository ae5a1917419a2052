"""Differences as git shows them."""

from difflib import unified_diff

from webapp.content.merge import lines_of


def diff_lines(before: str, after: str, context: int = 2) -> list[str]:
    """The hunks between two texts: lines that start with `@@`, `-`, `+` or a space."""
    lines = list(unified_diff(lines_of(before), lines_of(after), n=context, lineterm=""))
    return [line.rstrip("\r\n") for line in lines[2:]]
