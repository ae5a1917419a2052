"""Permalink patterns such as `/:year/:month/:slug/`, and the post that fills them in."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from urllib.parse import quote

from msgspec import Struct

from webapp.content import slugs
from webapp.content.dates import MONTHS, WEEKDAYS
from webapp.content.paths import folder_of
from webapp.content.site_settings import SiteSettings


class Basis(StrEnum):
    """What a URL that was worked out from the repository rests on."""

    OWN = "own"  # The post's front matter spells it out.
    OWNER = "owner"  # The pattern that the owner typed.
    RULE = "rule"  # A rule that the generator really has.
    CONVENTION = "convention"  # What such a route usually does. The site's code may do otherwise.


class PostFacts(Struct):
    """What a generator's rules may ask about one post."""

    site: SiteSettings
    path: str
    inner: str  # The path below the content folder.
    home: str  # The content folder; for a translation, the default language's.
    folder: str  # Below that, without a locale's folder or a bundle's own.
    name: str  # The file's name, or its bundle's, without locale or extension.
    locale: str
    bundled: bool
    suffixed: bool  # Whether the locale is in the file's name.
    front_matter: Mapping[str, object] = {}  # With what it inherits.
    has_front_matter: bool = False
    inherited: Sequence[Mapping[str, object]] = ()
    title: str = ""
    date: datetime | None = None  # As the URL sees it.
    categories: list[str] = []

    @property
    def stem(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name

    def get(self, key: str) -> str:
        value = self.front_matter.get(key)
        return value.strip() if isinstance(value, str) else ""


Token = Callable[[PostFacts], str | None]


def dated(part: Callable[[datetime], object]) -> Token:
    return lambda post: str(part(post.date)) if post.date else None


def locale_prefix(post: PostFacts) -> str:
    if post.locale in post.site.locale_addresses:
        return ""
    return post.locale if post.site.prefix_default_locale or post.locale != post.site.default_locale else ""


TOKENS: dict[str, Token] = {
    "year": dated(lambda date: date.year),
    "short_year": dated(lambda date: f"{date.year % 100:02}"),
    "month": dated(lambda date: f"{date.month:02}"),
    "i_month": dated(lambda date: date.month),
    "short_month": dated(lambda date: MONTHS[date.month - 1][:3]),
    "long_month": dated(lambda date: MONTHS[date.month - 1]),
    "day": dated(lambda date: f"{date.day:02}"),
    "i_day": dated(lambda date: date.day),
    "y_day": dated(lambda date: f"{date:%j}"),
    "w_year": dated(lambda date: f"{date:%G}"),
    "week": dated(lambda date: f"{date:%V}"),
    "w_day": dated(lambda date: date.isoweekday()),
    "short_day": dated(lambda date: WEEKDAYS[date.weekday()][:3]),
    "long_day": dated(lambda date: WEEKDAYS[date.weekday()]),
    "hour": dated(lambda date: f"{date.hour:02}"),
    "minute": dated(lambda date: f"{date.minute:02}"),
    "second": dated(lambda date: f"{date.second:02}"),
    "slug": lambda post: post.get("slug") or post.name,
    "name": lambda post: post.name,
    "title": lambda post: slugs.words(post.title).lower(),
    "folder": lambda post: post.folder,
    "path": lambda post: folder_of(post.inner) if post.bundled else f"{folder_of(post.inner)}/{post.name}",
    "file": lambda post: post.inner.rpartition(".")[0],
    "section": lambda post: post.folder.partition("/")[0],
    "category": lambda post: slugs.words(post.categories[0]).lower() if post.categories else "",
    "categories": lambda post: "/".join(slugs.words(name).lower() for name in post.categories),
    "locale": locale_prefix,
    "lang": lambda post: post.locale or post.get("lang") or None,
}

TOKEN = re.compile(r":([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*|\d+)(?:\[([\w:]{1,12})\])?")
_SLASHES = re.compile("//+")
_SAFE = re.compile(r"[A-Za-z0-9/._-]*")
_UNSAFE = re.compile(r"(?:[^\w/.~!$&'()*+,;=:@%-]|%(?![0-9A-Fa-f]{2}))+", re.ASCII)


def expand(pattern: str, post: PostFacts, tokens: Mapping[str, Token]) -> str | None:
    """Fill in a pattern, or give None if the post lacks a part. A name that is no token is a front matter key."""
    start, parts = split_pattern(pattern)
    for name, span, after in parts:
        token = tokens.get(name) or TOKENS.get(name)
        value = token(post) if token else post.get(name) or None
        if value is None:
            return None
        start += (_slice(value, span) if span else value) + after
    return start


def url_path(path: str) -> str:
    """Return `path` as it stands in a URL."""
    path = "/" + path.lstrip("/")
    if "//" in path:
        path = _SLASHES.sub("/", path)
    if path.endswith("/index.html"):
        path = path.removesuffix("index.html")
    return path if _SAFE.fullmatch(path) else _UNSAFE.sub(lambda found: quote(found[0], errors="replace"), path)


def from_strftime(layout: str) -> str:
    names = {"Y": "year", "y": "short_year", "m": "month", "-m": "i_month", "b": "short_month", "B": "long_month"}
    names |= {"d": "day", "-d": "i_day", "j": "y_day", "H": "hour", "M": "minute", "S": "second"}
    return re.sub("%(-?.)", lambda code: ":" + names.get(code[1], "unknown"), layout)


@lru_cache(maxsize=256)
def split_pattern(pattern: str) -> tuple[str, list[tuple[str, str, str]]]:
    """Return the text before the first token, and each token's name, its span and the text after it."""
    start, *rest = TOKEN.split(pattern)
    return start, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def _slice(value: str, span: str) -> str:
    """Return some of the parts of a path, as in `:sections[1:]` and `:sections[last]`."""
    parts = value.split("/")
    numbers = span.replace("last", str(len(parts) - 1)).split(":")
    ends = [int(number) if number.isdecimal() else None for number in numbers]
    return "/".join(parts[ends[0] : ends[1]] if len(ends) > 1 else parts[ends[0] :][:1])
