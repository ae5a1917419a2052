"""The shapes in which front matter can hold the links to a post's copies. Whatever else a key holds stays."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from webapp.content.front_matter import FrontMatter, Key
from webapp.errors import PermanentError
from webapp.platforms.signs import as_list, status_url

_STATUS = re.compile(r"https?://(?P<host>[^/]+)/@(?P<user>[\w.-]+)/(?:statuses/)?(?P<id>\w+)")


@dataclass(frozen=True)
class Shape(ABC):
    label: str
    usual_key: str
    only: str | None = None  # The one platform whose link it takes.

    def takes(self, site: str) -> bool:
        return self.only in (None, site)

    @abstractmethod
    def add(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        """Add a link that the key lacks. Where there is room for only one, the first stays."""

    @abstractmethod
    def remove(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        """Take out a link, if it is still as it was written."""


class Links(Shape):
    """Every link. A post that has a list or a map already goes on with that, so this is only what a new key gets."""

    def add(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        held = header.get(key) or self.empty()
        if isinstance(held, dict):
            return header if held.get(site) else header.set((*key, site), url)
        urls = as_list(held) if isinstance(held, str) else held
        if not all(isinstance(each, str) and "://" in each for each in urls):
            raise _taken(key)
        return header.set(key, [*urls, url])

    def remove(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        held = header.get(key)
        urls = as_list(held) if isinstance(held, str) else held
        if isinstance(urls, list) and url in urls:
            left = [each for each in urls if each != url]
            return header.set(key, left) if left else header.remove(key)
        return header.remove((*key, site)) if header.get((*key, site)) == url else header

    def empty(self) -> Any:
        return []


class LinksBySite(Links):
    def empty(self) -> Any:
        return {}


class OneLink(Shape):
    def add(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        held = header.get(key)
        if held and "://" not in str(held):
            raise _taken(key)
        return header if held else header.set(key, url)

    def remove(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        return header.remove(key) if header.get(key) == url else header


@dataclass(frozen=True)
class StatusParts(Shape):
    """A status as its host, author and id."""

    user_key: str = "username"

    def add(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        held = header.get(key) or {}
        if not isinstance(held, dict):  # Many themes take `comments` for a switch.
            raise _taken(key)
        if not held.get("id"):
            for name, value in self._parts(url).items():
                header = header.set((*key, name), value)
        return header

    def remove(self, header: FrontMatter, key: Key, site: str, url: str) -> FrontMatter:
        parts = self._parts(url)
        if all(header.get((*key, name)) == value for name, value in parts.items()):
            for name in parts:
                header = header.remove((*key, name))
        return header

    def _parts(self, url: str) -> dict[str, str]:
        found = _STATUS.fullmatch(url)
        if found is None:
            raise PermanentError(f"{url} does not name the author and the id of its status.")
        return {"host": found["host"], self.user_key: found["user"], "id": found["id"]}


SHAPES: dict[str, Shape] = {
    "list": Links("A list of links", "syndication"),
    "map": LinksBySite("A map from each site to its link", "syndication"),
    "mastodon": StatusParts("Mastodon: host, username and id", "comments", "mastodon"),
    "mastodon-user": StatusParts("Mastodon: host, user and id", "comments", "mastodon", "user"),
    "mastodon-url": OneLink("Mastodon: the link", "mastodon_toot_url", "mastodon"),
    "bluesky-url": OneLink("Bluesky: the link", "blueskyUri", "bluesky"),
}


def urls_in(value: object) -> list[str]:
    """Return what a key holds, in any of these shapes."""
    if isinstance(value, dict):
        return [url] if (url := status_url(value)) else urls_in(list(value.values()))
    if isinstance(value, list):
        return [url for each in value for url in urls_in(each)]
    return as_list(value) if isinstance(value, str) else []


def _taken(key: Key) -> PermanentError:
    return PermanentError(f"{'.'.join(key)} holds something else, so it was left alone. Choose another key.")
