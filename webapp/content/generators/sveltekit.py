"""SvelteKit with mdsvex: Markdown files that are routes, or that a route imports."""

import re
from datetime import datetime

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
from webapp.content.paths import below, folder_of, join, name_of, within
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import SiteSettings

_ROUTES = "src/routes"
_IMPORT = re.compile(r"import\(\s*`((?:\$lib)?[^`$]*)/\$\{(?:\w+\.)*(\w+)\}(?:/index)?\.(?:md|svx)`")
_CHECKS_PUBLISHED = re.compile(r"\.published\b")


def _is_route(post: PostFacts) -> bool:
    return name_of(post.path).startswith("+page") and within(post.path, join(post.site.root, _ROUTES))


class SvelteKit(Generator):
    name = "sveltekit"
    label = "SvelteKit"
    marker = rf"svelte\.config{SCRIPT}"
    settings = (
        rf"mdsvex\.config{SCRIPT}|src/(?:lib/)?(?:config|site|siteConfig|info){SCRIPT}"
        rf"|{_ROUTES}/(?:\+layout|.*\]/\+page)(?:\.server)?\.[jt]s"
    )
    static = ["static"]
    hidden_prefixes = (".", "+layout", "+error")
    posts_anywhere = True
    index_names = ("index", "+page")
    guesses_locales = True
    bundles_images = False
    tokens = {"route": lambda post: file_route(post, [_ROUTES]), "slug": lambda post: post.stem}

    def recognises(self, repository: Repository, root: str) -> bool:
        return bool(repository.under(join(root, _ROUTES))) or any(
            re.search(r"\bkit\b", repository.text(path)) for path in self.files(repository, root)
        )

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        routes = join(site.root, _ROUTES)
        files = self.files(repository, site.root)
        loaders = [path for path in files if name_of(path).startswith("+page")]
        config = repository.script(*(path for path in files if path not in loaders))
        if not config.computes("paths", "base"):
            names = ("origin", "siteUrl", "siteURL", "website", "url")
            url = next((text for name in names if (text := config.outside("author").get(name).text)), "")
            set_site_url(site, url, config.get("paths", "base").text)
        ending = "/" if config.get("trailingSlash").text == "always" else ""

        imported: dict[str, str | None] = {}
        for path in loaders:
            found = _IMPORT.search(repository.text(path))
            if found and re.search(rf"[\[.]{found[2]}\]$", folder_of(path)):
                pattern = route_pattern(below(folder_of(path), routes))
                imported[_resolved(found[1], path, site.root)] = pattern and pattern + ending
        extension = "md" if any(".md" in each.texts for _, each in config.each("extensions")) else "svx"
        site.sveltekit = SvelteKitOptions(extension, list(imported))
        usual = [
            folder
            for folder in usual_folders(repository, site.root)
            if not any(within(each, folder) for each in imported)
        ]
        site.post_folders = site.post_folders or [*imported, *usual]
        site.mixed_folders = [routes]
        site.page_permalinks = {routes: "/:route" + ending}
        of_routes = {folder: "/:route" + ending for folder in site.post_folders if within(folder, routes)}
        set_patterns(site, {folder: (of_routes | imported).get(folder) for folder in site.post_folders})

        # A list that filters drafts is not enough: the post's own route has to refuse them.
        code = Script(*map(repository.text, loaders))
        refuses = code.mentions_drafts() or bool(_CHECKS_PUBLISHED.search(code.text))
        site.ignores_drafts = not refuses or bool(of_routes.keys() - imported.keys())

    def first_names(self, site: SiteSettings, slug: str, date: datetime) -> list[str]:
        options = site.sveltekit
        is_route = not options.imported and all(within(each, join(site.root, _ROUTES)) for each in site.post_folders)
        return [f"{slug}/+page.{options.extension}" if is_route else f"{slug}.{options.extension}"]

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return route_or(post, _is_route(post), usual)

    def basis_of(self, post: PostFacts) -> Basis:
        return Basis.RULE if _is_route(post) else Basis.CONVENTION


def _resolved(folder: str, importer: str, root: str) -> str:
    """Return the folder that an import names."""
    if folder.startswith("$lib"):
        return join(root, "src/lib", folder.removeprefix("$lib"))
    return join(root if folder.startswith("/") else folder_of(importer), folder)
