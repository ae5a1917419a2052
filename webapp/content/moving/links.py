"""Finding each link in a file with its exact place, so that it can be changed and nothing else."""

import re
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from webapp.content.markup import Markup
from webapp.content.portable import markdown
from webapp.content.portable.hidden import HiddenParts, Why
from webapp.content.portable.obsidian import WIKILINK
from webapp.content.portable.origin import Origin
from webapp.content.reading import Reading
from webapp.content.site import Site


class Form(StrEnum):
    URL = "url"  # Whatever Markdown and HTML take, which includes a file's path.
    SITE_URL = "site url"  # A template puts the site's base path before it.
    REF = "ref"  # Hugo's `ref` and `relref`.
    POST_URL = "post_url"  # Jekyll's.
    LINK = "link"  # Jekyll's.
    POST_LINK = "post_link"  # Hexo's `post_link` and `post_path`.
    WIKILINK = "wikilink"
    IMPORT = "import"  # In MDX.


class Link(NamedTuple):
    """`target` is `text[start:end]`. A query or a fragment follows it, and is no part of it."""

    start: int
    end: int
    target: str
    form: Form
    is_image: bool = False
    is_href: bool = False  # Written as HTML.


def _tag(names: str) -> re.Pattern[str]:
    return re.compile(rf"""\{{%-?\s*+(?:{names})\s++(?P<q>["'])?(?P<target>(?(q)[^"'\n#]|[^\s"'{{}}%#])++)""")


_BASE = r"(?P<host>\{\{-? *+site\.url *+-?\}\})?(?P<base>\{\{-? *+site\.baseurl *+-?\}\})?"
_PELICAN = r"[{|](?:filename|static|attach|tag|category)[|}]"
_PLAIN = r"(?:[^\s()<>?#{}]|\([^\s()<>?#]{0,200}+\))"
_URLS = [
    # Kramdown and Python-Markdown allow spaces.
    re.compile(
        rf"""\]\(\s{{0,9}}+(?P<angle><)?{_BASE}(?P<target>(?:{_PELICAN})?(?(angle)[^<>\n?#{{]++"""
        rf"""|{_PLAIN}++(?: (?!["'(=]){_PLAIN}++){{0,20}}+))(?=[?#>)\s])"""
    ),
    re.compile(
        rf"""^[ \t>]*+\[(?!\^)[^\[\]\n]++\]:\s{{0,9}}+(?P<angle><)?{_BASE}"""
        rf"""(?P<target>(?:{_PELICAN})?(?(angle)[^<>\n?#{{]|[^\s?#{{])++)(?=[?#>]|[ \t]*+(?:["'(\r]|$))""",
        re.M,
    ),
    re.compile(
        rf"""(?<=\s)(?P<name>href|src|to|link|poster)=(?P<q>["'])?{_BASE}"""
        rf"""(?P<target>(?:{_PELICAN})?(?(q)[^"'<>\n?#{{]|[^\s"'<>?#{{])++)(?!\{{)""",
        re.I,
    ),
    # Punctuation after a bare URL belongs to the sentence.
    re.compile(r"""(?<![\w/=])(?P<target>https?://[^\s<>()\[\]{}"'`?#|，。、；：！？（）「」]+(?<![.,;:!*_~]))"""),
]
_ANCHOR = re.compile(r"""(?:\]\(|\]: ++|\shref=["']?)(#[^\s"'<>(){}]++)""")
_FILTERED = re.compile(
    r"""\{\{-? *+["'](?P<target>[^"'\n?#]++)[^"'\n]*+["'] *+\| *+"""
    r"""(?:relative_url|absolute_url|url|prepend: *site\.baseurl)\b"""
)
_IN_ANY_MARKUP = re.compile(rf"(?P<target>{_PELICAN}[^\s<>()\[\]`?#\"']++)")
_IMPORT = re.compile(
    r"""(?:^import\s(?:[^"';]{0,500}?\sfrom\s++)?|\brequire\()["'](?P<target>\.\.?/[^"'\n?]++)""", re.M
)
_TAGS = {
    "hugo": {
        Form.REF: re.compile(
            r"""\{\{[<%]\s*+(?:rel)?ref\s++(?:\w++="[^"\n]*+"\s++(?=\w++=)){0,3}?(?:path=|(?!\w++=))"""
            r"""(?P<q>["`])?(?P<target>(?(q)[^"`\n#]|[^\s"`>%#])++)"""
        )
    },
    "jekyll": {
        Form.POST_URL: re.compile(r"\{%-?\s*+post_url\s++(?P<target>[^\n{}%]+?)(?=\s*+-?%\})"),
        Form.LINK: re.compile(r"\{%-?\s*+link\s++(?P<target>[^\n{}%]+?)(?=\s*+-?%\})"),
    },
    "hexo": {Form.POST_LINK: _tag("post_link|post_path")},
}
# Where a comment, or a tag whose content is code, may open.
_OPENER = re.compile(
    r"<!--|%%|\{::comment|\{\s*+/\*|\{#|\[(?://|comment)\]:"
    r"|(?:\{%-?|\{\{[<%])\s*+(?:#|comment\b|(?P<code>highlight|codeblock|code|raw)\b)"
)
_MARK = re.compile("\ue000(\\d+)\ue001")


def find_links(
    site: Site,
    path: str,
    text: str,
    reading: Reading | None = None,
    wanted: Callable[[Link], object] = bool,
    *,
    with_anchors: bool = False,
) -> list[Link]:
    """Return the links and images in a file's body, in order, but for those in code and comments.

    Hugo and Jekyll run their link tags there too, and fail on one that names no file, so those count.
    `wanted` is asked first, which saves parsing a text that has no link of interest.
    `with_anchors` adds the links to a place in the file itself, whose target is the fragment.
    """
    reading = reading or site.read(path, text.encode())
    origin = Origin.of(site, path, reading.url or "", reading)
    start = reading.body_start
    candidates = list(link_candidates(text, start, origin))
    if with_anchors:
        candidates += [Link(*each.span(1), each[1], Form.URL) for each in _ANCHOR.finditer(text, start)]
    found = sorted({link.start: link for link in candidates}.values())
    links: list[Link] = []
    end = 0
    for link in found:
        if link.start >= end:
            end = link.end
            links += filter(wanted, [link])
    return list(_live(text, start, links, origin)) if links else []


def link_candidates(text: str, start: int, origin: Origin) -> Iterator[Link]:
    """Yield all that looks like a link. Of two that start at one place, the later is the better."""
    patterns = [(Form.URL, _IN_ANY_MARKUP)] if origin.generator == "pelican" else []
    if origin.markup.is_markdown:
        patterns += [(Form.URL, pattern) for pattern in reversed(_URLS)]
    elif origin.markup in (Markup.HTML, Markup.TEMPLATE):
        patterns.append((Form.URL, _URLS[2]))
    if origin.is_liquid_like:
        patterns.append((Form.SITE_URL, _FILTERED))
    if origin.runs_templates:
        patterns += _TAGS.get(origin.generator, {}).items()
    if origin.has_components:
        patterns.append((Form.IMPORT, _IMPORT))
    for form, pattern in patterns:
        for found in pattern.finditer(text, start):
            parts = found.groupdict()
            if parts.get("name") and not _is_in_a_tag(text, found.start()):
                continue
            attribute = (parts.get("name") or "").lower()
            is_image = attribute in ("src", "poster") or _is_image(text, found.start())
            own_form = Form.SITE_URL if parts.get("base") else form
            yield Link(*found.span("target"), found["target"], own_form, is_image, is_href=attribute == "href")
    for found in WIKILINK.finditer(text, start) if origin.is_vault else ():
        if name := found["name"].strip():
            at = found.start("name") + found["name"].index(name)
            yield Link(at, at + len(name), name, Form.WIKILINK, bool(found["embed"]))


def _is_in_a_tag(text: str, at: int) -> bool:
    before = re.sub(r""""[^"]*+"|'[^']*+'""", "", text[max(0, text.rfind("<", max(0, at - 2000), at)) : at][-2000:])
    return before.startswith("<") and ">" not in before


def _is_image(text: str, at: int) -> bool:
    """Say whether the bracket at `at` closes an image's alt text."""
    opening = max(text.rfind("[", max(0, at - 1000), at), 0)
    return text.startswith("](", at) and text.startswith("![", opening - 1) and "]" not in text[opening:at]


def _live(text: str, start: int, links: list[Link], origin: Origin) -> Iterator[Link]:
    openers = list(_OPENER.finditer(text, start))
    in_code = _in_code(text, start, [link.start for link in links] + [each.end() for each in openers], origin)
    hidden = HiddenParts(text, origin)
    # Each part's end, and whether the generator leaves its own tags alone there.
    unread_until = unrun_until = 0
    items: dict[int, Link | re.Match[str]] = {each.start(): each for each in openers}
    for _, item in sorted({**items, **{link.start: link for link in links}}.items()):
        if isinstance(item, Link):
            is_tag = item.form in (Form.REF, Form.POST_URL, Form.LINK, Form.POST_LINK)
            is_shown = item.start not in in_code and item.start >= unread_until
            is_run = item.start >= unrun_until and (item.form is not Form.POST_LINK or item.start not in in_code)
            if is_run if is_tag else is_shown and (item.form is not Form.SITE_URL or is_run):
                yield item
            continue
        name, is_liquid = item["code"], origin.is_liquid_like and item[0].startswith("{%")
        if item.start() < unrun_until or (item.end() in in_code and not (is_liquid and origin.generator == "jekyll")):
            continue
        if name:
            end = hidden.after(rf"\{{%-?\s*+end{name}\b|\{{\{{[<%]\s*+/\s*+{name}\b", item.end()) or 0
        else:
            part = hidden.at(item.start()) if is_liquid or item.start() >= unread_until else None
            end = part.end if part and part.why not in (Why.LOCKED, Why.LOGIC) else 0
        if name != "raw":
            unread_until = max(unread_until, end)
        if is_liquid and (name != "highlight" or origin.generator != "jekyll"):
            unrun_until = end


def places_in_code(site: Site, path: str, text: str, places: list[int]) -> set[int]:
    """Return those of the places in a post that are in code."""
    reading = site.read(path, text.encode())
    in_body = [at for at in places if at >= reading.body_start]
    return _in_code(text, reading.body_start, in_body, Origin.of(site, path, reading.url or "", reading))


def _in_code(text: str, start: int, places: list[int], origin: Origin) -> set[int]:
    """Return those of the places that the Markdown parser finds in code, once each has a mark."""
    if not origin.markup.is_markdown and origin.markup not in (Markup.HTML, Markup.TEMPLATE):
        return set()
    places = sorted(set(places))
    pieces = [
        text[begin:end].replace("\ue000", "\ue002")
        for begin, end in zip([start, *places], [*places, None], strict=True)
    ]
    marked = pieces[0] + "".join(f"\ue000{at}\ue001{piece}" for at, piece in zip(places, pieces[1:], strict=True))
    return {int(at) for code in markdown.code_in(marked, origin) for at in _MARK.findall(code)}
