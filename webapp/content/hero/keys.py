"""Where themes keep a post's hero image."""

import re
from collections.abc import Mapping

from webapp.content.front_matter import Key

# Best first. Each counts in snake case, camel case and lower case.
_NAMES = (
    *(
        "hero_image",
        "hero",
        "cover",
        "cover_image",
        "cover_img",
        "featured_image",
        "feature_image",
        "featured_img",
        "feature",
    ),
    *("banner_image", "banner", "banner_img", "header_image", "header_img", "image", "overlay_image", "top_img"),
    *("index_img", "images", "photos", "excerpt_image", "og_image", "social_image", "social_media_card"),
    *("thumbnail", "teaser", "img", "header", "extra", "params"),
)
_RANKS = {
    spelling: rank
    for rank, name in enumerate(_NAMES)
    for spelling in (name, name.replace("_", "-"), name.replace("_", ""), re.sub("_(.)", lambda m: m[1].upper(), name))
}
_TABLES = ("header", "extra", "params")  # These hold a theme's keys, of which the hero may be one.
_INNER = ("image", "src", "path", "url", "feature")


def find_hero(data: Mapping[str, object]) -> tuple[Key, str] | None:
    """Return the key that names the hero, and the reference under it: of a list, the first item."""
    for name in sorted([name for name in data if name in _RANKS], key=_RANKS.__getitem__):
        value = data[name]
        if not isinstance(value, dict):
            if name not in _TABLES and (reference := reference_in(value)):
                return (name,), reference
        elif name in _TABLES:
            if found := find_hero(value):
                return (name, *found[0]), found[1]
        else:
            for inner in _INNER:
                if reference := reference_in(value.get(inner)):
                    return (name, inner), reference
    return None


def rank(key: Key) -> int:
    """Return a number that is lower for a key that is more surely the hero's."""
    return _RANKS.get(key[-1] if key[0] in _TABLES else key[0], len(_NAMES))


def reference_in(value: object) -> str | None:
    """Return the path or URL in a value. A flag is none, nor is a template's `<image path/url>`."""
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, str) and ("." in first or "/" in first) and not first.startswith("<"):
        return first.strip()
    return None
