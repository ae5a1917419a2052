"""Find the positions of values in TOML or JSON that a real parser has already accepted."""

import re
from collections.abc import Callable

from webapp.content.front_matter.spans import Span
from webapp.content.front_matter.values import Key

# An unclosed string runs to the end, so that no text is searched twice.
STRING = (
    r'''"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:"{3,5}|\Z)|"(?:[^"\\\n]++|\\.?)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)|'[^'\n]*+'?"""
)
_SKIPPED = re.compile(r"(?:[\s,]++|#.*+)*+")
_SCALAR = re.compile(STRING + r"|[^\s,\]}#]++(?: \d\d:[^\s,\]}#]++)?")
KEY_PART = re.compile(rf"\s*+({STRING}|[\w-]++)\s*+(\.)?")


class Tokens:
    def __init__(self, text: str, unquote: Callable[[str], str]) -> None:
        self.text = text
        self.unquote = unquote
        self.position = 0

    def peek(self) -> str:
        """Return the next character that is no space, comma or comment."""
        self._take(_SKIPPED)
        return self.text[self.position : self.position + 1]

    def entry(self) -> tuple[Key, Span]:
        lead = self.position
        key, key_end = self.key()
        self.position += 1
        node = self.value()
        node.key = ".".join(key)
        node.lead = lead
        node.key_end = key_end
        return key, node

    def key(self) -> tuple[Key, int]:
        names = []
        while True:
            part = self._take(KEY_PART)
            names.append(self.unquote(part[1]) if part[1][0] in "'\"" else part[1])
            if not part[2]:
                return tuple(names), part.end(1)

    def value(self) -> Span:
        opener = self.peek()
        node = Span(opener if opener in "[{'\"" else "", self.position, self.position, lead=self.position)
        if opener in "[{":
            self.position += 1
            while self.peek() not in "]}":
                node.children.append(self.value() if opener == "[" else self.entry()[1])
            self.position += 1
        else:
            self._take(_SCALAR)
        node.end = self.position
        return node

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self.text, self.position)
        assert found, "the text was valid"
        self.position = found.end()
        return found
