"""Markdown as HTML for previews and checks.

They use comrak, which is some 25 times as fast as the parser that cross-posts need for their own rules.
A test keeps the two in agreement.
"""

import re

import comrak

from webapp.content.markup import Markup
from webapp.content.portable import Origin
from webapp.content.portable.kramdown import without_empty_headers

NOWHERE = Origin("", "", "", "")
_CHECKBOXES = {'<input type="checkbox" disabled="" />': "☐", '<input type="checkbox" checked="" disabled="" />': "☑"}
_IN_TABLE = re.compile(r'<(thead|tr|th) data-sourcepos="[^"]*"')


def to_html(body: str, origin: Origin = NOWHERE, *, with_lines: bool = False) -> str:
    """Return the Markdown as HTML that is not sanitised. `with_lines` gives elements their `data-sourcepos`."""
    if origin.markup is Markup.HTML:
        return body
    extensions = comrak.ExtensionOptions()
    extensions.table = extensions.strikethrough = extensions.autolink = extensions.tasklist = True
    extensions.footnotes = extensions.cjk_friendly_emphasis = extensions.description_lists = True
    options = comrak.RenderOptions()
    options.unsafe_ = options.full_info_string = True
    options.hardbreaks = origin.generator == "hexo"
    options.sourcepos = with_lines
    html = comrak.render_markdown(body, extension_options=extensions, render_options=options)
    for checkbox, sign in _CHECKBOXES.items():
        html = html.replace(checkbox, sign)
    return without_empty_headers(_IN_TABLE.sub(r"<\1", html)) if origin.is_kramdown else html
