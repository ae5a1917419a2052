"""Markdown files in folders, with no generator that we know."""

from webapp.content.front_matter import Dialect
from webapp.content.generators.base import Generator
from webapp.content.generators.conventions import usual_folders
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings


class PlainMarkdown(Generator):
    name = "plain"
    label = "Plain Markdown"
    marker = "(?!)"
    static = ["", "public", "static"]
    dialect = Dialect(titled_lines=True)
    posts_anywhere = True
    guesses_locales = True

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        site.post_folders = site.post_folders or usual_folders(repository, site.root) or [site.root]
