"""Nuxt Content: files below `content`. Each has a path, which is its URL if a route of the site looks it up."""

import re
from collections.abc import Mapping

from webapp.content import slugs
from webapp.content.exclusions import anywhere, glob, tree
from webapp.content.generator_options import NuxtOptions
from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    MAX_EXCLUSIONS,
    exclude,
    include_only,
    set_patterns,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import below, join, name_of, parents, within
from webapp.content.permalinks import PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import SiteSettings

_ROUTE = r"(?:app/|src/)?pages/(?P<folder>(?:[^\[]*/)?)\[\[?(?P<rest>\.\.\.)?\w+\]\]?(?:/index)?\.vue"
_LOOKS_UP_PATH = re.compile(
    r"<(?:ContentDoc|content-doc)(?![^<>]*\bpath=)|(?:\broute|useRoute\(\))\.path\b|\bpath\s*\}\s*=\s*useRoute\("
)
_OLD_VERSION = re.compile(r'"@nuxt/content"\s*:\s*"[~^]?[12]\.')
_VERSION_NUMBER = re.compile(r"\d+(?:\.\d+)*(?:\.x)?")


def _part(name: str) -> str:
    """Return a file's or folder's name without the number that orders it, and without `.draft`."""
    if _VERSION_NUMBER.fullmatch(name):
        return name
    name = re.sub(r"^\d+\.", "", name).removesuffix(".draft")
    return "" if name == "index" else name


def _entry(post: PostFacts) -> str | None:
    parts = [slugs.npm_slugify(_part(name)) for name in post.inner.rpartition(".")[0].split("/")]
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
        site.nuxt = NuxtOptions("_path" if is_old else "path", config.get("respectPathCase").on)
        if not config.computes("app", "baseURL"):
            url = config.get("site", "url") or config.get("siteUrl") or config.get("sitemap", "hostname")
            set_site_url(site, url.text, config.get("app", "baseURL").text)

        content = join(site.root, config.get("srcDir").text if is_old else "", "content")
        named = [folder for folder in repository.sections(content) if _part(name_of(folder)).lower() in BLOG_NAMES]
        site.mixed_folders = [] if content in site.post_folders else [content]
        site.post_folders = site.post_folders or sorted({*usual_folders(repository, content), *named}) or [content]
        prefixes = {content: ""} | _read_collections(site, collections, content)
        site.content_folders = list(prefixes)
        routes = {
            found: repository.text(path) for path in files if (found := re.fullmatch(_ROUTE, below(path, site.root)))
        }
        if is_old:
            _exclude_as_version_2(site, config, content)
        else:  # Only version 2 has drafts of its own.
            site.ignores_drafts = not Script(*routes.values()).mentions_drafts()

        def pattern(folder: str) -> str | None:
            top = next((each for each in [folder, *parents(folder)] if each in prefixes), None)
            if top is None or config.has("i18n") or config.has("locales"):
                return None
            is_served = config.has("documentDriven") and not config.get("documentDriven").off
            is_served = is_served or _is_looked_up(
                join(prefixes[top], *map(_part, below(folder, top).split("/"))), routes
            )
            return "/" + join(prefixes[top], ":entry") if is_served else None

        set_patterns(site, {folder: pattern(folder) for folder in site.post_folders})
        site.page_permalinks = {folder: pattern(folder) for folder in prefixes}

    def is_draft(self, post: PostFacts) -> bool:
        return super().is_draft(post) or post.get("_draft") == "true"

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return usual and (post.get(post.site.nuxt.path_key) or usual)

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        return path if post.site.permalink_is_owners else path.rstrip("/")


def _read_collections(site: SiteSettings, config: Script, content: str) -> dict[str, str]:
    """Leave out what no collection takes. Return the prefix of the paths in each folder that has one of its own."""
    sources = [(keys, source.text) for keys, source in config.each("source") if source.text]
    sources += [(keys[:-1], text) for keys, text in config.all("source", "include")]
    globs = [(keys, text, glob(text)) for keys, text in sources]
    known = {keys for keys, _ in sources}
    if not config.has("cwd") and all(keys in known for keys, _ in config.each("source")):
        include_only(site, content, [pattern for _, _, pattern in globs], "no collection's source matches it")
    for keys, excluded in config.each("source", "exclude")[:MAX_EXCLUSIONS]:
        # One collection often excludes what another takes.
        others = [pattern for other, text, pattern in globs if other != keys[:-1] and not text.startswith("*")]
        exclude(site, content, map(tree, excluded.texts), "its collection's source excludes it", unless=others)
    prefixes = {keys[:-1]: prefix for keys, prefix in config.each("source", "prefix")}
    return {
        join(content, text.partition("*")[0]): join(prefixes[keys].text)
        for keys, text in sources
        if keys in prefixes and "*" in text
    }


def _exclude_as_version_2(site: SiteSettings, config: Script, content: str) -> None:
    exclude(site, content, [".*/[-_].*"], "Nuxt Content makes no page of a name that starts with “-” or “_”")
    exclude(site, content, [r".*\.draft[./].*"], "its name marks it as a draft")
    ignored = [anywhere(each.replace("\\\\", "\\")) for each in config.get("content", "ignores").texts]
    exclude(site, content, ignored, "the site's ignores setting matches it")


def _is_looked_up(folder: str, routes: Mapping[re.Match[str], str]) -> bool:
    """Return whether a route covers the paths in this folder, and finds each one's file by that very path."""
    for route, code in routes.items():
        top = route["folder"].rstrip("/")
        covers = top == folder.lower() or (route["rest"] and within(folder.lower(), top))
        if covers and (_LOOKS_UP_PATH.search(code) or f"`/{route['folder']}${{" in code):
            return True
    return False
