"""Tell which part of a post a stretch of its text is in."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import StrEnum
from functools import cached_property
from itertools import accumulate

from webapp.content.markup import Markup, markup_of
from webapp.content.site import Reading, Site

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
_MAY_HAVE_BLOCK = ("```", "~~~", "    ", "\t")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n|[\r\n])|[^\r\n]++")
_BLOCK = re.compile(r'<pre data-sourcepos="(\d+):\d+-(\d+):(\d+)"')
_FENCE = re.compile(r"[ \t>*+\-\d.)]*+(?:```|~~~)")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}+>|\{\{[^{}]{0,2000}+\}\}|\{%[^{}]{0,2000}+\}|\{[:#][^{}\n]{0,200}+\}")
_BARE_URL = re.compile(r"""https?://[^\s<>()\[\]{}"'`|]+(?<![.,;:!*_~])""")
_SUFFIX = re.compile(r"""(?:[?#][^\s<>()\[\]"'`]*(?<![.,;:!]))?""")


class Zones:
    """The parts of one file's body. Each kind is looked for only when an answer depends on it."""

    def __init__(self, site: Site, path: str, text: str, body_start: int, read: Callable[[], Reading]) -> None:
        self.site = site
        self.path = path
        self.text = text
        self.body_start = body_start
        self._read = read

    def outside(self, wanted: Collection[Zone], start: int, end: int) -> Zone | None:
        """Return a zone that is not wanted and that a stretch of the body reaches into, if there is one."""
        if Zone.CODE in wanted and BODY.issubset(wanted):
            return None
        rest = [(start, max(end, start + 1))]
        for zone in (Zone.CODE,) if BODY.issubset(wanted) else (Zone.CODE, Zone.LINKS, Zone.MARKUP):
            left = [part for span in rest for part in self._spans(zone).cut_from(*span)]
            if left != rest and zone not in wanted:
                return zone
            rest = left
        return Zone.PROSE if rest and Zone.PROSE not in wanted else None

    def _spans(self, zone: Zone) -> "_Spans":
        return self._code if zone is Zone.CODE else self._links if zone is Zone.LINKS else self._tags

    @cached_property
    def _code(self) -> "_Spans":
        markup = markup_of(self.path) or Markup.MARKDOWN
        body = self.text[self.body_start :]
        is_mdx = markup is Markup.MDX or self.site.generator == "docusaurus"
        spans = list(_blocks(body, fenced_only=is_mdx)) if markup.is_markdown else []
        if markup in _OTHER_CODE or any(sign in body for sign in "`<{$"):
            spans += _other_code(
                _blanked(body, spans), _MARKDOWN if markup.is_markdown else _OTHER_CODE.get(markup, "")
            )
        return _Spans((self.body_start + start, self.body_start + end) for start, end in spans)

    @cached_property
    def _links(self) -> "_Spans":
        from webapp.content.moving.links import link_candidates  # It is slow to import.
        from webapp.content.portable.origin import Origin

        text, reading = self.text, self._read()
        origin = Origin.of(self.site, self.path, reading.url or "", reading)
        spans = [(link.start, _end_of_url(text, link.end)) for link in link_candidates(text, self.body_start, origin)]
        if not origin.markup.is_markdown:
            spans += [found.span() for found in _BARE_URL.finditer(text, self.body_start)]
        return _Spans([*spans, *(found.span(1) for found in re.finditer(r"\]\((#[^\s()]++)", text))])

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


def _other_code(body: str, own: str) -> Iterator[Span]:
    """Yield the code that is in no block. `own` is the start of a pattern, with the markup's own forms."""
    for found in re.finditer(own + _ELEMENTS, body, re.MULTILINE | re.IGNORECASE):
        parts = found.groupdict()
        if name := next((name for name in _PLACES if parts.get(name)), None):
            yield found.span(name)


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
