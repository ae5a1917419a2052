"""SvelteKit with mdsvex: Markdown files that are routes, or that a route imports."""

import re
from collections.abc import Mapping
from datetime import datetime
from itertools import dropwhile

from webapp.content.generator_options import SvelteKitOptions
from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    file_route,
    route_or,
    route_pattern,
    set_patterns,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import LOCALE, below, folder_of, join, name_of, parents, stem_of, within
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import SiteSettings

_ROUTES = "src/routes"
_ROUTE_SCRIPT = r"\+(?:layout|page)(?:\.server)?\.[jt]s"
# An import by name, or a look-up in what `import.meta.glob` found.
_IMPORT = re.compile(
    r"(?:import\(|\w\[)\s*`(?P<folder>(?:\$lib)?[^`$]*)/\$\{(?:\w+\.)*(?P<name>\w+)\}"
    r"(?P<ending>(?:/index)?\.(?:md|svx))`"
)
_PART = re.compile(r"""\bimport \w+ from ["']\./([^"'\n]+)""")
_MATCHER = re.compile(r"=\w+(?=\])")
_CHECKS_PUBLISHED = re.compile(r"\.published\b")


def _is_route(post: PostFacts) -> bool:
    return name_of(post.path).startswith("+page") and within(post.path, join(post.site.root, _ROUTES))


def _imported_from(post: PostFacts) -> str | None:
    return next((folder for folder in parents(post.path) if folder in post.site.sveltekit.endings), None)


def _imported_name(post: PostFacts) -> str | None:
    """Return the value of the parameter for which a route imports this file, if there is one."""
    options, folder = post.site.sveltekit, _imported_from(post)
    if folder is None:
        return None
    inner = below(post.path, folder)
    names = (inner.removesuffix(ending) for ending in options.endings[folder] if inner.endswith(ending))
    return min((name for name in names if "/" not in name or folder in options.nested), key=len, default=None)


def _slash(slashes: Mapping[str, bool], page: str) -> str:
    """Return what ends a page's URL. Its own setting counts, or else that of the nearest layout which it keeps."""
    folders = parents(page)
    _, resets, kept = stem_of(name_of(page)).partition("@")
    if resets:
        top = kept or name_of(_ROUTES)
        folders = list(dropwhile(lambda folder: name_of(folder) != top, folders))
    setters = [join(folder_of(page), "+page"), *(join(folder, "+layout") for folder in folders)]
    return "/" if next((slashes[each] for each in setters if each in slashes), False) else ""


def _pattern(route: str) -> str | None:
    """Return the pattern of a route that imports posts. A folder named for a language is a folder like any other."""
    pattern = route_pattern(_MATCHER.sub("", route))
    first = next((name for name in route.split("/") if not name.startswith("(")), "")
    return pattern.replace(":locale", first, 1) if pattern and LOCALE.fullmatch(first) else pattern


class SvelteKit(Generator):
    name = "sveltekit"
    label = "SvelteKit"
    marker = rf"(?:svelte|vite)\.config{SCRIPT}"  # Since version 2.62, Vite's config may be the only one.
    settings = (
        rf"mdsvex\.config{SCRIPT}|src/(?:lib/)?(?:config|site|siteConfig|info){SCRIPT}"
        rf"|{_ROUTES}/(?:.*/)?{_ROUTE_SCRIPT}"
    )
    static = ["static"]
    hidden_prefixes = (".", "+layout", "+error")
    posts_anywhere = True
    index_names = ("index", "+page")
    guesses_locales = True
    bundles_images = False
    tokens = {"route": lambda post: file_route(post, [_ROUTES]), "slug": lambda post: _imported_name(post) or post.stem}

    def recognises(self, repository: Repository, root: str) -> bool:
        configs = [path for path in self.files(repository, root) if folder_of(path) == root]
        if not any(name_of(path).startswith("svelte.") for path in configs):
            return any("@sveltejs/kit" in repository.text(path) for path in configs)
        return bool(repository.under(join(root, _ROUTES))) or any(
            re.search(r"\bkit\b", repository.text(path)) for path in configs
        )

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        routes = join(site.root, _ROUTES)
        files = self.files(repository, site.root)
        scripts = [path for path in files if within(path, routes)]
        loaders = [path for path in scripts if name_of(path).startswith("+page") and folder_of(path).endswith("]")]
        shared = [path for path in files if path not in scripts or path.startswith(join(routes, "+layout"))]
        config = repository.script(*shared).outside("server", "preview", "test")
        if not config.computes("paths", "base"):
            names = ("origin", "siteUrl", "siteURL", "website", "url")
            url = next((text for name in names if (text := config.outside("author").get(name).text)), "")
            set_site_url(site, url, config.get("paths", "base").text)

        # Before version 1, the config had the setting.
        slashes = {join(routes, "+layout"): config.get("trailingSlash").text == "always"}
        for path in reversed(scripts):  # `+page.js` counts over `+page.server.js`.
            if setting := repository.script(path).get("trailingSlash").text:
                slashes[stem_of(path).removesuffix(".server")] = setting == "always"

        imported: dict[str, str | None] = {}
        endings: dict[str, list[str]] = {}
        nested = []
        for path in loaders:
            route = below(folder_of(path), routes)
            for found in _IMPORT.finditer(repository.text(path)):
                if parameter := re.search(rf"\[(\.\.\.)?{found['name']}(?:=\w+)?\]$", route):
                    folder, pattern = _resolved(found["folder"], path, site.root), _pattern(route)
                    imported[folder] = pattern and pattern + _slash(slashes, path)
                    endings.setdefault(folder, []).append(found["ending"])
                    if parameter[1] and not found[0].startswith("import("):  # Vite's imports go one level deep.
                        nested.append(folder)
        extension = "md" if any(".md" in each.texts for _, each in config.each("extensions")) else "svx"
        site.sveltekit = SvelteKitOptions(extension, list(imported), endings, nested, slashes)
        usual = [
            folder
            for folder in usual_folders(repository, site.root)
            if not any(within(each, folder) for each in imported)
        ]
        site.post_folders = site.post_folders or [*imported, *usual]
        site.mixed_folders = [routes]
        by_route = "/:route" + _slash(slashes, join(routes, "+page"))
        site.page_permalinks = {routes: by_route}
        of_routes = {folder: by_route for folder in site.post_folders if within(folder, routes)}
        set_patterns(site, {folder: (of_routes | imported).get(folder) for folder in site.post_folders})
        site.excluded = _parts_of_pages(repository, routes)

        # A list that filters drafts is not enough: the post's own route has to refuse them.
        code = Script(*map(repository.text, loaders))
        refuses = code.mentions_drafts() or bool(_CHECKS_PUBLISHED.search(code.text))
        site.ignores_drafts = not refuses or bool(of_routes.keys() - imported.keys())

    def first_names(self, site: SiteSettings, slug: str, date: datetime) -> list[str]:
        options = site.sveltekit
        if site.post_folders and site.post_folders[0] in options.endings:
            return [slug + options.endings[site.post_folders[0]][0]]
        is_route = not options.imported and all(within(each, join(site.root, _ROUTES)) for each in site.post_folders)
        return [f"{slug}/+page.{options.extension}" if is_route else f"{slug}.{options.extension}"]

    def may_be_resource(self, site: SiteSettings, path: str) -> bool:
        is_in_routes = within(path, join(site.root, _ROUTES)) and folder_of(path) not in site.post_folders
        return is_in_routes and not name_of(path).startswith("+")

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        pattern = route_or(post, _is_route(post), usual)
        if _is_route(post):
            return pattern and pattern.removesuffix("/") + _slash(post.site.sveltekit.slashes, post.path)
        return pattern if _imported_from(post) is None or _imported_name(post) else None

    def basis_of(self, post: PostFacts) -> Basis:
        return Basis.RULE if _is_route(post) else Basis.CONVENTION


def _resolved(folder: str, importer: str, root: str) -> str:
    """Return the folder that an import names."""
    if folder.startswith("$lib"):
        return join(root, "src/lib", folder.removeprefix("$lib"))
    return join(root if folder.startswith("/") else folder_of(importer), folder)


def _parts_of_pages(repository: Repository, routes: str) -> list[str]:
    """Return the Markdown files that the page beside them imports, and that are therefore no posts of their own."""
    files = repository.markdown(routes)
    pages = {folder_of(path): path for path in files if name_of(path).startswith("+page")}
    beside = {path: page for path in files if (page := pages.get(folder_of(path), path)) != path}
    repository.fetch(beside.values())
    parts = {page: set(_PART.findall(repository.text(page))) for page in set(beside.values())}
    return [path for path, page in beside.items() if name_of(path) in parts[page]]
