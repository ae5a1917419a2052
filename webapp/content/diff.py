"""Differences as git shows them."""

from difflib import unified_diff


def diff_lines(before: str, after: str, context: int = 2) -> list[str]:
    """The hunks between two texts: lines that start with `@@`, `-`, `+` or a space."""
    lines = list(unified_diff(before.split("\n"), after.split("\n"), n=context, lineterm=""))
    return [line.removesuffix("\r") for line in lines[2:]]
