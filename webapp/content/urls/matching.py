"""Telling which post a URL means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content import slugs
from webapp.content.paths import LOCALE

_ENDING = re.compile(r"(?:/index)?\.html?$")
_DATE_FIRST = re.compile(
    r"^\d{4}[-_]?\d\d?[-_]?\d\d?(?:[-_. ]+|$)(?<=\D)|^\d{4}-\d\d-\d\d$"
    r"|^(?:0[1-9]|1[0-2])-[0-3]\d[-_](?=.)"  # The year is the folder's name.
)
_LISTS = re.compile(r"/(?:tags?|categor(?:y|ies)|topics?|series|authors?|page)/[^/]+$", re.IGNORECASE)
_FOLDER_FILES = frozenset({"", "index", "_index", "page", "+page", "readme"})


class Named(NamedTuple):
    path: str
    title: str
    day: date | None
    url_path: str | None


def loose(url_path: str) -> str:
    """Return what is equal for the spellings of a URL that hosts take for one another."""
    path = unquote(url_path).rstrip("/")
    return _ENDING.sub("", path) if ".htm" in path else path


def without_date(name: str) -> str:
    return _DATE_FIRST.sub("", name)


def is_list(url_path: str) -> bool:
    """Say whether this looks like the page of a tag or the like, which may well be named as a post is."""
    return bool(_LISTS.search(loose(url_path)))


class Names:
    """Finds a post by its URL, or else by the name or title in the last part of another."""

    def __init__(self, posts: Iterable[Named]) -> None:
        self._posts = list(posts)
        self._by_url: dict[str, list[Named]] = defaultdict(list)
        for post in self._posts:
            if post.url_path:
                self._by_url[loose(post.url_path)].append(post)

    def find(self, url_path: str) -> str | None:
        """Return the path of the one post that the URL means."""
        url = loose(url_path)
        found = self._by_url.get(url)
        if not found and not is_list(url):
            found = self._by_name.get(_key(url.rpartition("/")[2]))
        likeliest = _likeliest(found, url) if found else []
        return likeliest[0].path if len(likeliest) == 1 else None

    @cached_property
    def _by_name(self) -> dict[str, list[Named]]:
        by_name = defaultdict(list)
        key_of = cache(_key)  # A post's file and URL are often named alike, as are its translations.
        for post in self._posts:
            names = {_name_in(post.path), post.title, loose(post.url_path or "").rpartition("/")[2]}
            for key in set(map(key_of, names)) - {""}:
                by_name[key].append(post)
        return by_name


def _key(name: str) -> str:
    """Return a name's letters and digits, on which the ways to make a slug agree."""
    return slugs.zola(without_date(name) or name).replace("-", "")


def _name_in(path: str) -> str:
    folder, _, file = path.rpartition("/")
    name = file.rpartition(".")[0]
    bare, _, suffix = name.rpartition(".")
    name = bare if bare and LOCALE.fullmatch(suffix) else name
    is_dated = name[:1].isdigit() and not without_date(name)
    return folder.rpartition("/")[2] if without_date(name).lower() in _FOLDER_FILES and not is_dated else name


def _likeliest(posts: list[Named], url: str) -> list[Named]:
    """Return those among namesakes whose folders, language and date have most in common with the URL."""
    if len(posts) == 1:
        return posts
    words = _words(url)

    def likeness(post: Named) -> tuple[int, bool]:
        own = _words(post.path)
        is_translation = any(map(LOCALE.fullmatch, own - words))
        return len(words & (own | _words(str(post.day or "")))), not is_translation

    best = max(map(likeness, posts))
    return [post for post in posts if likeness(post) == best]


def _words(text: str) -> set[str]:
    return set(slugs.words(text).lower().split("-"))
