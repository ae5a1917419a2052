"""Nuxt Content: files below `content`. Each has a path, which is its URL if a route of the site looks it up."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from webapp.content import slugs
from webapp.content.exclusions import anywhere, glob, literal, tree
from webapp.content.generator_options import NuxtOptions
from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    MAX_EXCLUSIONS,
    exclude,
    set_patterns,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import below, join, name_of, parents, stem_of, within
from webapp.content.permalinks import PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import KeyPath, Script
from webapp.content.site_settings import SiteSettings

_ROUTE = r"(?:app/|src/)?pages/(?P<folder>(?:[^\[]*/)?)\[\[?(?P<rest>\.\.\.)?\w+\]\]?(?:/index)?\.vue"
_LOOKS_UP_PATH = re.compile(
    r"<(?:ContentDoc|content-doc)(?![^<>]*\bpath=)|(?:\broute|useRoute\(\))\.path\b|\bpath\s*\}\s*=\s*useRoute\("
)
_OLD_VERSION = re.compile(r'"@nuxt/content"\s*:\s*"[~^]?[12]\.')
_VERSION_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:\.x)?")
_SLUG_OPTIONS = ("replacement", "remove", "strict", "locale", "trim")


class _Source(NamedTuple):
    """The files that a collection takes."""

    keys: KeyPath  # Its place in the config.
    folder: str
    include: str
    prefix: str | None  # None if it has none, and "" if it cannot be read.

    @property
    def pattern(self) -> str:
        return literal(self.folder) + glob(self.include)


def _part(name: str) -> str:
    """Return a file's or folder's name without the number that orders it, and without `.draft`."""
    if _VERSION_NUMBER.fullmatch(name):
        return name
    name = re.sub(r"^\d+\.", "", name).removesuffix(".draft")
    return "" if name == "index" else name


def _entry(post: PostFacts) -> str | None:
    parts = [slugs.npm_slugify(_part(name)) for name in re.split("[/:]", stem_of(post.inner))]
    if None in parts:
        return None
    path = "/".join(filter(None, parts))
    return path if post.site.nuxt.keep_case else path.lower()


class NuxtContent(Generator):
    name = "nuxt"
    label = "Nuxt Content"
    marker = rf"nuxt\.config{SCRIPT}"
    settings = rf"content\.config{SCRIPT}|package\.json|{_ROUTE}"
    hidden_prefixes = (".",)
    extensions = ("md",)
    guesses_locales = True
    bundles_images = False
    tokens = {"entry": _entry}

    def recognises(self, repository: Repository, root: str) -> bool:
        named = any("@nuxt/content" in repository.text(path) for path in self.files(repository, root))
        return named or bool(repository.markdown(join(root, "content")))

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        files = self.files(repository, site.root)
        config = repository.script(*(path for path in files if name_of(path).startswith("nuxt.config")))
        collections = repository.script(*(path for path in files if name_of(path).startswith("content.config")))
        package = repository.text(join(site.root, "package.json"))
        is_old = not collections.text and bool(_OLD_VERSION.search(package))
        keeps_case = config.get("respectPathCase").on if is_old else config.get("slugifyOptions", "lower").off
        site.nuxt = NuxtOptions("_path" if is_old else "path", keeps_case)
        if not config.computes("app", "baseURL"):
            url = config.get("site", "url") or config.get("siteUrl") or config.get("sitemap", "hostname")
            set_site_url(site, url.text, config.get("app", "baseURL").text)

        content = join(site.root, config.get("srcDir").text if is_old else "", "content")
        sources = _sources(collections, site.root, content)
        homes = list(dict.fromkeys([content, *(source.folder for source in sources)]))
        site.mixed_folders = [home for home in homes if home not in site.post_folders and not _is_blog(home)]
        blogs = {folder for home in homes for folder in _blog_folders(repository, home)}
        site.post_folders = site.post_folders or sorted(blogs) or [content]
        _exclude_untaken(site, collections, sources, homes)
        prefixes = dict.fromkeys(homes, "") | _prefixes(sources)
        site.content_folders = list(prefixes)
        routes = {
            found: repository.text(path) for path in files if (found := re.fullmatch(_ROUTE, below(path, site.root)))
        }
        if is_old:
            _exclude_as_version_2(site, config, content)
        else:  # Only version 2 has drafts of its own.
            site.ignores_drafts = not Script(*routes.values()).mentions_drafts()
            exclude(site, content, [glob("**/~*")], "Nuxt Content takes it for an editor's temporary file")
        has_own_slugs = any(config.has("slugifyOptions", name) for name in _SLUG_OPTIONS)

        def pattern(folder: str) -> str | None:
            top = next((each for each in [folder, *parents(folder)] if each in prefixes), None)
            if top is None or (prefix := prefixes[top]) is None:
                return None
            if has_own_slugs or config.has("i18n") or config.has("locales"):
                return None
            is_served = config.has("documentDriven") and not config.get("documentDriven").off
            is_served = is_served or _is_looked_up(join(prefix, *map(_part, below(folder, top).split("/"))), routes)
            return "/" + join(prefix, ":entry") if is_served else None

        set_patterns(site, {folder: pattern(folder) for folder in site.post_folders})
        site.page_permalinks = {folder: pattern(folder) for folder in prefixes}

    def is_draft(self, post: PostFacts) -> bool:
        return super().is_draft(post) or post.get("_draft") == "true"

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return usual and (post.get(post.site.nuxt.path_key) or usual)

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        return path if post.site.permalink_is_owners else path.rstrip("/")


def _is_blog(folder: str) -> bool:
    return _part(name_of(folder)).lower() in BLOG_NAMES


def _blog_folders(repository: Repository, home: str) -> list[str]:
    if _is_blog(home):
        return [home]
    return [*usual_folders(repository, home), *filter(_is_blog, repository.sections(home))]


def _sources(config: Script, root: str, content: str) -> list[_Source]:
    """Return the collections' sources in this repository, as far as their config spells them out."""
    includes = [*config.all("source"), *((keys[:-1], text) for keys, text in config.all("source", "include"))]
    counts = Counter(keys for keys, _ in includes)
    cwds, prefixes, remote = (
        # In a list of sources, there is no telling which one a setting belongs to.
        {keys[:-1]: value.text if counts[keys[:-1]] == 1 else "" for keys, value in config.each("source", name)}
        for name in ("cwd", "prefix", "repository")
    )
    return [
        _Source(keys, join(root, cwds[keys]) if keys in cwds else content, include, prefixes.get(keys))
        for keys, include in includes
        if keys not in remote and cwds.get(keys, ".")[:1] not in ("", "/", "~")
    ]


def _exclude_untaken(site: SiteSettings, config: Script, sources: Sequence[_Source], folders: Sequence[str]) -> None:
    """Leave out what no collection takes."""
    homes = {source.keys: source.folder for source in sources}
    known = {*homes, *(keys[:-1] for keys, _ in config.each("source", "repository"))}
    if sources and all(keys in known for keys, _ in config.each("source")):
        everything = [literal(folder) + "/.*" for folder in folders]
        exclude(site, "", everything, "no collection's source matches it", unless=[each.pattern for each in sources])
    for keys, excluded in config.each("source", "exclude")[:MAX_EXCLUSIONS]:
        if (home := homes.get(keys[:-1])) is not None:
            # One collection often excludes what another takes.
            others = [each.pattern for each in sources if each.keys != keys[:-1] and not each.include.startswith("*")]
            patterns = [literal(home) + tree(each) for each in excluded.texts]
            exclude(site, "", patterns, "its collection's source excludes it", unless=others)


def _prefixes(sources: Sequence[_Source]) -> dict[str, str | None]:
    """Return the prefix of the paths in each folder that has one of its own. It is None where it is not known."""
    return {
        join(source.folder, source.include.partition("*")[0]): join(source.prefix) if source.prefix else None
        for source in sources
        if source.prefix is not None and "*" in source.include
    }


def _exclude_as_version_2(site: SiteSettings, config: Script, content: str) -> None:
    exclude(site, content, [".*/-.*"], "Nuxt Content makes no page of a name that starts with “-”")
    exclude(site, content, [r".*\.draft[./].*"], "its name marks it as a draft")
    ignored = [anywhere(each.replace("\\\\", "\\")) for each in config.get("content", "ignores").texts]
    exclude(site, content, ignored, "the site's ignores setting matches it")


def _is_looked_up(folder: str, routes: Mapping[re.Match[str], str]) -> bool:
    """Return whether a route covers the paths in this folder, and finds each one's file by that very path."""
    for route, code in routes.items():
        top = "/".join(name for name in route["folder"].split("/") if name and not name.startswith("("))
        covers = top == folder.lower() or (route["rest"] and within(folder.lower(), top))
        if covers and (_LOOKS_UP_PATH.search(code) or f"`/{join(top, '${')}" in code):
            return True
    return False
