"""Docusaurus: the blog plugin's folder, and its translations below `i18n`."""

import re

from webapp.content.front_matter import FrontMatter
from webapp.content.generators.base import SCRIPT, Generator, Terms, set_flag
from webapp.content.generators.conventions import set_site_url
from webapp.content.paths import join
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import LocaleFolder, SiteSettings

_PLUGIN = re.compile(r"""content-blog["'],""")
_DATED = re.compile(r"(.*?)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*)")


def _slug(post: PostFacts) -> str:
    if slug := post.get("slug"):
        return slug
    dated = _DATED.fullmatch(post.stem)
    return f"{dated[2].replace('-', '/')}/{dated[1]}{dated[3]}" if dated else post.stem


class Docusaurus(Generator):
    name = "docusaurus"
    label = "Docusaurus"
    marker = rf"docusaurus\.config{SCRIPT}"
    settings = r"blog/tags\.yml"
    static = ["static"]
    locale_suffixes = False
    locale_key = None
    date_keys = ("date",)
    terms = {"tags": [Terms(("tags",))], "categories": [Terms(("categories",))]}
    prefixes_locale = True
    basis = Basis.RULE
    tokens = {"slug": _slug}

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.script(*(path for path in self.files(repository, site.root) if not path.endswith(".yml")))
        if config.get("baseUrl") or not config.has("baseUrl"):
            set_site_url(site, config.get("url").text, config.get("baseUrl").text)
        options = config
        if (plugin := _PLUGIN.search(config.text)) and (config.get("blog").off or not config.has("presets")):
            options = Script("const blog = " + config.text[plugin.end() :])
        blog = join(site.root, options.get("blog", "path").text or "blog")
        route = options.get("blog", "routeBasePath").text if options.has("blog", "routeBasePath") else "blog"
        site.permalink = "/" + join(route, ":slug") + ("/" if config.get("trailingSlash").on else "")
        locales = config.get("i18n", "locales").texts
        if len(locales) > 1:
            site.locales = locales
            site.default_locale = config.get("i18n", "defaultLocale").text
            site.locale_folders = {
                join(site.root, "i18n", code, "docusaurus-plugin-content-blog"): LocaleFolder(code, blog)
                for code in locales
                if code != site.default_locale
            }
        site.content_folders = [blog]
        site.post_folders = site.post_folders or [blog, *site.locale_folders]
        if options.get("blog", "onInlineTags").text == "throw" and (tags := repository.config(join(blog, "tags.yml"))):
            site.allowed_terms["tags"] = [name for name, _ in tags.items()]

    def date_in_path(self, post: PostFacts) -> str | None:
        dated = _DATED.fullmatch(post.stem)
        return dated[2] if dated else None

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() == "true"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return (":here", "./") if bundled else (join(site.root, "static/img"), "/img/")
