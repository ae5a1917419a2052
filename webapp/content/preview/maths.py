"""Finding TeX in Markdown, and typesetting it as MathML, which browsers show without a script."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

from webapp.content.portable import markdown
from webapp.content.portable.prose import outside_code

MAX_LENGTH = 4000
MAX_GROUP_DEPTH = 40
TAGS = {"math", "mi", "mn", "mo", "ms", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle", "mpadded"}
TAGS |= {"mphantom", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts", "mprescripts"}
TAGS |= {"mtable", "mtr", "mtd", "semantics"}
ATTRIBUTES = {"display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "symmetric", "largeop", "form"}
ATTRIBUTES |= {"movablelimits", "lspace", "rspace", "minsize", "maxsize", "accent", "accentunder", "linethickness"}
ATTRIBUTES |= {"columnspan", "width"}
CLASSES = {"post-left", "post-right"}

_ANY_MARK = re.compile(r"\$[^$]{1,4000}+\$|\\[(\[]|\\begin\{")
_MATHS = outside_code(
    # Places where a dollar sign is no mark.
    r"(?P<skipped><(?P<raw>code|script|style)[\s>](?s:.*?)(?:</(?P=raw)>|\n\n|\Z)|<[a-zA-Z][\w-]*+\s[^<>]{0,2000}+>"
    r"|\]\([^\s()]*+|https?://[^\s<>]++|\\\$)"
    r"|(?P<environment>^\\begin\{(?P<name>(?:equation|align|gather|multline)\*?)\}[^`$]{1,4000}?\\end\{(?P=name)\})"
    r"|^\$\$\$\n(?P<fenced>[^`$]{1,4000}+)\$\$\$$"
    rf"|{markdown.INLINE_MATH.pattern}",
    starts_with="<]h\\$",
)
_MACROS = {"mbox": r"\text{#1}", "hbox": r"\text{#1}"}
_QUOTE_MARKS = re.compile(r"\n[ \t]*+>[ \t>]*+")
_STYLE = re.compile(r' style="(?:[^"]*?text-align: ?(left|right))?[^"]*"')


class Formula(NamedTuple):
    start: int
    end: int
    tex: str
    is_display: bool


def formulas_in(source: str) -> Iterator[Formula]:
    for found in _MATHS.finditer(source) if _ANY_MARK.search(source) else ():
        kind = found.lastgroup or ""
        if kind in ("code", "skipped") or not markdown.is_maths(found):
            continue
        start, end = found.span()
        before = source[max(0, start - 40) : start].rpartition("\n")[2]
        is_alone = not before.strip(" \t>") and not source[end : end + 40].partition("\n")[0].strip()
        if is_alone or "\n\n" not in found[0]:
            tex = _QUOTE_MARKS.sub("\n", found[kind]) if before.lstrip().startswith(">") else found[kind]
            yield Formula(
                start, end, tex, kind in ("brackets", "environment", "fenced") or (kind == "double" and is_alone)
            )


def typeset(tex: str, is_display: bool) -> str:
    """Return MathML, or the TeX as code if it cannot be read, as while it is half typed."""
    mathml = _mathml(tex, is_display) if len(tex) <= MAX_LENGTH else None
    return mathml or f'<code title="This formula cannot be typeset here.">{escape(tex)}</code>'


@lru_cache(maxsize=4096)
def _mathml(tex: str, is_display: bool) -> str | None:
    depth = 0
    for brace in re.findall("[{}]", tex):
        depth += 1 if brace == "{" else -1
        if depth > MAX_GROUP_DEPTH:
            return None
    converter = LatexToMathML(macros=_MACROS, allow_unreliable_rendering=True, fancy_error=False)
    # Where a site's Markdown gets at the TeX first, authors escape it.
    for spelling in (tex, re.sub(r"\\([\\_*])", r"\1", unescape(tex))):
        try:
            mathml = converter.convert_with_local_state(spelling, displaystyle=is_display)
        except LatexError:
            continue
        # The page's policy forbids inline styles. Only a column's alignment matters.
        return _STYLE.sub(lambda style: f' class="post-{style[1]}"' if style[1] else "", mathml)
    return None
