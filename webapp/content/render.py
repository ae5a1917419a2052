"""A post as HTML for the app's own pages. Nothing in it can run, restyle the page or act on it."""

import re
from collections.abc import Callable
from dataclasses import replace
from html import escape

import nh3
from selectolax.lexbor import LexborHTMLParser, LexborNode

from webapp.content.markup import Markup
from webapp.content.nesting import MAX_DEPTH, too_deep
from webapp.content.portable import Origin, links
from webapp.content.portable.html_reader import SELF_CLOSED
from webapp.content.portable.origin import IN_APP
from webapp.content.portable.stash import UNKNOWN
from webapp.content.preview import colours, elements, maths
from webapp.content.preview.anchors import ID_PREFIX, Anchors
from webapp.content.preview.reading import LINE, read
from webapp.content.preview.traced import Traced
from webapp.content.quick_html import NOWHERE
from webapp.errors import PermanentError

ATTRIBUTES = {
    "*": {"title", "lang", "dir", "id", "class", "data-line"},
    "a": {"href", "name"},
    "details": {"open"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
} | dict.fromkeys(maths.TAGS, maths.ATTRIBUTES)
TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer"} | {"section", "tfoot"} | maths.TAGS
CLASSES = elements.CLASSES | colours.CLASSES | maths.CLASSES


def render(
    body: str,
    rewrite_url: Callable[[str, bool], str] = lambda url, is_image: url,
    origin: Origin = NOWHERE,
    *,
    with_lines: bool = False,
) -> str:
    """Return safe HTML. `rewrite_url(url, is_image)` is asked about every image, and every link to another page.

    `with_lines` gives each outermost block a `data-line`: the line of the body that it starts on, from 1.
    """
    if not origin.markup.is_markdown and origin.markup is not Markup.HTML:
        return _as_source(body, f"it is written in {origin.markup}.")
    try:
        html, source = read(body, replace(origin, is_previewed=True), with_lines=with_lines)
    except PermanentError as error:
        return _as_source(body, str(error))
    html = elements.with_plain_tags(SELF_CLOSED.sub(r"<\1\2></\1>", html))
    if too_deep(html):
        return _as_source(body, f"it is nested over {MAX_DEPTH} levels deep.")
    page = LexborHTMLParser(f"<!doctype html><body>{html}")
    article = page.body
    assert article
    elements.dress(article)
    _point(article, rewrite_url, origin)
    for node in article.css("[data-line]"):
        del node.attrs["data-line"]
    if with_lines:
        _number(article, source)
    return _CLEANER.clean((article.inner_html or "").replace(UNKNOWN, ""))


def _as_source(body: str, reason: str) -> str:
    return f"<p><em>Shown as source: {escape(reason)}</em></p><pre>{escape(body)}</pre>"


def _point(article: LexborNode, rewrite_url: Callable[[str, bool], str], origin: Origin) -> None:
    """Point links and images at our pages. One whose URL only the site knows keeps its words."""
    anchors = Anchors(article)
    for node in article.css("a[href], img[src]"):
        name = "src" if node.tag == "img" else "href"
        url = (node.attrs[name] or "").strip()
        if name == "src" and url.startswith(f"{UNKNOWN}/"):  # Most likely a host, so the repository may have the rest.
            url = url.removeprefix(UNKNOWN)
        if url.startswith(IN_APP) and node.text().startswith(IN_APP):  # A link tag that stands bare in the text.
            node.inner_html = escape(origin.title_at(url.partition("#")[0]) or url.removeprefix(IN_APP))
        if links.is_unknown(url):
            del node.attrs[name]
            node.attrs["title"] = "Only the site knows this address."
        elif name == "href" and url.startswith("#"):
            node.attrs[name] = anchors.link_to(url[1:])
        else:
            node.attrs[name] = rewrite_url(url, name == "src")


def _number(article: LexborNode, source: Traced) -> None:
    """Give blocks their lines. These only ever rise, so footnotes that were written further up get none."""
    last = 0
    for block in article.iter():
        marked = block.css_first(f"[{LINE}], [data-sourcepos]") if block.is_element_node else None
        place = marked and re.match(r"[1-9]\d{0,8}", marked.attrs.get(LINE) or marked.attrs.get("data-sourcepos") or "")
        if place and (line := source.source_line(int(place[0]))) > last:
            block.attrs["data-line"] = str(line)
            last = line


def _filter_attribute(tag: str, name: str, value: str) -> str | None:
    if name in ("id", "name"):
        return ID_PREFIX + value
    if name == "class":
        return " ".join(each for each in value.split() if each in CLASSES) or None
    return value


_CLEANER = nh3.Cleaner(
    tags=TAGS,
    clean_content_tags={"script", "style", "annotation", "noscript", "template"},
    attributes=ATTRIBUTES,
    attribute_filter=_filter_attribute,
    set_tag_attribute_values={"img": {"loading": "lazy"}},
    url_schemes={"http", "https", "mailto", "tel"},
)
