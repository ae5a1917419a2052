"""Gatsby: the folders given to `gatsby-source-filesystem`. Code decides the URLs."""

import re

from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import (
    blog_sections,
    exclude,
    exclude_globs,
    file_route,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import join, within
from webapp.content.permalinks import PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_SOURCE = re.compile(r"""\bpath:\s*(?:path\.\w+\(\s*(?:__dirname,\s*)?)?["'`](?:\$\{__dirname\})?([\w./-]+)["'`]""")
_FILE_PATH = re.compile(r"const value = createFilePath\(\{\s*node,\s*getNode\s*\}\)")
_UNCHANGED = re.compile(r"\bpath:\s*[\w.]+\.fields\.slug\s*,")


def _file_path(post: PostFacts) -> str:
    """Return what `createFilePath` gives, in which a language's suffix is a part of the name."""
    folder, _, name = post.inner.rpartition(".")[0].rpartition("/")
    return folder if name == "index" else join(folder, name)


def _is_route(post: PostFacts) -> bool:
    return post.path.endswith(".mdx") and within(post.path, join(post.site.root, "src/pages"))


class Gatsby(Generator):
    name = "gatsby"
    label = "Gatsby"
    marker = rf"gatsby-config{SCRIPT}"
    settings = rf"gatsby-node{SCRIPT}"
    static = ["static"]
    hidden_prefixes = (".",)
    posts_anywhere = True
    guesses_locales = True
    hero_key = ("featuredImage",)
    tokens = {"route": lambda post: file_route(post, ["src/pages"]), "file_path": _file_path}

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
        ignored = [each for _, globs in config.each("options", "ignore") for each in globs.texts]
        # They are matched against absolute paths.
        ignored = [each.replace("\\", "") for each in ignored if each.startswith("**")]
        ignored += [each + "/**" for each in ignored if each.endswith("/*")]  # A folder that matches is not opened.
        exclude_globs(site, site.root, ignored, "an ignore option in the site's config matches it")
        routes = join(site.root, "src/pages")
        if routes not in site.content_folders:
            exclude(site, routes, [".*/(?:_|template-)[^/]*"], "Gatsby makes no page of a file that is named so")
        site.mixed_folders = [] if routes in site.post_folders else [routes]
        # The official starter's way: a page's URL is its file's path, untouched.
        if _FILE_PATH.search(config.text) and _UNCHANGED.search(config.text) and re.search(r"\bvalue,", config.text):
            site.permalink = "/:file_path" if config.get("trailingSlash").text == "never" else "/:file_path/"

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return "/:route/" if usual is None and _is_route(post) else usual

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return ":here", None  # Gatsby processes only the images that a path from the post leads to.
