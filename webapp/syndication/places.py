"""The owner's choice of where links are written."""

import re
from collections.abc import Iterable

from webapp.errors import PermanentError
from webapp.models import Blog
from webapp.models.blog import LinkPlace
from webapp.platforms.signs import is_about_others
from webapp.syndication.shapes import SHAPES

_KEY = re.compile(r"[A-Za-z][\w-]{0,59}(?:\.[A-Za-z][\w-]{0,59}){0,3}")
# Generators and themes act on these. `writing` also reads each post back, for those that one site alone has.
_MEANINGFUL = re.compile(
    r"title|description|summary|excerpt|date|updated|lastmod|tags?|categor(?:y|ies)|taxonomies|keywords|slug|url|path"
    r"|permalink|alias(?:es)?|redirect_?(?:from|to)|canonical_?(?:url)?|draft|published|layout|template|type|lang|id",
    re.IGNORECASE,
)


def choose(blog: Blog, chosen: Iterable[tuple[str, str]]) -> None:
    """Have links written in these shapes, each under its key or else its usual one. With none, nothing is written."""
    places = [_place(blog, shape, key.strip()) for shape, key in chosen]
    keys = [f"{place.key.lower()}." for place in places]
    if any(sum(other.startswith(key) for other in keys) > 1 for key in keys):
        raise PermanentError("Each shape needs a key of its own.")
    blog.link_places = places or None


def usual_key(blog: Blog, shape: str) -> str:
    return _table(blog) + SHAPES[shape].usual_key


def _place(blog: Blog, shape: str, typed: str) -> LinkPlace:
    if shape not in SHAPES:
        raise PermanentError(f"There is no shape called {shape}. Choose from {', '.join(SHAPES)}.")
    key = typed or usual_key(blog, shape)
    if not _KEY.fullmatch(key):
        raise PermanentError("A key is a short name of letters, digits, hyphens and underscores. A dot nests it.")
    if _MEANINGFUL.fullmatch(key.partition(".")[0]) or key in ("extra", "params") or is_about_others(key):
        raise PermanentError(f"{key} means something else in a post. Choose another key.")
    if not key.startswith(_table(blog)):
        raise PermanentError(f"Zola keeps a theme's keys under extra. Use extra.{key}.")
    return LinkPlace(shape, key)


def _table(blog: Blog) -> str:
    return "extra." if blog.detected and blog.detected.generator == "zola" else ""
