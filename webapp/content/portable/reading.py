"""From a post's source to a Article: expand templates, parse Markdown, repair the HTML, simplify."""

import re
from html.parser import HTMLParser

import nh3

from webapp.content.nesting import MAX_DEPTH, too_deep
from webapp.content.portable import markdown
from webapp.content.portable.article import Article, Node, text
from webapp.content.portable.origin import Origin
from webapp.content.portable.simplify import KNOWN_TAGS, simplify
from webapp.content.portable.stash import missing
from webapp.content.portable.templates import expand
from webapp.errors import PermanentError

MAX_CHARACTERS = 2_000_000
ATTRIBUTES = {"href", "src", "data-src", "alt", "title", "class", "start", "align", "colspan", "type", "hidden"}
VOID = {"br", "hr", "img", "source", "embed", "input"}
# Generators close these for the author. An HTML parser would not, and would swallow the rest of the post.
SELF_CLOSED = re.compile(r"<(iframe|script|video|audio|textarea|object|canvas)\b([^<>]*)/>", re.I)
CUSTOM_ELEMENT = re.compile(r"<((?!x-)[a-z]+-[a-z-]+)(?=[\s>/])[^<>]*>")
CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]")


def read(body: str, origin: Origin) -> Article:
    if len(body) > MAX_CHARACTERS:
        raise PermanentError(f"This post is longer than the limit of {MAX_CHARACTERS:,} characters.")
    article = Article(origin)
    source = CONTROLS.sub("\ufffd", re.sub(r"\r\n?", "\n", body.lstrip("\ufeff")))
    source, stash = expand(source, article)
    html = stash.restore(markdown.to_html(source, origin, stash.sources))
    html = SELF_CLOSED.sub(r"<\1\2></\1>", html)
    # Only one that is closed is an element; <file-name> alone is a slip of the pen that the blog does not show.
    closed = set(re.findall(r"</([a-z-]+)>", html))
    html = CUSTOM_ELEMENT.sub(lambda tag: missing(f"The <{tag[1]}> element") if tag[1] in closed else "", html)
    article.blocks = simplify(_parse(html), article)
    return article


def _parse(html: str) -> Node:
    builder = _TreeBuilder()
    if too_deep(html):
        raise _too_deep()
    # nh3 serves as a browser's parser here: what it prints is well formed, however the author's HTML was.
    builder.feed(
        nh3.clean(
            html,
            tags=KNOWN_TAGS,
            clean_content_tags={"style", "noscript", "template", "title", "head"},
            attributes={"*": ATTRIBUTES},
            url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data", "pathname"},
            link_rel=None,
        )
    )
    builder.close()
    return builder.open[0]


def _too_deep() -> PermanentError:
    return PermanentError(f"This post nests lists, quotes or HTML deeper than the limit of {MAX_DEPTH} levels.")


class _TreeBuilder(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "iframe")  # type: ignore[misc]

    def __init__(self) -> None:
        super().__init__()
        self.open = [Node("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = Node(tag, attrs={name: value or "" for name, value in attrs})
        self.open[-1].children.append(node)
        if tag not in VOID:
            self.open.append(node)
        if len(self.open) > MAX_DEPTH:
            raise _too_deep()

    def handle_endtag(self, tag: str) -> None:
        if len(self.open) > 1 and self.open[-1].tag == tag:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(text(data))
