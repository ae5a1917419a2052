"""Which front matter keys may decide whether a file is a public post, and at which URL."""

import re
from collections.abc import Iterable

import msgspec

from webapp.content.site import Site
from webapp.content.urls.learnt import Finding

# Parts of the names that any generator's rules read for that. Too many cost only time.
_PLACING = re.compile(
    r"title|date|slug|url|link|path|alias|redirect|categor|tag|taxonom|lang|locale|^id$|output|format|save|eleventy"
    r"|draft|pub|status|render|build|headless|cascade|layout|type|template|creat|added|post|mod|website"
)


def may_place(site: Site, findings: Iterable[Finding], key: str) -> bool:
    """Say whether a key, with dots between its parts, may matter. A pattern or a template can name any key."""
    parts = key.lower().split(".")
    if any(map(_PLACING.search, parts)) or site.generator == "eleventy":
        return True
    named = {name.lower() for name in (*site.rules.date_keys_of(site), site.nuxt.path_key)}
    named |= set(re.findall(r":(\w+)", msgspec.json.encode([site.settings, list(findings)]).decode().lower()))
    return not named.isdisjoint(parts)
