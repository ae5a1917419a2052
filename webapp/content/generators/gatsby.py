"""Gatsby: the folders given to `gatsby-source-filesystem`. Code decides the URLs."""

import re

from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import blog_sections, set_site_url, usual_folders
from webapp.content.paths import join
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_SOURCE = re.compile(r"""\bpath:\s*(?:path\.\w+\(\s*(?:__dirname,\s*)?)?["'`](?:\$\{__dirname\})?([\w./-]+)["'`]""")
_FILE_PATH = re.compile(r"const value = createFilePath\(\{\s*node,\s*getNode\s*\}\)")
_UNCHANGED = re.compile(r"\bpath:\s*[\w.]+\.fields\.slug\s*,")


class Gatsby(Generator):
    name = "gatsby"
    label = "Gatsby"
    marker = rf"gatsby-config{SCRIPT}"
    settings = rf"gatsby-node{SCRIPT}"
    static = ["static"]
    posts_anywhere = True
    guesses_locales = True
    hero_key = ("featuredImage",)

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.script(*self.files(repository, site.root))
        set_site_url(site, config.get("siteUrl").text, config.get("pathPrefix").text)
        site.ignores_drafts = not config.mentions_drafts()
        sources = dict.fromkeys(join(site.root, path) for path in _SOURCE.findall(config.text))
        site.content_folders = [folder for folder in sources if folder and repository.markdown(folder)]
        site.post_folders = (
            site.post_folders
            or usual_folders(repository, site.root)
            or blog_sections(repository, site.content_folders, self.dialect)
        )
        # The official starter's way: a page's URL is its file's path, untouched.
        if _FILE_PATH.search(config.text) and _UNCHANGED.search(config.text) and re.search(r"\bvalue,", config.text):
            site.permalink = "/:path" if config.get("trailingSlash").text == "never" else "/:path/"

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return ":here", None  # Gatsby processes only the images that a path from the post leads to.
