"""Docusaurus: the blog plugin's folder, and its translations below `i18n`."""

import re

from webapp.content.exclusions import glob
from webapp.content.front_matter import FrontMatter
from webapp.content.generator_options import DocusaurusOptions
from webapp.content.generators.base import SCRIPT, Generator, Terms, set_flag
from webapp.content.generators.conventions import exclude, exclude_globs, include_only, set_locale_url, set_site_url
from webapp.content.paths import join, name_of
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import LocaleFolder, SiteSettings

_PLUGIN = re.compile(r"""content-blog["'],""")
_DATED = re.compile(r"(.*?)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*)")
_NUMBERED = re.compile(r"^(?!\d+[-_.]\d)\d+\s*[-_.]+\s*(?=[^-_.\s])")  # But no date and no version.


def _doc(post: PostFacts) -> str:
    """Return a doc's path below the docs' route."""
    folders = post.inner.split("/")[:-1]
    name = name_of(post.inner).rpartition(".")[0]
    folder = "/".join(_NUMBERED.sub("", each) for each in folders)
    if slug := post.get("slug"):
        return slug if slug.startswith("/") else join(folder, slug)
    if name.lower() in ("index", "readme", *(each.lower() for each in folders[-1:])):
        return folder + "/"
    return join(folder, post.get("id") or _NUMBERED.sub("", name))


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
    hidden_prefixes = (".",)
    extensions = ("md", "mdx")
    locale_suffixes = False
    locale_key = None
    date_keys = ("date",)
    terms = {"tags": [Terms(("tags",))], "categories": [Terms(("categories",))]}
    prefixes_locale = True
    basis = Basis.RULE
    tokens = {
        "slug": _slug,
        "doc": _doc,
        "file": lambda post: post.get("slug") or re.sub("(?<![^/])index$", "", post.inner.rpartition(".")[0]),
    }

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.script(*(path for path in self.files(repository, site.root) if not path.endswith(".yml")))
        main = config.outside("localeConfigs")
        if not main.computes("baseUrl"):
            # Links and helper functions have a `url` too. The site's is the one in the same object as `baseUrl`.
            around = min((path[:-1] for path, _ in main.each("baseUrl")), key=len, default=())
            set_site_url(site, main.get(*around, "url").text, main.get("baseUrl").text)
        options = config
        if (plugin := _PLUGIN.search(config.text)) and (config.get("blog").off or not config.has("presets")):
            options = Script("const blog = " + config.text[plugin.end() :])
        blog = join(site.root, options.get("blog", "path").text or "blog")
        route = options.get("blog", "routeBasePath").text if options.has("blog", "routeBasePath") else "blog"
        ending = "/" if config.get("trailingSlash").on else ""
        site.docusaurus = DocusaurusOptions(drops_slash=config.get("trailingSlash").off)
        site.permalink = None if options.computes("blog", "routeBasePath") else "/" + join(route, ":slug") + ending
        locales = config.get("i18n", "locales").texts
        if len(locales) > 1:
            site.locales = locales
            site.default_locale = config.get("i18n", "defaultLocale").text
            for code in locales:
                if code != site.default_locale:
                    _read_locale(site, config, code, blog)
        site.content_folders = [blog]
        site.post_folders = site.post_folders or [blog, *site.locale_folders]
        for folder in (blog, *site.locale_folders):
            _find_exclusions(site, options, "blog", folder)
        _find_pages(site, config, ending)
        if options.get("blog", "onInlineTags").text == "throw" and (tags := repository.config(join(blog, "tags.yml"))):
            site.allowed_terms["tags"] = [name for name, _ in tags.items()]

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        drops_slash = post.site.docusaurus.drops_slash and not post.site.permalink_is_owners
        return path.rstrip("/") if drops_slash else path

    def date_in_path(self, post: PostFacts) -> str | None:
        dated = _DATED.fullmatch(post.stem)
        return dated[2] if dated else None

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() == "true"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return (":here", "./") if bundled else (join(site.root, "static/img"), "/img/")


def _read_locale(site: SiteSettings, config: Script, code: str, blog: str) -> None:
    name, url, base = (config.get("localeConfigs", code, key).text for key in ("path", "url", "baseUrl"))
    site.locale_folders[join(site.root, "i18n", name or code, "docusaurus-plugin-content-blog")] = LocaleFolder(
        code, blog
    )
    if url or base:
        set_locale_url(site, code, url, base)


def _find_exclusions(site: SiteSettings, config: Script, plugin: str, folder: str) -> None:
    included = [glob(each) for each in config.get(plugin, "include").texts]
    include_only(site, folder, included, f"the {plugin} plugin's include setting does not match it")
    if excluded := config.get(plugin, "exclude").texts:
        exclude_globs(site, folder, excluded, f"the {plugin} plugin's exclude setting matches it")
    else:
        exclude(site, folder, [".*/_.*"], "Docusaurus skips names that start with “_”")


def _find_pages(site: SiteSettings, config: Script, ending: str) -> None:
    for plugin, name, route, token in (("pages", "src/pages", "", ":file"), ("docs", "docs", "docs", ":doc")):
        folder = join(site.root, config.get(plugin, "path").text or name)
        if config.get(plugin).off or folder in site.content_folders:
            continue
        site.page_folders.append(folder)
        site.content_folders.append(folder)
        _find_exclusions(site, config, plugin, folder)
        # Versions move the docs, and so may the options of a plugin that is not listed under its own name.
        is_unsure = config.computes(plugin, "routeBasePath") or f"plugin-content-{plugin}" in config.text
        if not is_unsure and not (plugin == "docs" and re.search("[vV]ersion", config.text)):
            route = config.get(plugin, "routeBasePath").text if config.has(plugin, "routeBasePath") else route
            site.page_permalinks[folder] = "/" + join(route, token) + ending
