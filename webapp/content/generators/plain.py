"""Markdown files in folders, with no generator that we know."""

import re

from webapp.content.front_matter import Dialect
from webapp.content.generators.base import Generator
from webapp.content.generators.conventions import usual_folders
from webapp.content.paths import join
from webapp.content.permalinks import PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_DATED_FOLDERS = re.compile(r"(?:^|/)((?:19|20)\d\d)/(0[1-9]|1[0-2])[-/]([0-3]\d)[-_/.]")


class PlainMarkdown(Generator):
    name = "plain"
    label = "Plain Markdown"
    marker = "(?!)"
    static = ["", "public", "static"]
    dialect = Dialect(titled_lines=True)
    posts_anywhere = True
    guesses_locales = True

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        if site.post_folders:
            return
        for folder in usual_folders(repository, site.root) or [site.root]:
            inner = [each for name in ("posts", "_posts") if repository.prose(each := join(folder, name))]
            site.post_folders = [*site.post_folders, *(inner or [folder])]
            if inner:  # So `folder` is the whole site, with its pages.
                site.mixed_folders = [*site.mixed_folders, folder]

    def date_in_path(self, post: PostFacts) -> str | None:
        found = _DATED_FOLDERS.search(post.path)
        return super().date_in_path(post) or (found and "-".join(found.groups()))
