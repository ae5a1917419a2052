"""Next.js, with or without Contentlayer. Code decides the URLs; a route's folder can give them away."""

import re

from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    blog_sections,
    route_pattern,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import below, join
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_ROUTE = r"(?:src/)?(?:app/(?P<app>.*\])/page|pages/(?P<pages>.*\])(?:/index)?)\.[jt]sx?"


class NextJs(Generator):
    name = "nextjs"
    label = "Next.js"
    marker = rf"(?:next|contentlayer)\.config{SCRIPT}"
    settings = rf"data/siteMetadata{SCRIPT}|next-sitemap\.config{SCRIPT}|{_ROUTE}"
    static = ["public"]
    posts_anywhere = True
    guesses_locales = True
    description_keys = ("summary", "description", "excerpt")
    bundles_images = False
    tokens = {"slug": lambda post: post.get("slug") or post.stem.removesuffix("/page")}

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
        if len(found) == 1:
            site.permalink = found[0] + ("/" if config.get("trailingSlash").on else "")
