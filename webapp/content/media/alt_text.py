"""The places where a post shows an image without alt text, and filling them in."""

import html
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from webapp.content.media.mentions import Mention, header_end
from webapp.content.moving.links import places_in_code
from webapp.content.site import Site

REACH = 1000  # How far from an image's name its tag may start or end.

_EMPTY = re.compile(r"!\[([ \t]*)\]\(\s*<?(?:\{\{[^{}]*\}\}|\{\{[^{}]*|\{%[^{}]*)*$")
_DEFINED = re.compile(r"^[ \t]*\[([^\[\]\n]+)\]:\s*<?(?:\{\{[^{}]*\}\})*\Z", re.M)
_TAG = re.compile(
    r"""(?P<html><img)\b(?:"[^"]*"|'[^']*'|[^<>"'])*+>|(?P<hugo>\{\{[<%]\s*figure)\b(?:"[^"]*"|[^"}])*+\}\}""", re.I
)
_ALT = re.compile(r"""\s(?:alt|:alt)\b(?:\s*=\s*(?:(?P<empty>"\s*"|'\s*')|(?P<value>\S)))?""", re.I)
_QUOTED = re.compile(r"""(?<==)(?:"[^"]*[^"\s][^"]*"|'[^']*[^'\s][^']*')""")


class Syntax(Enum):
    MARKDOWN = auto()
    HTML = auto()
    SHORTCODE = auto()


class Gap(NamedTuple):
    """`text[start:end]` makes way for the alt text."""

    start: int
    end: int
    image: str
    syntax: Syntax

    def filled(self, words: str) -> str:
        """Return the words spelt so that they stay words: nothing in them is taken for markup or a template."""
        name = " alt" if self.start == self.end else "alt"
        if self.syntax is Syntax.SHORTCODE:
            return '{}="{}"'.format(name, words.replace("\\", "/").replace('"', '\\"'))
        if self.syntax is Syntax.HTML:
            words = '{}="{}"'.format(name, html.escape(words).replace("&#x27;", "'"))
        else:
            words = re.sub(r"[\\\[\]*_`<|]|&(?=#?\w+;)", lambda sign: "\\" + sign[0], words)
        return words.replace("{", "&#123;").replace("}", "&#125;")


def gaps_in(site: Site, path: str, text: str, mentions: Sequence[Mention]) -> list[Gap]:
    """Return the gaps in a post's body, in order, but for those in code."""
    body = header_end(text)
    shown = (mention for mention in mentions if mention.path and mention.start >= body)
    gaps = {gap.start: gap for mention in shown for gap in _gaps_of(text, mention)}
    in_code = places_in_code(site, path, text, list(gaps)) if gaps else set()
    return [gaps[start] for start in sorted(gaps.keys() - in_code)]


def _gaps_of(text: str, mention: Mention) -> Iterator[Gap]:
    first = max(0, mention.lead - REACH)
    if found := _EMPTY.search(text, first, mention.lead):
        yield Gap(*found.span(1), mention.path, Syntax.MARKDOWN)
    elif found := _DEFINED.search(text, first, mention.lead):
        for use in re.finditer(rf"!\[([ \t]*)\] ?\[{re.escape(found[1])}\]", text, re.I):
            yield Gap(*use.span(1), mention.path, Syntax.MARKDOWN)
    for tag in _TAG.finditer(text, first, mention.end + REACH):
        if not tag.start() < mention.start < tag.end():
            continue
        syntax, opened = (Syntax.HTML, tag.end("html")) if tag["html"] else (Syntax.SHORTCODE, tag.end("hugo"))
        if syntax is Syntax.SHORTCODE and "src=" not in tag[0]:
            continue  # Hugo refuses a named parameter among positional ones.
        alt = _ALT.search(_QUOTED.sub(lambda value: "x" * len(value[0]), tag[0]))
        if not alt:
            yield Gap(opened, opened, mention.path, syntax)
        elif not alt["value"]:
            yield Gap(tag.start() + alt.start() + 1, tag.start() + alt.end(), mention.path, syntax)
