"""Finding the links by which a post points to other pages of its own site."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from webapp.content.permalinks import PostFacts, url_path
from webapp.content.site_settings import SiteSettings
from webapp.content.urls.matching import is_list, loose

MAX_CHARACTERS = 100_000  # Of one post.
ALIAS_KEYS = ("aliases", "alias", "redirect_from")

_WORD = re.compile(r"[^\W_]+")
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_TARGET = r"""(?:\{\{ ?site\.\w+ ?\}\}){0,2}((?:https?:/)?/[^\s"'<>()#?{}]{1,500})"""
# Two patterns that each start with one character are much quicker to search for than one that starts with either.
_IN_MARKDOWN = re.compile(r"\](?:\(|: +)<?" + _TARGET)
_IN_A_TAG = re.compile(r"""=(?:(?<=href=)|(?<=to=))["']""" + _TARGET)
_FILE = re.compile(r"\.(?!html?$)[A-Za-z][A-Za-z0-9]{1,7}$")


def own_links(site: SiteSettings, body: str) -> set[str]:
    """Return the paths, from the host's top, of the absolute and root-relative links that could lead to posts."""
    body = body[:MAX_CHARACTERS]
    if "```" in body or "~~~" in body:
        body = _FENCED.sub("", body)
    host = _host(site.site_url or "")
    paths = set()
    for link in _IN_MARKDOWN.findall(body) + _IN_A_TAG.findall(body):
        is_relative = link.startswith("/") and not link.startswith("//")
        if not is_relative and not (host and host in link.lower() and _host(link) == host):
            continue
        path = link if is_relative else urlsplit(link).path
        if is_relative and not path.startswith(site.base_path + "/"):
            path = site.base_path + path  # Many generators put it in front.
        if path.startswith(site.base_path + "/") and path.strip("/") and not _FILE.search(path) and not is_list(path):
            paths.add(url_path(path))
    return paths


def aliases_in(front_matter: Mapping[str, object]) -> list[str]:
    """Return the old URLs that a post's front matter redirects to it."""
    keys = _alias_keys(tuple(front_matter))
    if not keys:
        return []
    values = map(front_matter.get, keys)
    return [str(alias) for value in values for alias in (value if isinstance(value, list) else [value])]


@lru_cache(maxsize=256)  # A sync asks about every post, and most have the same keys.
def _alias_keys(keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if key.lower() in ALIAS_KEYS]


def url_words(urls: list[str]) -> str:
    """Return the words of some URLs, each between spaces, so that a name is found however its signs are spelt."""
    return f" {' '.join(_WORD.findall(unquote(' '.join(urls)).lower()))} " if urls else ""


def is_alias(url_path: str, post: PostFacts) -> bool:
    """Say whether a link leads to a post through a redirect of its own, and so shows nothing of where it is."""
    aliases = {loose("/" + alias.lstrip("/")) for alias in aliases_in(post.front_matter)}
    return not aliases.isdisjoint([loose(url_path), loose(url_path).removeprefix(post.site.base_path)])


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower().removeprefix("www.")
    except ValueError:
        return ""
