"""The Markdown parser, set up for each family of generators, with rules for maths and for stand-ins."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from html import escape
from types import SimpleNamespace

from markdown_it import MarkdownIt, helpers
from markdown_it.helpers.parse_link_destination import _Result as Destination
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from webapp.content.markup import Markup
from webapp.content.nesting import MAX_DEPTH
from webapp.content.portable.origin import Origin
from webapp.content.portable.spacing import CJK
from webapp.content.portable.stash import BLOCK_LINE

CODE = {"fence", "code_block", "code_inline", "math"}
MAX_FORMULA_LINES = 200
MAX_BRACKET_DEPTH = 10
# A lone $ pairs only as in Pandoc, and never before a word, so that prices and shell variables stay text.
INLINE_MATH = re.compile(
    r"\$\$(?P<double>[^$`]{1,4000})\$\$"
    r"|(?<![a-zA-Z0-9$])\$(?P<single>[^\s$`](?:[^$`\n]{0,300}[^\s$`\\(\[\"'“/])?)\$(?![a-zA-Z0-9${(])"
    r"|\$ (?P<spaced>[^$`\n]{1,300}) \$"
    r"|\\\\?\((?P<parentheses>(?:(?!\\[()])[^`]){1,1000}?)\\\\?\)"
    r"|\\\\?\[(?P<brackets>(?:(?!\\[\[\]])[^`]){1,2000}?)\\\\?\]"
)
# \(, \[ and a spaced $ are also plain text, so they count only around something that can only be TeX.
SURELY_TEX = re.compile(r"\\[a-zA-Z]{2}|\w\^[\w{]|_\{|^ ?[a-zA-Z] ?=")
CODE_TAG_OR_COMMENT = re.compile(
    r"<(?P<closing>/?)(?P<name>pre|code|script|style)(?=[\s>])|<!--.*?(?:-->|\Z)", re.I | re.S
)
MARKDOWN_INSIDE = re.compile(r"""\A\s*<\w+[^<>]*\smarkdown=["']?(?:1|block|span)\b[^<>]*>""")
SPACED_FILE = re.compile(r"""[^\s()<>"'](?:[^\n()<>"']|(?<! )'){0,300}?\.[a-zA-Z]\w{1,3}(?=\)| ["']|$)""", re.M)
SPACED_LIST = re.compile(r"""\{(?:tag|category|author)\}[^\n()<>"]{1,300}(?=\))""")  # In Pelican.


def to_html(source: str, origin: Origin, restore: Callable[[str], str]) -> str:
    """Return the Markdown as HTML. `restore` puts back the source of any stand-in that turns out to be in code."""
    parser = _parser(origin.is_mdx, origin.generator)
    env: EnvType = {}
    tokens = parser.parse(source, env)
    for token in _flatten(tokens):
        if token.type in CODE:
            token.content = restore(token.content)
        elif token.type in ("th_open", "td_open") and token.attrs:
            token.attrs = {"align": str(token.attrs["style"]).removeprefix("text-align:")}
        elif token.type == "html_block" and (opening := MARKDOWN_INSIDE.match(token.content)):
            token.content = opening[0] + parser.render(token.content[opening.end() :].replace(" markdown=", " m="))
    return str(parser.renderer.render(tokens, parser.options, env))


def inline_to_html(words: str, origin: Origin) -> str:
    """Return an argument of a tag, such as a caption, as HTML. Any HTML in it stays text."""
    return str(_parser(True, origin.generator).renderInline(words))


def code_in(source: str, origin: Origin) -> Iterator[str]:
    """Yield every piece of `source` that the parser takes for code or maths, <pre> and <code> included."""
    inside = ""  # The element of code that is open.
    is_html = origin.markup is Markup.HTML
    parser = _parser(origin.is_mdx, origin.generator)
    for token in _flatten([Token("html_block", "", 0, content=source)] if is_html else parser.parse(source)):
        if token.type in ("html_block", "html_inline"):
            start = 0
            for tag in CODE_TAG_OR_COMMENT.finditer(token.content):
                name = (tag["name"] or "").lower()
                if name and not inside and not tag["closing"]:
                    inside = name
                    start = tag.end()
                elif tag["closing"] and name == inside:
                    yield token.content[start : tag.start()]
                    inside = ""
            if inside:
                yield token.content[start:]
        elif token.type in CODE or (inside and token.type == "text"):
            yield token.content
        elif token.type == "paragraph_close" and inside == "code":
            inside = ""


def is_maths(found: re.Match[str]) -> bool:
    """Return whether a match of `INLINE_MATH` is maths, and not text that has the same marks."""
    kind = found.lastgroup or ""
    return kind not in ("parentheses", "brackets", "spaced") or bool(SURELY_TEX.search(found[kind]))


def _flatten(tokens: Sequence[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from _flatten(token.children or ())


@cache
def _parser(mdx: bool, generator: str) -> MarkdownIt:
    # Hexo shows a line end as a break. MDX has no indented code, and its tags are read before the parser runs.
    options = {"html": not mdx, "breaks": generator == "hexo", "maxNesting": MAX_DEPTH + 10}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False).use(gfm_autolink_plugin)
    if mdx:
        parser.disable("code")
    else:
        parser.use(deflist_plugin)
    if generator in ("mkdocs", "pelican", "plain"):
        parser.use(admon_plugin)
    if generator in ("jekyll", "mkdocs", "pelican"):
        parser.helpers = SimpleNamespace(**vars(helpers) | {"parseLinkDestination": _spaced_destination})  # type: ignore[assignment]
    interrupts: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("table", "stand_ins", _stand_ins, interrupts)
    parser.block.ruler.before("table", "formula", _formula, interrupts)
    parser.inline.ruler.before("escape", "math", _inline_math)
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.before("link", "deep_brackets", _deep_brackets)
    parser.add_render_rule("math", _render_math)
    parser.add_render_rule("footnote_ref", lambda _, tokens, i, *rest: f"<x-ref>{tokens[i].meta['id'] + 1}</x-ref>")
    parser.add_render_rule("footnote_block_open", lambda *_: '<ol class="x-notes">')
    parser.add_render_rule("footnote_block_close", lambda *_: "</ol>")
    parser.add_render_rule("footnote_anchor", lambda *_: "")
    # URLs are judged later, in one place for Markdown and HTML alike.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    return parser


def _spaced_destination(source: str, start: int, end: int) -> Destination:
    """Read a link's target as kramdown and Python-Markdown do, which allow spaces, as in ![](/img/Screen Shot.png)."""
    result = helpers.parseLinkDestination(source, start, end)
    has_space = result.ok and source.startswith(" ", result.pos)
    if has_space and (spaced := SPACED_FILE.match(source, start, end) or SPACED_LIST.match(source, start, end)):
        result.str = spaced[0]
        result.pos = spaced.end()
    return result


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _stand_ins(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read a line of nothing but stand-ins for block tags as a block, so that the Markdown after it is parsed."""
    line = _line(state, start)
    if state.is_code_block(start) or not BLOCK_LINE.fullmatch(line):
        return False
    if not silent:
        state.push("html_block", "", 0).content = line + "\n"
        state.line = start + 1
    return True


def _formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first = _line(state, start)
    if state.is_code_block(start) or not first.startswith("$$"):
        return False
    lines = []
    for number in range(start, min(end, start + MAX_FORMULA_LINES)):
        lines.append(first[2:] if number == start else _line(state, number))
        if "$$" in lines[-1] or "```" in lines[-1] or (not lines[-1] and first != "$$"):
            break
    tex, closed, rest = "\n".join(lines).partition("$$")
    if not closed or rest:
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content = tex
        token.info = "display"
        state.line = start + len(lines)
    return True


def _inline_math(state: StateInline, silent: bool) -> bool:
    match = INLINE_MATH.match(state.src, state.pos, state.posMax) if state.src[state.pos] in "$\\" else None
    if not match or not is_maths(match):
        return False
    kind = match.lastgroup or ""
    if not silent:
        token = state.push("math", "", 0)
        token.content = match[kind]
        token.info = "display" if kind == "brackets" else ""
    state.pos = match.end()
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Let `**` open and close beside Chinese or Japanese punctuation, where no space can show which side is meant."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[start - 1 : start] or " "
    after = state.src[state.pos : min(state.pos + 1, state.posMax)] or " "
    if state.src[start] == "*" and re.search(CJK, before + after):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open = not after.isspace()
            delimiter.close = not before.isspace()
    return True


def _deep_brackets(state: StateInline, silent: bool) -> bool:
    """End the search for a link's closing bracket early. The parser's own limit is the one for blocks, far higher."""
    if silent and state.level > MAX_BRACKET_DEPTH and state.src[state.pos] in "![":
        state.pos = state.posMax
        return True
    return False


def _render_math(renderer: object, tokens: Sequence[Token], index: int, *rest: object) -> str:
    return f'<x-math class="{tokens[index].info}">{escape(tokens[index].content)}</x-math>'
