"""Parse HTML as a browser does, into a tree without the elements that a browser would hide."""

import re
from html.parser import HTMLParser

import nh3

from webapp.content.nesting import MAX_DEPTH, too_deep
from webapp.content.portable.simplify import KNOWN_TAGS
from webapp.content.portable.stash import missing
from webapp.content.portable.tree import Conversion, Node, text
from webapp.errors import PermanentError

ATTRIBUTES = {
    "href",
    "src",
    "data-src",
    "alt",
    "title",
    "class",
    "start",
    "align",
    "colspan",
    "type",
    "hidden",
    "style",
}
VOID = {"br", "hr", "img", "source", "embed", "input"}
# Only their text is kept, but they have to be seen first, in case they are hidden.
UNWRAPPED = {"span", "small", "big", "font", "abbr", "label", "time", "main", "nav", "fieldset", "button"}
NEVER_SHOWN = {"style", "noscript", "template", "title", "head"}
HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
HIDING_CLASSES = {"hidden", "d-none", "is-hidden"}
# As in "hidden md:block", which hides an element only on small screens.
SHOWING_CLASS = re.compile(r"\w:(?:block|inline|flex|grid|table)|\bd-\w+-(?:block|inline|flex|grid|table)")
# Generators close these for the author. An HTML parser would not, and would swallow the rest of the post.
SELF_CLOSED = re.compile(r"<(iframe|script|video|audio|textarea|object|canvas)\b([^<>]*)/>", re.I)
CUSTOM_ELEMENT = re.compile(r"<((?!x-)[a-z]+-[a-z-]+)(?=[\s>/])[^<>]*>")


def parse_html(html: str, conversion: Conversion) -> Node:
    html = SELF_CLOSED.sub(r"<\1\2></\1>", html)
    # Only one that is closed is an element; <file-name> alone is a slip of the pen that the blog does not show.
    closed = set(re.findall(r"</([a-z-]+)>", html))
    html = CUSTOM_ELEMENT.sub(lambda tag: missing(f"The <{tag[1]}> element") if tag[1] in closed else "", html)
    if too_deep(html):
        raise _too_deep()
    # nh3 serves as a browser's parser here: what it prints is well formed, however the author's HTML was.
    well_formed = nh3.clean(
        html,
        tags=KNOWN_TAGS | UNWRAPPED,
        clean_content_tags=NEVER_SHOWN,
        attributes={"*": ATTRIBUTES},
        url_schemes=nh3.ALLOWED_URL_SCHEMES | {"data", "pathname"},
        link_rel=None,
    )
    builder = _TreeBuilder(conversion)
    builder.feed(well_formed)
    builder.close()
    return builder.root


def is_hidden_by(classes: str, style: str) -> bool:
    by_class = not HIDING_CLASSES.isdisjoint(classes.split()) and not SHOWING_CLASS.search(classes)
    return by_class or bool(HIDING_STYLE.search(style))


def _too_deep() -> PermanentError:
    return PermanentError(f"This post nests lists, quotes or HTML deeper than the limit of {MAX_DEPTH} levels.")


class _TreeBuilder(HTMLParser):
    CDATA_CONTENT_ELEMENTS = ("script", "iframe")  # type: ignore[misc]

    def __init__(self, conversion: Conversion) -> None:
        super().__init__()
        self.root = Node("div")
        self._conversion = conversion
        # Each open tag, and the node that takes its content. A hidden element's node is in no tree.
        self._open = [("", self.root)]
        self._words: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = Node(tag, attrs={name: value or "" for name, value in attrs})
        parent = self._open[-1][1]
        is_styled_away = is_hidden_by(node.attrs.get("class", ""), node.attrs.get("style", ""))
        if is_styled_away:
            self._conversion.warn("Something that the post's HTML hides was left out.")
        if is_styled_away or "hidden" in node.attrs:
            self._end_text()
        elif tag in UNWRAPPED:
            node = parent
        else:
            self._end_text()
            parent.children.append(node)
        if tag not in VOID:
            self._open.append((tag, node))
        if len(self._open) > MAX_DEPTH:
            raise _too_deep()

    def handle_endtag(self, tag: str) -> None:
        open_tag, node = self._open[-1]
        if open_tag == tag:
            if node is not self._open[-2][1]:
                self._end_text()
            self._open.pop()

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    def close(self) -> None:
        super().close()
        self._end_text()

    def _end_text(self) -> None:
        if self._words:
            self._open[-1][1].children.append(text("".join(self._words)))
            self._words = []
