"""Links, images and players, with URLs that work away from the blog."""

import re
from dataclasses import replace
from urllib.parse import unquote

from webapp.content import slugs
from webapp.content.portable.obsidian import SIZE
from webapp.content.portable.origin import SCHEME, SOURCE_FILE, encoded
from webapp.content.portable.stash import UNKNOWN
from webapp.content.portable.tree import Conversion, Node, excerpt, link, text

PLAYERS = [
    (r"youtube(?:-nocookie)?\.com/embed/videoseries\?.*?list=([\w-]+)", r"https://www.youtube.com/playlist?list=\1"),
    (r"youtube(?:-nocookie)?\.com/(?:embed|v)/([\w-]+)", r"https://www.youtube.com/watch?v=\1"),
    (r"player\.vimeo\.com/video/(\d+)", r"https://vimeo.com/\1"),
    (r"(gist\.github\.com/[\w/-]+)\.js", r"https://\1"),
    (r"codepen\.io/([\w-]+)/embed/(?:preview/)?(\w+)", r"https://codepen.io/\1/pen/\2"),
]


def anchor(node: Node, children: list[Node], conversion: Conversion) -> list[Node]:
    reference = node.attrs.get("href", "").strip()
    if not reference or reference.lower().startswith("data:"):
        return children
    if conversion.origin.generator == "quartz":
        if _names_missing_post(reference, conversion):
            conversion.warn(f"Nothing public was found for {excerpt(reference)}, so it is sent as text.")
            return children
        reference = _with_heading_id(reference)
    if is_unknown(reference) or not conversion.origin.knows_target(reference):
        conversion.warn(f"The URL of the link {excerpt(node.words())} is not known, so it leads to the original.")
        reference = conversion.origin.url
    elif _names_missing_post(reference, conversion):
        conversion.warn(f"No post was found for the link to {excerpt(reference)}. Check where it leads.")
    return [Node("a", children, {"href": _absolute(reference, conversion), "title": _label(node, "title")})]


def image(node: Node, conversion: Conversion) -> list[Node]:
    reference = (node.attrs.get("data-src") or node.attrs.get("src", "")).strip()
    alt = _label(node, "alt")
    if not reference or is_unknown(reference) or reference.lower().startswith("data:"):
        return [conversion.left_out(f"The image {excerpt(alt)}" if alt else "An image without a URL")]
    origin = conversion.origin
    if origin.generator == "quartz" and _names_source(reference):
        if origin.linked_post(reference):
            conversion.warn(f"The embedded {excerpt(reference)} is sent as a link.")
        words = alt or unquote(reference).partition("#")[0].removesuffix(".md")
        return anchor(Node("a", attrs={"href": reference}), [text(words)], conversion)
    if origin.is_vault and "|" in alt:
        alt = SIZE.sub("", alt).strip()
    written = origin.image(origin.completed(reference), alt)
    url = origin.place_image(replace(written, url=encoded(written.url)))
    return [Node("img", attrs={"src": encoded(url), "alt": alt, "title": _label(node, "title")})] if url else []


def player(node: Node, conversion: Conversion) -> list[Node]:
    """Return an embed or a link for the page that an iframe, video, sound or script shows, where it has one."""
    reference = next((part.attrs["src"].strip() for part in node.walk() if part.attrs.get("src", "").strip()), "")
    if page := page_of(reference):
        return [Node("embed", attrs={"url": page})]
    if node.tag == "script":
        conversion.warn("A script was left out.")
        return []
    url = _absolute(reference, conversion)
    is_known = reference and not is_unknown(reference) and conversion.origin.knows_target(reference)
    if not is_known or not url.startswith("http"):
        return [conversion.left_out(f"The <{node.tag}> element")]
    if node.tag == "iframe":
        return [Node("embed", attrs={"url": url})]
    conversion.warn(f"The {node.tag} {excerpt(reference)} is sent as a link.")
    return [Node("p", [link({"video": "Watch the video", "audio": "Listen"}.get(node.tag, url), url)])]


def page_of(player_url: str) -> str | None:
    """Return the page for people that belongs to a well-known site's player."""
    for pattern, page in PLAYERS:
        if match := re.match(rf"(?:https?:)?//(?:www\.)?{pattern}", player_url):
            return match.expand(page)
    return None


def _absolute(reference: str, conversion: Conversion) -> str:
    return encoded(conversion.origin.absolute(reference))


def is_unknown(reference: str) -> bool:
    return UNKNOWN in reference or bool(re.search(r"\{[{%]", unquote(reference)))


def _names_source(reference: str) -> bool:
    return not SCHEME.match(reference) and bool(SOURCE_FILE.search(reference.partition("#")[0]))


def _names_missing_post(reference: str, conversion: Conversion) -> bool:
    return _names_source(reference) and not conversion.origin.linked_post(reference)


def _with_heading_id(reference: str) -> str:
    """Obsidian's links name a note's heading by its words."""
    path, _, heading = reference.partition("#")
    heading = unquote(heading)
    is_id = heading.startswith("^") or not (path or " " in heading)
    if not heading or is_id or SCHEME.match(path) or path.endswith(".pdf"):
        return reference
    return f"{path}#{slugs.github(heading)}"


def _label(node: Node, name: str) -> str:
    return " ".join(node.attrs.get(name, "").replace(UNKNOWN, "").split())
