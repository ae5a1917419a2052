"""Turn a post's source into the tree that writers print: expand templates, parse Markdown and HTML, and simplify."""

import re

from webapp.content.markup import Markup
from webapp.content.portable import kramdown, markdown
from webapp.content.portable.edits import edited
from webapp.content.portable.hidden import liquid_comments
from webapp.content.portable.html_reader import parse_html
from webapp.content.portable.origin import Origin
from webapp.content.portable.refusals import why_not_converted
from webapp.content.portable.simplify import simplify
from webapp.content.portable.templates import Expansion
from webapp.content.portable.tree import Conversion
from webapp.errors import PermanentError

MAX_CHARACTERS = 2_000_000
CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]")


def normalised(body: str) -> str:
    return CONTROLS.sub("\ufffd", re.sub(r"\r\n?", "\n", body.lstrip("\ufeff")))


def read(body: str, origin: Origin) -> Conversion:
    if len(body) > MAX_CHARACTERS:
        raise PermanentError(f"This post is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if reason := why_not_converted(body, origin):
        raise PermanentError(reason)
    conversion = Conversion(origin)
    source = normalised(body)
    if origin.generator == "jekyll" and origin.runs_templates:
        source = edited(source, liquid_comments(source))
    expansion = Expansion(source, conversion)
    source, stash = expansion.run(), expansion.stash
    if origin.markup is Markup.HTML:
        html = source
    elif origin.is_kramdown:
        html = kramdown.without_empty_headers(markdown.to_html(kramdown.with_headers(source), origin, stash.sources))
    else:
        html = markdown.to_html(source, origin, stash.sources)
    conversion.blocks = simplify(parse_html(stash.restore(html), conversion), conversion)
    return conversion
