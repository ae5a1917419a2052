"""The places in one post that a link's fragment can name."""

import re
from functools import cached_property
from html import unescape

from rapidfuzz import fuzz, process

from webapp.checks.references import whole_html
from webapp.content import slugs
from webapp.content.portable import Origin

NAMED = re.compile(r"""\s(?:id|name)\s*+=\s*+["']?((?<=["'])[^"'<>]++|[^\s"'<>]++)""", re.I)
LIKENESS = 75  # Out of 100.

_CHOSEN = re.compile(r"\{(?::|/\*)?[^{}#\n]{0,80}#([^\s{}]+)[^{}\n]*\}")
_HEADING = re.compile(r"<(h[1-6]|dt)\b[^<>]*>(.{0,2000}?)</\1>", re.S | re.I)
_TAG = re.compile(r"<[^<>]*>")
# A browser or a script reads these, and no element needs to have them.
_NO_NAME = re.compile(r"$|top$|[!/?]|.*(?:=|:~:)", re.I)
# What themes and Markdown engines add to a page.
_ADDED = re.compile(
    r"(?:.*comment|disqus|dsq|respond|feedback|reply|toc|markdown-toc|table-?of-?contents|fn|footnote|user-content|__).*"
    r"|(?:more|content|main|header|heading|footer|section|subscribe|newsletter|search|share|references|l)?[-_\d]*",
    re.I,
)
# Shortcodes, includes, components and scripts can bring headings of their own.
_UNSEEN = re.compile(
    r"\{\{[<%]\s*+(?!/|(?:rel)?ref\b|figure\b|highlight\b|youtube\b)|\{\{-?\s*+(?![<%]|site\.(?:base)?url\b)"
    r"|\{%-?\s*+(?!end|(?:post_url|link|highlight|raw|comment)\b)|<[A-Z][a-z]|<script\b|^--8<--|^:::\s*\w+\.|!\[\[",
    re.M,
)


class Anchors:
    """Generators spell a heading's id in many ways, so a fragment finds it by its letters and digits alone."""

    def __init__(self, body: str, origin: Origin) -> None:
        self._body = body
        self._origin = origin

    @staticmethod
    def is_judged(name: str) -> bool:
        return not _NO_NAME.match(name)

    def has(self, name: str) -> bool:
        return not self._keys.isdisjoint(map(_letters, (name, re.sub(r"[-_]\d+$", "", name))))

    def lacks(self, name: str) -> bool:
        """Say whether the post's text alone shows that its page has no such place."""
        # Without headings only the theme can be meant. Other scripts are turned into Latin letters in many ways.
        is_spelt_alike = not name.isascii() or all(map(_is_latin, self._headings))
        is_whole = bool(self._headings) and not _UNSEEN.search(self._body)
        return is_whole and is_spelt_alike and not _ADDED.fullmatch(name) and not self.has(name)

    def nearest(self, name: str) -> str:
        """Return the anchor that is most like a name, or "" if none is much like it."""
        made = (slugs.github(heading) for heading in self._headings if "{" not in heading)
        found = process.extractOne(name.lower(), [*self._names, *made], scorer=fuzz.ratio, score_cutoff=LIKENESS)
        return found[0] if found and not re.search(r"[\s\"'()<>]", found[0]) else ""

    @cached_property
    def _headings(self) -> list[str]:
        html = whole_html(self._body, self._origin)
        return [unescape(_TAG.sub("", inside)).strip() for _, inside in _HEADING.findall(html)]

    @cached_property
    def _names(self) -> list[str]:
        return NAMED.findall(self._body) + _CHOSEN.findall(self._body)

    @cached_property
    def _keys(self) -> set[str]:
        spellings = list(self._names)
        for heading in self._headings:
            plain = heading.encode("ascii", "ignore").decode()
            spellings += [heading, plain, slugs.zola(heading), re.sub(r":\w+:", "", heading)]
            spellings += [heading.replace("&", "and"), heading.replace("&", "amp"), re.sub("^[^A-Za-z]+", "", plain)]
        return set(map(_letters, spellings))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, slugs.without_accents(name).lower()))


def _is_latin(text: str) -> bool:
    return _letters(text).isascii()
