"""A post as HTML for the app's own pages. Nothing in it can run, restyle the page or act on it.

Previews and checks use comrak, which is some 25 times as fast as the parser that cross-posts need for their own rules.
A test keeps the two in agreement.
"""

import re
from collections import Counter
from collections.abc import Callable
from html import escape, unescape
from urllib.parse import unquote

import comrak
import nh3

from webapp.content import slugs
from webapp.content.markup import Markup
from webapp.content.nesting import MAX_DEPTH, too_deep
from webapp.content.portable import Origin
from webapp.content.portable.kramdown import without_empty_headers
from webapp.content.preview import as_shown

# This keeps any id in a post from naming a part of the page around it.
ID_PREFIX = "post-body-"
TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer"} | {"audio", "section", "source", "tfoot", "video"}
ATTRIBUTES = {
    "*": {"title", "lang", "dir", "id"},
    "a": {"href", "name"},
    "audio": {"src"},
    "details": {"open"},
    "img": {"src", "alt", "width", "height"},
    "ol": {"start"},
    "source": {"src", "type"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
    "video": {"src", "width", "height"},
}
FORCED = {"img": {"loading": "lazy"}, "audio": {"controls": ""}, "video": {"controls": "", "preload": "none"}}
CHECKBOXES = {'<input type="checkbox" disabled="" />': "☐", '<input type="checkbox" checked="" disabled="" />': "☑"}

_NOWHERE = Origin("", "", "", "")
_HEADING = re.compile(r"<(h[1-6])>((?:(?!</?h[1-6]).)*+)</\1>", re.S)
_CHOSEN_ID = re.compile(r" ?\{:? ?#([\w:.-]+)[^{}]*\}\s*$")
_TAG = re.compile(r"<[^<>]*>")
_OWN_ID = re.compile(r"""\s(?:id|name)=["']?([^\s"'<>]+)""")


def render(body: str, rewrite_url: Callable[[str, bool], str] | None = None, origin: Origin = _NOWHERE) -> str:
    """Return safe HTML. `rewrite_url(url, is_image)` is asked about every image, and every link to another page."""
    if not origin.markup.is_markdown and origin.markup is not Markup.HTML:
        return f"<p><em>Shown as source: it is written in {origin.markup}.</em></p><pre>{escape(body)}</pre>"
    html = to_html(as_shown(body, origin), origin)
    if too_deep(html):
        return f"<p>Shown as source: it is nested over {MAX_DEPTH} levels deep.</p><pre>{escape(body)}</pre>"
    anchors = _Anchors(html)

    def filter_attribute(tag: str, name: str, value: str) -> str | None:
        if name in ("id", "name"):
            return ID_PREFIX + value
        if name == "href" and value.startswith("#"):
            return anchors.link_to(value[1:])
        if name in ("href", "src") and rewrite_url:
            return rewrite_url(value, name == "src")
        return value

    return nh3.clean(
        _HEADING.sub(anchors.name_heading, html),
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=filter_attribute,
        set_tag_attribute_values=FORCED,
        url_schemes={"http", "https", "mailto", "tel"},
    )


def to_html(body: str, origin: Origin = _NOWHERE) -> str:
    """Return the Markdown as HTML that is not sanitised."""
    if origin.markup is Markup.HTML:
        return body
    extensions = comrak.ExtensionOptions()
    extensions.table = extensions.strikethrough = extensions.autolink = extensions.tasklist = True
    extensions.footnotes = extensions.alerts = extensions.cjk_friendly_emphasis = extensions.description_lists = True
    options = comrak.RenderOptions()
    options.unsafe_ = True
    options.hardbreaks = origin.generator == "hexo"
    html = comrak.render_markdown(body, extension_options=extensions, render_options=options)
    for checkbox, sign in CHECKBOXES.items():
        html = html.replace(checkbox, sign)
    return without_empty_headers(html) if origin.is_kramdown else html


class _Anchors:
    """The places in one post that its links can lead to."""

    def __init__(self, html: str) -> None:
        self._ids = set(_OWN_ID.findall(html))
        self._repeats: Counter[str] = Counter()
        # Generators spell a heading's id in different ways, so a link finds it by its letters and digits alone.
        self._by_letters: dict[str, str] = {}

    def name_heading(self, heading: re.Match[str]) -> str:
        """Return the heading with an id: the one that its author chose, or else one made as GitHub does."""
        tag, inside = heading.groups()
        if chosen := _CHOSEN_ID.search(inside):
            name = chosen[1]
            inside = inside[: chosen.start()]
        else:
            name = slugs.github(unescape(_TAG.sub("", inside)).strip()) or "section"
        unique = name
        while unique in self._ids:
            self._repeats[name] += 1
            unique = f"{name}-{self._repeats[name]}"
        self._ids.add(unique)
        self._by_letters.setdefault(_letters(unique), unique)
        return f'<{tag} id="{unique}">{inside}</{tag}>'

    def link_to(self, fragment: str) -> str:
        name = unquote(fragment)
        if name in self._ids:
            return f"#{ID_PREFIX}{fragment}"
        if name in ("", "top"):
            return "#"
        return f"#{ID_PREFIX}{self._by_letters.get(_letters(name), fragment)}"


def _letters(name: str) -> str:
    return slugs.zola(name).replace("-", "")
