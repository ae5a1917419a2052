"""A post's source as HTML that is not sanitised, with its tags read as they are for a cross-post."""

import re
from collections.abc import Iterator
from html import escape

from webapp.content.markup import Markup
from webapp.content.portable import kramdown
from webapp.content.portable.edits import Edit
from webapp.content.portable.hidden import HiddenPart, Why, liquid_comments
from webapp.content.portable.origin import Origin
from webapp.content.portable.prose import outside_code
from webapp.content.portable.reading import normalised
from webapp.content.portable.stash import BLOCK_LINE, PREFIX, STAND_IN, Stash
from webapp.content.portable.templates import Expansion
from webapp.content.portable.tree import Conversion
from webapp.content.preview import dialects, maths
from webapp.content.preview.traced import Traced
from webapp.content.quick_html import to_html

_CODE = re.compile(
    r"<!--.*?(?:-->|\Z)|(?P<code><(pre|script|style)[\s>].*?(?:</\2>|\Z)|<code[\s>].*?(?:</code>|</p>|\Z))", re.S | re.I
)
_STAND_IN_LINE = re.compile(rf"^[ \t>]*+(?:(?:[*+-]|\d++\.) ++)?(?P<stand_ins>{BLOCK_LINE.pattern})$", re.M)
_COMMENTED = re.compile(rf"<!--({BLOCK_LINE.pattern})-->")
_LINE_MARK = re.compile(rf' data-{PREFIX}=(?:"|&quot;)\d+(?:"|&quot;)')
_HTML_BLOCK = outside_code(r"^<(?:div|p|h[1-6]|figure|table|ul|ol|dl|blockquote|details|iframe|video|hr)(?=[\s>])", "<")
_ID = re.compile(r"[{:\s]#([\w:.-]+)")
_FIRST_TAG = re.compile(r"\A<[\w-]++")
# The attribute that has the line of an element which the parser did not make.
LINE = f"data-{PREFIX}"


def read(body: str, origin: Origin, *, with_lines: bool) -> tuple[str, Traced]:
    """Return the HTML, and the text whose lines its elements name in `data-sourcepos` or `LINE`."""
    source = Traced(normalised(body))
    is_markdown = origin.markup is not Markup.HTML
    if origin.generator == "jekyll" and origin.runs_templates:
        source.edit(liquid_comments(source.text))
    if is_markdown and origin.generator in ("mkdocs", "pelican", "plain"):
        source.text = dialects.with_quoted_admonitions(source.text)
    expansion = _Shown(source.text, Conversion(origin))
    source.edit(expansion.edits())
    stash = expansion.stash
    if is_markdown:
        _rewrite_for_parser(source, stash, origin)
    if with_lines:
        source.edit(_line_marks(source.text))
    html = to_html(source.text, origin, with_lines=with_lines)
    if PREFIX in html:
        html = _CODE.sub(lambda found: _as_written(found[0], stash) if found["code"] else found[0], html)
        html = stash.restore(_COMMENTED.sub(r"\1", html))
    return html, source


class _Shown(Expansion):
    """Finds code with the quick parser, and leaves out only what no reader of the site sees."""

    def edits(self) -> Iterator[Edit]:
        self.run()
        return map(Edit, self.starts, [*self.starts[1:], len(self.source)], self.pieces)

    def code_in(self, source: str) -> Iterator[str]:
        yield from (formula.tex for formula in maths.formulas_in(source))
        if self.origin.is_mdx:  # Its tags do not keep the Markdown within them from being read.
            source = dialects.without_indented_code(source).replace("<", "(")
        yield from (found["code"] or "" for found in _CODE.finditer(to_html(source, self.origin)))

    def hidden_at(self, start: int) -> HiddenPart | None:
        part = super().hidden_at(start)
        return None if part and part.name and part.why is not Why.UNSHOWN_TAG else part

    def in_place_of_attributes(self, attributes: str) -> str:
        chosen = _ID.search(attributes)
        return self.stash.keep(f'<a id="{chosen[1]}" data-chosen></a>', attributes) if chosen else ""


def _rewrite_for_parser(source: Traced, stash: Stash, origin: Origin) -> None:
    if origin.is_mdx:
        source.text = dialects.without_indented_code(source.text)
    source.edit(_maths(source.text, stash))
    source.edit(dialects.markdown_in_html(source.text))
    if origin.generator in ("jekyll", "mkdocs", "pelican"):
        source.edit(dialects.spaced_targets(source.text))
    if origin.is_kramdown:
        source.edit(kramdown.headers(source.text))
    source.edit(_blocks(source.text, stash))


def _maths(source: str, stash: Stash) -> Iterator[Edit]:
    for start, end, tex, is_display in maths.formulas_in(source):
        html = f'<x-math class="{"display" if is_display else ""}">{escape(tex)}</x-math>'
        yield Edit(start, end, stash.keep(html, source[start:end], block=is_display))


def _blocks(source: str, stash: Stash) -> Iterator[Edit]:
    """Yield a comment for each line of stand-ins for blocks: it is the one block of HTML that ends with its line."""
    line, position = 1, 0
    for found in _STAND_IN_LINE.finditer(source) if PREFIX in source else ():
        line += source.count("\n", position, found.start())
        position = found.start()
        html = _FIRST_TAG.sub(rf'\g<0> {LINE}="{line}"', stash.restore(found["stand_ins"]))
        stand_in = stash.keep(html, stash.sources(found["stand_ins"]), block=True)
        yield Edit(*found.span("stand_ins"), f"<!--{stand_in}-->")


def _line_marks(source: str) -> Iterator[Edit]:
    """Yield its line for each block of HTML, to which the parser gives none."""
    line, position = 1, 0
    for found in _HTML_BLOCK.finditer(source) if source.startswith("<") or "\n<" in source else ():
        line += source.count("\n", position, found.start())
        position = found.start()
        if not found["code"]:
            yield Edit(found.end(), found.end(), f' {LINE}="{line}"')


def _as_written(code: str, stash: Stash) -> str:
    """Return code without what was put in it before the parser could say that it is code."""
    if PREFIX not in code:
        return code
    code = re.sub(rf"(?:<|&lt;)!--({BLOCK_LINE.pattern})--(?:>|&gt;)", r"\1", _LINE_MARK.sub("", code))
    return STAND_IN.sub(lambda stand_in: escape(stash.sources(stand_in[0])), code)
