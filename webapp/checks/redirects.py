"""The URLs that a repository's rules send elsewhere. One in doubt is among them, and so is not called dead."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import re2

from webapp.content.moving.site_rules import site_rules
from webapp.content.paths import name_of
from webapp.content.repository import Repository
from webapp.content.site import Site
from webapp.errors import PermanentError

HOST_FILES = {"netlify.toml", "vercel.json", "firebase.json", "staticwebapp.config.json", "redirects.json"}
# Rules in these are programs, and so are those that `_COMPUTED` finds.
SERVER_FILES = {"nginx.conf", "caddyfile", "web.config", "_worker.js"}
MAX_FILES = 50

_LINE = re.compile(r"^\ufeff?[ \t]*+(?:https?://[^/\s]++)?(/\S*+)[ \t]++(.++)", re.M)
_NOT_FOUND = re.compile(r"\s4\d\d!?(?:\s|$)")
_APACHE = re.compile(r"""^[ \t]*+Redirect(?:Permanent|Temp)?[ \t]++(?:\w++[ \t]++)?"?(/[^\s"]*+)""", re.M | re.I)
_SOURCE = re.compile(r"""\b(?:from|source|src|route)["']?\s*+[=:]\s*+["'](?:https?://[^/"']++)?(/[^"'\n]*+)""")
_QUOTED = re.compile(r"""["'`](/[^"'`\s]*+)["'`]""")
_COMPUTED = re.compile(r"^[ \t]*+(?:RewriteRule|RedirectMatch)\b|\bcreateRedirects?\b", re.M | re.I)
_WILD = re.compile(r"/?:\w+[*+]|/?\*|/?(?::\w+)?\(.*\)[*+?]?|(:\w+|\[\.*\w+\])")


class Redirects(NamedTuple):
    exact: list[str]
    patterns: list[str]  # RE2's, for whole paths in lower case, without a final slash.
    is_whole: bool  # False if the repository has rules that cannot be read.
    config: str  # The text of the site's config files, which may name pages that no file stands for.


def redirects_of(site: Site, repository: Repository) -> Redirects:
    names = {*HOST_FILES, "_redirects", ".htaccess"}
    host_files = [path for path in repository.paths if name_of(path) in names]
    configs = site.rules.files(repository, site.root)[:MAX_FILES]
    repository.fetch(host_files[:MAX_FILES] + configs)
    texts = {path: repository.text(path) for path in host_files[:MAX_FILES] + configs}
    sources = [source for path, text in texts.items() for source in _sources(name_of(path), text)]
    with suppress(PermanentError):
        rules = site_rules(site, repository, has_aliases=True)
        sources += [rule.source for rule in rules.rules] if rules else []
    is_whole = (
        len(host_files) <= MAX_FILES
        and not any(name_of(path).lower() in SERVER_FILES for path in repository.paths)
        and not any(path in repository.broken for path in host_files)
        and not any(map(_COMPUTED.search, texts.values()))
    )
    return Redirects(
        [source for source in sources if not _WILD.search(source)],
        [_pattern(source) for source in sources if _WILD.search(source)],
        is_whole,
        "\n".join(texts[path] for path in configs),
    )


def _sources(name: str, text: str) -> Iterator[str]:
    if name == "_redirects":
        for source, rest in _LINE.findall(text):
            if not _NOT_FOUND.search(rest) and (source != "/*" or ":splat" in rest):
                yield source
    elif name == ".htaccess":
        yield from (source.rstrip("/") + "/*" for source in _APACHE.findall(text))
    elif name in HOST_FILES or "redirect" in text.lower():
        found = (_SOURCE if name in HOST_FILES - {"redirects.json"} else _QUOTED).findall(text)
        # A rule for every URL sets headers, or shows the page for what is not found.
        yield from (source for source in found if _WILD.sub("", source).strip("/"))


def _pattern(source: str) -> str:
    source = source.lower().rstrip("/").removesuffix(".html")
    pieces, position = [], 0
    for wild in _WILD.finditer(source):
        pieces += [re2.escape(source[position : wild.start()]), "[^/]+" if wild[1] and "." not in wild[1] else ".*"]
        position = wild.end()
    return "".join([*pieces, re2.escape(source[position:])])
