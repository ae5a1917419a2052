"""Tell which part of a post a stretch of its text is in."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from functools import cache, cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from webapp.content.markup import Markup, markup_of
from webapp.content.site import Site

if TYPE_CHECKING:
    from webapp.content.portable.origin import Origin

Span = tuple[int, int]


class Zone(StrEnum):
    PROSE = "prose"
    LINKS = "links"  # Where a link or an image leads. A link's words are prose.
    MARKUP = "markup"  # HTML tags, shortcodes and template tags, but for the links in them.
    CODE = "code"  # With maths, scripts and styles.
    HEADER = "header"


BODY = frozenset({Zone.PROSE, Zone.LINKS, Zone.MARKUP})

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t>]*+\r?\n))"
_ELEMENTS = (
    r"<(?P<element>pre|script|style)(?=[\s>])[^<>]*+>(?P<inside>(?s:.*?))(?=</(?P=element)\b|\Z)"
    rf"|<code(?=[\s>])[^<>]*+>(?P<inline>{_IN_PARAGRAPH}*?)(?=</code\b|\n[ \t>]*+\r?\n|\Z)"
    r"|\{%-?\s*+(?P<tag>highlight|codeblock|code)\b[^{}]*+\}(?P<tagged>(?s:.*?))(?=\{%-?\s*+end(?P=tag)\b|\Z)"
    r"|\{\{[<%]\s*+(?P<short>highlight|code)\b[^{}]*+\}\}"
    r"(?P<shortcoded>(?:(?!\{\{[<%]\s*+(?P=short)\b)(?s:.))*?)(?=\{\{[<%]\s*+/\s*+(?P=short)\b)"
)
_MARKDOWN = (
    r"\\[`$<\\]"
    rf"|(?P<span>(?P<ticks>`++){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))|`++"
    r"|(?P<maths>\$\$[^$`]{1,4000}+\$\$)|"
)
_PLACES = ("inside", "inline", "tagged", "shortcoded", "span", "maths", "block")
_OTHER_CODE = {
    Markup.ASCIIDOC: r"(?P<block>^(?P<fence>-{4,}+|\.{4,}+)\r?$(?s:.*?)(?:^(?P=fence)\r?$|\Z)|`[^`\n]++`)|",
    Markup.DJOT: r"(?P<block>^ *+(?P<fence>`{3,}+)[^`\n]*+$(?s:.*?)(?:^ *+(?P=fence)|\Z)|`++[^`\n]++`++)|",
    Markup.ORG: r"(?P<block>^ *+#\+begin_(?:src|example)(?s:.*?)(?:#\+end_\w++|\Z)|^ *+: .*+"
    r"|(?<!\w)(?P<sign>[~=])\S[^\n]{0,200}?(?P=sign)(?!\w))|",
    Markup.RST: r"(?P<block>^(?P<indent> *+)(?:\.\. (?:code|code-block|sourcecode|math)::.*+|(?!\.\. ).*::\r?$)"
    r"(?:\n(?:(?P=indent)[ \t].*+|[ \t]*+\r?$))*+|``[^`]{1,2000}+``)|",
    Markup.TEXTILE: rf"(?P<block>^(?:bc|pre)\.++ {_IN_PARAGRAPH}*+|(?<!\w)@[^@\n]++@(?!\w))|",
}
_OPENERS = "`<{$\\"
_OPENER = re.compile(f"[{re.escape(_OPENERS)}]")
_MAY_HAVE_BLOCK = ("```", "~~~", "    ", "\t")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n|[\r\n])|[^\r\n]++")
_BLOCK = re.compile(r'<pre data-sourcepos="(\d+):\d+-(\d+):(\d+)"')
_FENCE = re.compile(r"[ \t>*+\-\d.)]*+(?:```|~~~)")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}+>|\{\{[^{}]{0,2000}+\}\}|\{%[^{}]{0,2000}+\}|\{[:#][^{}\n]{0,200}+\}")
_BARE_URL = re.compile(r"""https?://[^\s<>()\[\]{}"'`|]+(?<![.,;:!*_~])""")
_ANCHOR = re.compile(r"\]\((#[^\s()]++)")
_SUFFIX = re.compile(r"""(?:[?#][^\s<>()\[\]"'`]*(?<![.,;:!]))?""")


class Zones:
    """The parts of one file's body. Each kind is looked for only when an answer depends on it."""

    def __init__(self, site: Site, path: str, text: str, body_start: int) -> None:
        self.site = site
        self.path = path
        self.text = text
        self.body_start = body_start
        self._links: dict[Span, _Spans] = {}

    def outside(self, wanted: Collection[Zone], start: int, end: int) -> Zone | None:
        """Return a zone that is not wanted and that a stretch of the body reaches into, if there is one."""
        if Zone.CODE in wanted and BODY.issubset(wanted):
            return None
        rest = [(start, max(end, start + 1))]
        for zone in (Zone.CODE,) if BODY.issubset(wanted) else (Zone.CODE, Zone.LINKS, Zone.MARKUP):
            left = [part for span in rest for part in self._spans(zone, start, end).cut_from(*span)]
            if left != rest and zone not in wanted:
                return zone
            rest = left
            if not rest:
                return None
        return Zone.PROSE if Zone.PROSE not in wanted else None

    def _spans(self, zone: Zone, start: int, end: int) -> "_Spans":
        if zone is Zone.LINKS:
            return self._links_around(start, end)
        return self._code if zone is Zone.CODE else self._tags

    @cached_property
    def _code(self) -> "_Spans":
        markup = markup_of(self.path) or Markup.MARKDOWN
        start = self.body_start if markup in _OTHER_CODE else _past_plain_paragraphs(self.text, self.body_start)
        body = self.text[start:]
        is_mdx = markup is Markup.MDX or self.site.generator == "docusaurus"
        spans = list(_blocks(body, fenced_only=is_mdx)) if markup.is_markdown else []
        spans += _other_code(_blanked(body, spans), markup)
        return _Spans((start + first, start + last) for first, last in spans)

    def _links_around(self, start: int, end: int) -> "_Spans":
        """Return the links in the paragraphs that a stretch is in. Looking through all of them takes much longer."""
        from webapp.content.moving.links import link_candidates  # It is slow to import.

        text, gap = self.text, "\r\n\r\n" if "\r\n" in self.text else "\n\n"
        first = max(text.rfind(gap, self.body_start, start), self.body_start)
        last = after if (after := text.find(gap, end)) >= 0 else len(text)
        if (first, last) not in self._links:
            part = text[first:last] + "\n"
            spans = [(link.start, _end_of_url(part, link.end)) for link in link_candidates(part, 0, self._origin)]
            spans += [found.span(1) for found in _ANCHOR.finditer(part)]
            if not self._origin.markup.is_markdown:
                spans += [found.span() for found in _BARE_URL.finditer(part)]
            self._links[first, last] = _Spans((first + begin, first + stop) for begin, stop in spans)
        return self._links[first, last]

    @cached_property
    def _origin(self) -> "Origin":
        from webapp.content.portable.origin import Origin

        # Whether a link's tag is run, which its front matter may say, does not make it less of a link.
        return Origin("", "", self.path, self.site.generator, is_vault=self.site.is_vault)

    @cached_property
    def _tags(self) -> "_Spans":
        return _Spans(found.span() for found in _TAG.finditer(self.text, self.body_start))


class _Spans:
    """Stretches of a text, in order and apart."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        for start, end in sorted(spans):
            if self.ends and start <= self.ends[-1]:
                self.ends[-1] = max(self.ends[-1], end)
            elif start < end:
                self.starts.append(start)
                self.ends.append(end)

    def cut_from(self, start: int, end: int) -> Iterator[Span]:
        """Yield what is left of a stretch without these."""
        number = bisect_right(self.ends, start)
        while number < len(self.starts) and self.starts[number] < end:
            if self.starts[number] > start:
                yield start, self.starts[number]
            start = self.ends[number]
            number += 1
        if start < end:
            yield start, end


def _blocks(body: str, fenced_only: bool) -> Iterator[Span]:
    """Yield the blocks of code. Only a parser can tell one from a list's indented paragraph."""
    if not any(sign in body for sign in _MAY_HAVE_BLOCK):
        return
    import comrak

    extensions, options = comrak.ExtensionOptions(), comrak.RenderOptions()
    extensions.footnotes = extensions.description_lists = options.sourcepos = True
    # MDX has no blocks of HTML, which would hide a fence.
    source = body.replace("<", "x") if fenced_only else body
    places = _BLOCK.findall(comrak.render_markdown(source, extension_options=extensions, render_options=options))
    if not places:
        return
    starts = [0, *accumulate(map(len, _LINE.findall(body)))]
    for first, last, column in places:
        start = starts[min(int(first), len(starts)) - 1]
        if not fenced_only or _FENCE.match(body, start):
            yield start, starts[min(int(last) - (column == "0"), len(starts) - 1)]


def _past_plain_paragraphs(text: str, start: int) -> int:
    """Return a place before any code at which no list or quotation is open, so that parsing can start there."""
    signs = (text.find(sign, start) for sign in (*_OPENERS, "~", "\t", "    "))
    at = min((sign for sign in signs if sign >= 0), default=len(text))
    while (at := text.rfind("\n\n", start, at)) >= 0:
        if text[at + 2 : at + 3].isalpha():
            return at + 2
    return start


def _other_code(body: str, markup: Markup) -> Iterator[Span]:
    """Yield the code that is in none of Markdown's blocks."""
    pattern = _code_pattern(markup)
    for found in pattern.finditer(body) if markup in _OTHER_CODE else _from_openers(pattern, body):
        parts = found.groupdict()
        if name := next((name for name in _PLACES if parts.get(name)), None):
            yield found.span(name)


@cache
def _code_pattern(markup: Markup) -> re.Pattern[str]:
    own = _MARKDOWN if markup.is_markdown else _OTHER_CODE.get(markup, "")
    return re.compile(own + _ELEMENTS, re.MULTILINE | re.IGNORECASE)


def _from_openers(pattern: re.Pattern[str], body: str) -> Iterator[re.Match[str]]:
    """Do as `finditer` does, several times as fast, by trying only where code can open."""
    at = 0
    while opener := _OPENER.search(body, at):
        at = opener.end()
        if found := pattern.match(body, opener.start()):
            at = found.end()
            yield found


def _blanked(body: str, spans: list[Span]) -> str:
    """Return the body with empty lines in place of these stretches, so that nothing in them opens or closes."""
    pieces, position = [], 0
    for start, end in sorted(spans):  # Footnotes are rendered last.
        start = max(start, position)
        pieces += [body[position:start], "\n" * (end - start)]
        position = max(end, position)
    return "".join([*pieces, body[position:]])


def _end_of_url(text: str, end: int) -> int:
    """Return where a link's query and fragment end."""
    suffix = _SUFFIX.match(text, end)
    return suffix.end() if suffix else end
