"""A post as HTML for the app's own pages. Nothing in it can run, restyle the page or act on it."""

from collections.abc import Callable
from html import escape

import comrak
import nh3

from webapp.content.nesting import MAX_DEPTH, too_deep

# Footnotes need ids. The prefix keeps any id in a post from naming a part of the page around it.
ID_PREFIX = "post-body-"
TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer"} | {"audio", "section", "source", "tfoot", "video"}
ATTRIBUTES = {
    "*": {"title", "lang", "dir"},
    "a": {"href", "id"},
    "audio": {"src"},
    "details": {"open"},
    "img": {"src", "alt", "width", "height"},
    "li": {"id"},
    "ol": {"start"},
    "source": {"src", "type"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan"},
    "video": {"src", "width", "height"},
}
FORCED = {"img": {"loading": "lazy"}, "audio": {"controls": ""}, "video": {"controls": "", "preload": "none"}}
CHECKBOXES = {'<input type="checkbox" disabled="" />': "☐", '<input type="checkbox" checked="" disabled="" />': "☑"}


def render(body: str, rewrite_url: Callable[[str, bool], str] | None = None) -> str:
    """`rewrite_url(url, is_image)` is asked about every link and image, except links to footnotes."""

    def filter_attribute(tag: str, name: str, value: str) -> str | None:
        if name == "id":
            return ID_PREFIX + value if value.startswith(("fn-", "fnref-")) else None
        if name == "href" and value.startswith(("#fn-", "#fnref-")):
            return f"#{ID_PREFIX}{value[1:]}"
        if name in ("href", "src") and rewrite_url:
            return rewrite_url(value, name == "src")
        return value

    html = to_html(body)
    if too_deep(html):
        return f"<p>Shown as source: it is nested over {MAX_DEPTH} levels deep.</p><pre>{escape(body)}</pre>"
    return nh3.clean(
        html,
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=filter_attribute,
        set_tag_attribute_values=FORCED,
        url_schemes={"http", "https", "mailto", "tel"},
    )


def to_html(body: str) -> str:
    """Not sanitised."""
    extensions, options = comrak.ExtensionOptions(), comrak.RenderOptions()
    extensions.table = extensions.strikethrough = extensions.autolink = extensions.tasklist = True
    extensions.footnotes = extensions.alerts = extensions.cjk_friendly_emphasis = True
    options.unsafe_ = True
    html = comrak.render_markdown(body, extension_options=extensions, render_options=options)
    for checkbox, sign in CHECKBOXES.items():
        html = html.replace(checkbox, sign)
    return html
