"""The order in which to open a site's pages, when posts are still to be found."""

import heapq
import re
from collections.abc import Iterable
from enum import IntEnum

from webapp.content.urls.matching import is_list, loose
from webapp.models.site_visit import Entry

_INDEX = re.compile(
    r"/(?:(?:posts?|blog|archives?|articles|writing|notes|news|all|\d{4})|(?:page[/-]?|index|blog/|posts/)\d+)$|=\d+$",
    re.IGNORECASE,
)
_TERMS = re.compile(r"/(?:tags?|categor(?:y|ies)|topics?|series|authors?)(?:/|$)", re.IGNORECASE)


class Promise(IntEnum):
    """How likely a page is to be a post or to lead to some, the likeliest first."""

    BESIDE_POSTS = 0
    INDEX = 1
    LISTED = 2
    LINKED = 3
    TERMS = 4


def shape_of(url_path: str) -> str:
    """Return what the URLs that one pattern makes have in common."""
    return re.sub(r"\d+", "0", loose(url_path).rpartition("/")[0])


class Trail:
    """The pages that are yet to be opened. Each comes up once."""

    def __init__(self, posts_at: Iterable[str]) -> None:
        self._shapes = set(map(shape_of, posts_at))
        self._seen: set[str] = set()
        self._waiting: list[tuple[Promise, int, str]] = []

    def add(self, entries: Iterable[Entry], promise: Promise) -> None:
        for entry in entries:
            if (key := loose(entry.url_path)) not in self._seen:
                self._seen.add(key)
                heapq.heappush(self._waiting, (self._promise(key, promise), len(self._seen), entry.url_path))

    def take(self, count: int) -> list[str]:
        return [heapq.heappop(self._waiting)[-1] for _ in range(min(count, len(self._waiting)))]

    def _promise(self, key: str, otherwise: Promise) -> Promise:
        if _TERMS.search(key):
            return Promise.TERMS
        if _INDEX.search(key) or is_list(key):
            return Promise.INDEX
        return Promise.BESIDE_POSTS if shape_of(key) in self._shapes else otherwise
