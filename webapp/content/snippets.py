"""Showing where a search's words are."""

import html
import re
from collections import defaultdict
from functools import cache

from markupsafe import Markup

from webapp.content.words import UNSPACED, fold

BEFORE, AFTER = 50, 150
MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|\]\([^()]{0,300}(?:\)|$)|[*`\[\]]+|^[#>]+", re.MULTILINE)


class Highlighter:
    def __init__(self, phrases: list[list[str]]) -> None:
        self._phrases = [_phrase(words) for words in phrases] or ["(?!)"]
        self._pattern = re.compile(f"({'|'.join(self._phrases)})", re.IGNORECASE)
        self._first_words = [words[0] if not UNSPACED.match(words[0]) else "".join(words) for words in phrases]

    def finds_all(self, text: str) -> bool:
        return all(re.search(phrase, text, re.IGNORECASE) for phrase in self._phrases)

    def finds_any(self, text: str) -> bool:
        return bool(self._pattern.search(text))

    def mark(self, text: str) -> Markup:
        pieces = map(html.escape, self._pattern.split(text))
        return Markup("".join(f"<mark>{piece}</mark>" if place % 2 else piece for place, piece in enumerate(pieces)))

    def snippet(self, body: str) -> Markup:
        # A plain search finds the neighbourhood far sooner than the pattern would.
        lowered = body.lower()
        near = min((place for word in self._first_words if (place := lowered.find(word)) >= 0), default=0)
        found = self._pattern.search(body, max(0, near - 1))
        place = found.start() if found else 0
        start = max(0, place - BEFORE)
        if start:
            start = max(start, body.find(" ", start, place) + 1)  # Begin with a whole word.
        excerpt = " ".join(MARKUP.sub("", body[start : place + AFTER]).split())
        opening = "… " if start else ""
        ending = " …" if place + AFTER < len(body) else ""
        return self.mark(opening + excerpt + ending)


def _phrase(words: list[str]) -> str:
    spelt = r"[\W_]{0,9}".join(
        "".join(_spellings().get(letter, re.escape(letter)) for letter in word) for word in words
    )
    return spelt if UNSPACED.match(words[0]) else f"(?<![a-z0-9]){spelt}"


@cache
def _spellings() -> dict[str, str]:
    """Return for each plain letter, a pattern that also finds it with an accent."""
    accented: defaultdict[str, str] = defaultdict(str)
    for letter in map(chr, [*range(0xE0, 0x250), *range(0x1E00, 0x1F00)]):
        if letter.islower() and fold(letter) != letter:
            accented[fold(letter)] += letter
    return {plain: f"[{plain}{others}]" for plain, others in accented.items()}
