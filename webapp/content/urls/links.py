"""Finding the links by which a post points to other pages of its own site."""

import re
from urllib.parse import urlsplit

from webapp.content.permalinks import url_path
from webapp.content.site_settings import SiteSettings
from webapp.content.urls.matching import is_list

MAX_CHARACTERS = 100_000  # Of one post.

_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_LINK = re.compile(
    r"""[\]=](?:\(<?|: +<?|(?:(?<=href=)|(?<=to=))["'])"""
    r"""(?:\{\{ ?site\.\w+ ?\}\}){0,2}((?:https?:/)?/[^\s"'<>()#?{}]{1,500})"""
)
_FILE = re.compile(r"\.(?!html?$)[A-Za-z][A-Za-z0-9]{1,7}$")


def own_links(site: SiteSettings, body: str) -> set[str]:
    """Return the paths, from the host's top, of the absolute and root-relative links that could lead to posts."""
    body = body[:MAX_CHARACTERS]
    host = _host(site.site_url or "")
    paths = set()
    for link in _LINK.findall(_FENCED.sub("", body) if "```" in body or "~~~" in body else body):
        is_relative = link.startswith("/") and not link.startswith("//")
        if not is_relative and not (host and _host(link) == host):
            continue
        path = link if is_relative else urlsplit(link).path
        if is_relative and not path.startswith(site.base_path + "/"):
            path = site.base_path + path  # Many generators put it in front.
        if path.startswith(site.base_path + "/") and path.strip("/") and not _FILE.search(path) and not is_list(path):
            paths.add(url_path(path))
    return paths


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc.lower().removeprefix("www.")
    except ValueError:
        return ""
