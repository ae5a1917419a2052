"""What a post's body refers to, outside its code and comments."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Literal, NamedTuple
from urllib.parse import unquote

from webapp.content.markup import Markup
from webapp.content.plain_markdown import as_markdown
from webapp.content.portable import Origin
from webapp.content.quick_html import to_html

# With these gone, a URL that starts with one is a URL to the Markdown parser too.
SITE_PREFIX = re.compile(r"\{\{-? *site\.(?:base)?url *-?\}\}")
FILTERED = re.compile(r"""\{\{ *["']([^"'\n]+)["'] *\| *(?:relative_url|absolute_url|url) *\}\}""")
UNSEEN = re.compile(r"<(pre|code|script)\b|<!--|\{%-? *(comment|raw|highlight) |\{\{&lt; *(highlight) ")
URL = re.compile(r"""<(a|img)\s(?:[^<>]*?\s)?(?:href|src)=(?:"([^"<>]*)"|'([^'<>]*)')""", re.I)
LINK_TAG = re.compile(r"""\{\{[<%] *(?:rel)?ref +"([^"\n]+)" *[>%]\}\}|\{%-? *(?:post_url|link) +([^\s{}"']+) *-?%\}""")
FIGURE = re.compile(r"""\{\{[<%] *figure\s[^{}]*?\bsrc="([^"\n]+)\"""")


class Reference(NamedTuple):
    kind: Literal["link", "image", "name"]  # A name is what a generator's link tag was given.
    target: str
    is_only_in_header: bool = False


def references(body: str, origin: Origin) -> list[Reference]:
    """Return each reference once. Images are as the theme completes them."""
    return references_in(seen_html(body, origin), origin)


def is_rendered(markup: Markup | None) -> bool:
    return markup is not None and (markup.is_markdown or markup is Markup.HTML)


def seen_html(body: str, origin: Origin) -> str:
    """Return the body as HTML, without its code and comments."""
    return "".join(_seen(whole_html(body, origin)))


def whole_html(body: str, origin: Origin) -> str:
    """Return the body as HTML. It is empty for markup that cannot be rendered here."""
    if not is_rendered(origin.markup):
        return ""
    if origin.runs_templates:
        body = FILTERED.sub(r"\1", SITE_PREFIX.sub("", body))
    return to_html(as_markdown(body, origin), origin)


def references_in(html: str, origin: Origin) -> list[Reference]:
    found = [
        Reference("link" if tag in "aA" else "image", unescape(double or single).strip())
        for tag, double, single in URL.findall(html)
    ]
    if "{" in html and origin.runs_templates:
        text = unescape(html)
        found += [Reference("name", hugo or liquid) for hugo, liquid in LINK_TAG.findall(text)]
        found += [Reference("image", src) for src in FIGURE.findall(text)]
    known = [each for each in dict.fromkeys(found) if each.target and "{" not in unquote(each.target)]
    return [each._replace(target=origin.completed(each.target)) if each.kind == "image" else each for each in known]


def _seen(html: str) -> Iterator[str]:
    """Yield the parts that are neither code nor a comment."""
    position = 0
    while opening := UNSEEN.search(html, position):
        yield html[position : opening.start()]
        element, liquid, hugo = opening.groups()
        if element:
            closing = f"</{element}>"
        elif liquid:
            closing = f"end{liquid}"
        else:
            closing = f"/{hugo}" if hugo else "-->"
        position = html.find(closing, opening.end())
        if position < 0:
            return
    yield html[position:]
