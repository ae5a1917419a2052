"""Astro: content collections, at the URLs that the routes in `src/pages` give them."""

import re

from webapp.content import slugs
from webapp.content.exclusions import glob, literal, signed
from webapp.content.generator_options import AstroOptions
from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    blog_sections,
    exclude,
    file_route,
    route_pattern,
    set_patterns,
    set_site_url,
    usual_folders,
)
from webapp.content.hero.keys import find_hero
from webapp.content.paths import below, join, name_of, within
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import SiteSettings

_PUBLISHED_FLAG = re.compile(r"\bpublished\s*:\s*z\s*\.bool")
_STRIPS_DATE = re.compile(r"\\d\{4\}|\.(?:id|slug)\.(?:slice|substring)\(11\)")


def _slugged(path: str) -> str:
    return "/".join(map(slugs.github, path.split("/")))


def _entry_id(post: PostFacts) -> str | None:
    """Return the entry's id, with any locale's folder. Only the site's code knows what a locale's suffix becomes."""
    if post.suffixed:
        return None
    return post.get("slug") or _slugged(post.inner.rpartition(".")[0]).removesuffix("/index")


def _shown_path(post: PostFacts) -> str | None:
    """Return AstroPaper's path: the folders that do not start with an underscore, then the end of the entry's id."""
    folders = [slugs.github(folder) for folder in post.inner.split("/")[:-1] if not folder.startswith("_")]
    entry = _entry_id(post)
    return entry and join(*folders, name_of(entry))


class Astro(Generator):
    name = "astro"
    label = "Astro"
    marker = rf"astro\.config{SCRIPT}"
    settings = rf"src/(?:content[./]config|config|consts|constants|site[.-]config){SCRIPT}|src/pages/.*\[.*\.astro"
    static = ["public"]
    hidden_prefixes = (".",)
    guesses_locales = True
    date_keys = ("pubDate", *Generator.date_keys)
    hero_key = ("heroImage",)
    bundles_images = False
    tokens = {
        "slug": lambda post: post.get("slug") or _slugged(post.stem),
        "id": _entry_id,
        "shown_path": _shown_path,
        "route": lambda post: file_route(post, ["src/pages"]),
    }

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        files = self.files(repository, site.root)
        config = repository.script(*(path for path in files if not path.endswith(".astro")))
        main = repository.script(*(path for path in files if name_of(path).startswith("astro.config")))
        if main.has("site") and not (main.has("base") and not config.get("base")):
            base = config.get("base").text if main.has("base") else ""
            set_site_url(site, (main.get("site") or config.get("site")).text, base)
        site.locales = config.get("i18n", "locales").texts
        site.default_locale = config.get("i18n", "defaultLocale").text
        site.prefix_default_locale = config.get("prefixDefaultLocale").on
        site.static_folders = [join(site.root, main.get("publicDir").text or "public")]

        collections = self._collections(site, repository, config)
        named = [name_of(folder) for folder, name in collections.items() if name in BLOG_NAMES]
        site.post_folders = site.post_folders or blog_sections(repository, list(collections), self.dialect, named)
        site.astro = AstroOptions(imports_images="image()" in config.text)
        pages = join(site.root, "src/pages")
        routes = {below(path, pages)[:-6]: repository.text(path) for path in files if path.endswith(".astro")}
        schema = re.findall(r"\b(\w++)\s*:\s*(?:z\s*\.|image\(\))", config.text)
        if hero := find_hero(dict.fromkeys(schema, ".")):
            site.theme_hero_key = ".".join(hero[0])
        # Astro has no drafts of its own, and drops a key that the schema lacks.
        code = config if schema else Script(*routes.values())
        site.ignores_drafts = not code.mentions_drafts() and not _PUBLISHED_FLAG.search(config.text)
        ending = _url_ending(main)
        patterns: dict[str, str | None] = {}
        for folder in site.post_folders:
            if within(folder, pages):
                pattern: str | None = "/:route"
            elif config.has("generateId"):
                pattern = None
            else:
                pattern = _route(collections.get(folder, name_of(folder)), routes)
            patterns[folder] = pattern and pattern + ending
        set_patterns(site, patterns)
        others = [folder for folder in collections if folder not in site.post_folders]
        site.mixed_folders = [folder for folder in [*others, pages] if folder not in site.post_folders]
        site.content_folders = [folder for folder in others if not any(within(each, folder) for each in patterns)]
        site.page_permalinks = {pages: "/:route" + ending}
        for folder in site.content_folders:
            if not config.has("generateId") and (pattern := _route(collections[folder], routes)):
                site.page_permalinks[folder] = pattern + ending
        _find_exclusions(site, config)

    def _collections(self, site: SiteSettings, repository: Repository, config: Script) -> dict[str, str]:
        """Return each collection's name, by its folder."""
        found = {folder: name_of(folder) for folder in repository.sections(join(site.root, "src/content"))}
        for keys, base in config.all("loader", "base"):
            folder = join(site.root, base)
            if repository.markdown(folder):
                found = {other: name for other, name in found.items() if not within(other, folder)}
                found[folder] = keys[-3].removesuffix("Collection") if len(keys) > 2 else name_of(folder)
        for folder in usual_folders(repository, join(site.root, "src")):
            if not any(within(folder, other) or within(other, folder) for other in found):
                found[folder] = name_of(folder)
        if found:
            return found
        # The site's code imports the posts itself, often from where an earlier generator kept them.
        outside = usual_folders(repository, site.root) or filter(repository.markdown, [join(site.root, "content")])
        return {folder: name_of(folder) for folder in outside}

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        if site.astro.imports_images:  # The schema's image() takes a path from the post, and none in public.
            return ":here" if bundled else join(site.root, "src/assets"), None
        return super().hero_place(site, bundled)

    def basis_of(self, post: PostFacts) -> Basis:
        return Basis.RULE if within(post.path, join(post.site.root, "src/pages")) else Basis.CONVENTION


def _find_exclusions(site: SiteSettings, config: Script) -> None:
    underscore = "Astro skips names that start with “_”"
    exclude(site, join(site.root, "src/pages"), [".*/_.*"], underscore)
    if not config.has("loader"):
        exclude(site, join(site.root, "src/content"), [".*/_.*"], underscore)
        return
    # Loaders may share a folder, so a file is built if any of them takes it.
    folders, taken = [], []
    patterns = {keys[:-1]: value.texts for keys, value in config.each("loader", "pattern")}
    for keys, base in config.all("loader", "base"):
        wanted, unwanted = signed(patterns.get(keys[:-1], []))
        start = literal(join(base))
        folders.append(start + "/.*")
        taken += [start + glob(each) for each in wanted or ["**/[!_]*"]]
        exclude(site, join(site.root, base), map(glob, unwanted), "its collection's pattern leaves it out")
    if len(folders) >= len(patterns):
        exclude(site, site.root, folders, "its collection's pattern does not match it", unless=taken)
    # Where code computes a loader's folder, its pattern is taken to be the usual one.
    exclude(site, site.root, [glob("**/_*")], underscore, unless=taken)


def _url_ending(config: Script) -> str:
    if config.get("trailingSlash").text == "never":
        return ""
    return ".html" if config.get("build", "format").text == "file" else "/"


def _route(collection: str, routes: dict[str, str]) -> str | None:
    """Return the pattern of the one route that renders a collection's entries."""
    if not routes and collection == "blog":  # An integration supplies the routes, and those mount it at /blog.
        return "/:locale/blog/:slug"
    patterns = {route: pattern for route in routes if (pattern := route_pattern(route))}
    named = re.compile(rf"""getCollection\(\s*["'`]{re.escape(collection)}["'`]""")
    akin = BLOG_NAMES if collection in BLOG_NAMES else {collection}
    found = {pattern for route, pattern in patterns.items() if named.search(routes[route])} or {
        pattern for route, pattern in patterns.items() if not akin.isdisjoint(route.split("/"))
    }
    if len({pattern.removeprefix("/:locale") for pattern in found}) != 1:
        return None
    pattern = max(found, key=len)
    if any(_STRIPS_DATE.search(routes[route]) for route in patterns if patterns[route] == pattern):
        return None
    is_paper = any("getPath(" in routes[route] for route in patterns if patterns[route] == pattern)
    return pattern if ":locale" in pattern else pattern.replace(":slug", ":shown_path" if is_paper else ":id")
