"""Next.js, with or without Contentlayer. Code decides the URLs; a route's folder can give them away."""

import re

from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    blog_sections,
    exclude_globs,
    file_route,
    route_or,
    route_pattern,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import below, join, name_of, within
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_ROUTE = r"(?:src/)?(?:app/(?P<app>.*\])/page|pages/(?P<pages>.*\])(?:/index)?)\.[jt]sx?"
_ROUTERS = ("app", "src/app", "pages", "src/pages")


def _is_route(post: PostFacts) -> bool:
    """Return whether Next.js itself makes a page of this file."""
    router = next((each for each in post.site.page_permalinks if within(post.path, each)), None)
    return router is not None and (name_of(router) == "pages" or name_of(post.path).startswith("page."))


class NextJs(Generator):
    name = "nextjs"
    label = "Next.js"
    marker = rf"(?:next|contentlayer)\.config{SCRIPT}"
    settings = rf"data/siteMetadata{SCRIPT}|next-sitemap\.config{SCRIPT}|{_ROUTE}"
    static = ["public"]
    posts_anywhere = True
    guesses_locales = True
    description_keys = ("summary", "description", "excerpt")
    index_names = ("index", "page")
    bundles_images = False
    tokens = {"slug": lambda post: post.get("slug") or post.stem, "route": lambda post: file_route(post, _ROUTERS)}

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        routes = {path: re.fullmatch(_ROUTE, below(path, site.root)) for path in self.files(repository, site.root)}
        config = repository.script(*(path for path, route in routes.items() if not route))
        set_site_url(site, config.get("siteUrl").text, config.get("basePath").text)
        site.ignores_drafts = not repository.script(*routes).mentions_drafts()
        content = join(site.root, config.get("contentDirPath").text)
        globbed = [
            join(content, glob.partition("*")[0].rpartition("/")[0]) for _, glob in config.all("filePathPattern")
        ]
        site.post_folders = (
            site.post_folders
            or blog_sections(repository, [folder for folder in globbed if folder], self.dialect)
            or usual_folders(repository, site.root)
            or [folder for folder in [join(site.root, "content")] if repository.markdown(folder)]
        )
        patterns = {route_pattern(route["app"] or route["pages"]) for route in routes.values() if route}
        found = [pattern for pattern in patterns if pattern and not BLOG_NAMES.isdisjoint(pattern.split("/"))]
        ending = "/" if config.get("trailingSlash").on else ""
        if len(found) == 1:
            site.permalink = found[0] + ending
        excluded = config.get("contentDirExclude").texts
        exclude_globs(site, content, excluded, "the site's contentDirExclude setting lists it")
        if config.has("pageExtensions") or "nextra" in config.text:  # Markdown files are routes.
            routers = [join(site.root, name) for name in _ROUTERS]
            site.mixed_folders = [folder for folder in routers if folder not in site.post_folders]
            site.page_permalinks = dict.fromkeys(routers, "/:route" + ending)
            if not found and all(any(within(folder, top) for top in routers) for folder in site.post_folders):
                site.permalink = "/:route" + ending

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return route_or(post, _is_route(post), usual)

    def basis_of(self, post: PostFacts) -> Basis:
        return Basis.RULE if _is_route(post) else Basis.CONVENTION
