"""One host of a blog, and which URLs are its own."""

import re
from functools import lru_cache

import httpx

from webapp.content.permalinks import url_path as as_url_path

_URL = re.compile(r"(https?://[^/?#]*)([^?#]*)(\?[^#]*)?", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\?(?:page|paged|p)=\d+")


class Host:
    """The sites that share a host: one, or one for each language. With or without www and https it is the same."""

    def __init__(self, site_urls: list[str]) -> None:
        self.origin = origin_of(site_urls[0])
        self.name = name_of(self.origin)
        self.homes = sorted({path_of(url).rstrip("/") + "/" for url in site_urls}, key=lambda home: (len(home), home))

    def owns(self, url: str) -> bool:
        return name_of(origin_of(url)) == self.name

    def holds(self, url_path: str) -> bool:
        """Say whether a path is the blog's. Other projects may be published beside it."""
        return f"{url_path}/".startswith(tuple(self.homes))


def origin_of(url: str) -> str:
    found = _URL.match(url)
    return found[1].lower() if found else ""


@lru_cache(maxsize=256)
def name_of(origin: str) -> str:
    try:
        return httpx.URL(origin).netloc.decode().removeprefix("www.")
    except (httpx.InvalidURL, UnicodeError):
        return ""


def path_of(url: str) -> str:
    """Return a URL's path as a post's is spelt. Of its query, only the number of a list's page matters."""
    found = _URL.match(url)
    if not found:
        return "/"
    return as_url_path(found[2]) + (found[3] if found[3] and _PAGE_NUMBER.fullmatch(found[3]) else "")


def target_of(url: str) -> str:
    """Return what follows a URL's host, exactly."""
    return "/" + url[len(origin_of(url)) :].removeprefix("/")
