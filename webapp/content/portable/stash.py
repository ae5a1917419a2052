"""Stand-ins: plain words that hold the place of finished HTML while the Markdown around them is parsed."""

import re
import secrets
from html import escape

# Letters and digits pass through every part of Markdown unchanged, and no post can guess these.
PREFIX = f"x{secrets.token_hex(6)}"
STAND_IN = re.compile(rf"{PREFIX}[bi](\d+)x")
BLOCK_LINE = re.compile(rf"(?:{PREFIX}b\d+x[ \t]*)+")
TAG_OR_STAND_IN = re.compile(rf"<[a-zA-Z][^<>]*>|{STAND_IN.pattern}")
# Left in an attribute where a template tag had no known value.
UNKNOWN = f"{PREFIX}unknown"


class Stash:
    def __init__(self) -> None:
        self._kept: list[tuple[str, str]] = []

    def keep(self, html: str, source: str, *, block: bool = False) -> str:
        self._kept.append((html, source))
        return f"{PREFIX}{'b' if block else 'i'}{len(self._kept) - 1}x"

    def sources(self, code: str) -> str:
        return STAND_IN.sub(lambda match: self._kept[int(match[1])][1], code)

    def restore(self, html: str) -> str:
        return TAG_OR_STAND_IN.sub(self._restore_one, html) if self._kept else html

    def _restore_one(self, match: re.Match[str]) -> str:
        return self._kept[int(match[1])][0] if match[1] else STAND_IN.sub(self._in_attribute, match[0])

    def _in_attribute(self, match: re.Match[str]) -> str:
        html = self._kept[int(match[1])][0]
        return UNKNOWN if "<" in html else html


def missing(what: str, name: str = "") -> str:
    """Return the mark for what only the site can show. A warning tells `what` it is, and a preview its `name`."""
    return f'<x-missing title="{escape(what)}" data-name="{escape(name)}"></x-missing>'
