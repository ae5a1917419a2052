"""The links in a post's front matter that readers follow. A URL that only names the post, as `guid` does, is none."""

import re
from collections.abc import Callable, Iterator, Mapping

from webapp.content.front_matter import FrontMatter, Key
from webapp.content.key_names import leaves

_LINK_KEY = re.compile(
    r"link|link[-_]?url|redirect[-_]?to|via|(?:external|source|repo|demo|slides|video|project)(?:[-_]?(?:url|link))?",
    re.I,
)
_URL = re.compile(r"https?://[^\s{}]+", re.I)


def links_in(values: Mapping[str, object]) -> list[str]:
    return [url for _, value in _links(values, None) for url in _urls(value)]


def relinked(front_matter: FrontMatter, hero: str | None, new: Callable[[str], str]) -> FrontMatter:
    """Put `new(url)` in the place of each link, and of a hero that is a whole URL."""
    for key, value in list(_links(front_matter.data, hero)):
        urls = _urls(value)
        items = [new(item) if item in urls else item for item in (value if isinstance(value, list) else [value])]
        front_matter = front_matter.set(key, items if isinstance(value, list) else items[0])
    return front_matter


def _links(values: Mapping[str, object], hero: str | None) -> Iterator[tuple[Key, str | list[str]]]:
    for key, value in leaves(values):
        urls = _urls(value)
        if isinstance(value, str | list) and urls and (hero in urls or _LINK_KEY.fullmatch(key[-1])):
            yield key, value


def _urls(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and _URL.fullmatch(item)]
