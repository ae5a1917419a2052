"""Zola: sections below `content`, with terms in a `[taxonomies]` table."""

import re

from webapp.content import slugs
from webapp.content.exclusions import tree
from webapp.content.front_matter import Dialect, Format, FrontMatter
from webapp.content.generator_options import ZolaOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import blog_sections, exclude, section_front_matters, set_site_url
from webapp.content.paths import join, name_of
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_DATED = re.compile(r"(\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d))?)\s?[-_]\s?(.+)")
_DATED_PATH = re.compile(r"(?:^|/)(\d{4})[-/](\d\d)[-/](\d\d)(?!\d)")


def _slug(post: PostFacts) -> str:
    dated = None if post.site.zola.keep_dates else _DATED.match(post.name)
    slug = post.get("slug") or (dated[2] if dated else post.name)
    match post.site.zola.slugify:
        case "off":
            return slug
        case "safe":
            return re.sub(r'[<>:"/\\|?*]', "", slug.rstrip(" ."))
    return slugs.zola(slug)


class Zola(Generator):
    name = "zola"
    label = "Zola"
    marker = r"(?:zola|config)\.toml"
    static = ["static"]
    hidden_prefixes = (".",)
    extensions = ("md",)
    locale_key = None
    dialect = Dialect(new_format=Format.TOML)
    date_keys = ("date",)
    terms = {"tags": [Terms(("taxonomies", "tags"))], "categories": [Terms(("taxonomies", "categories"))]}
    hero_key = ("extra", "image")
    url_key = "path"
    prefixes_locale = True
    basis = Basis.RULE
    tokens = {"slug": _slug}

    def recognises(self, repository: Repository, root: str) -> bool:
        path = repository.first(root, "zola.toml", "config.toml")
        return name_of(path) == "zola.toml" or bool(re.search(r"^[ \t]*base_url\s*=", repository.text(path), re.M))

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.config(repository.first(site.root, "zola.toml", "config.toml"))
        set_site_url(site, config["base_url"].text)
        site.permalink = "/:folder/:slug/"
        site.zola = ZolaOptions(
            slugify=config["slugify"]["paths"].text,
            keep_dates=config["slugify"]["paths_keep_dates"].on,
        )
        default = config["default_language"].text or "en"
        if others := [code for code, _ in config["languages"].items() if code != default]:
            site.locales = [default, *others]
            site.default_locale = default
        else:
            site.only_language = default
        declared = {each["name"].text for part in (config, config["languages"][default]) for each in part["taxonomies"]}
        site.taxonomies = sorted(declared.difference(self.terms, [""]))
        if config:
            site.allowed_terms = {taxonomy: [] for taxonomy in self.terms if taxonomy not in declared}

        content = join(site.root, "content")
        site.content_folders = [content]
        sections = [folder for folder in repository.sections(content) if not repository.has(folder + "/index.md")]
        site.post_folders = site.post_folders or blog_sections(repository, sections, self.dialect) or [content]
        site.mixed_folders = [] if content in site.post_folders else [content]
        site.page_permalinks = {content: site.permalink}
        # Zola matches these against a file's absolute path, so only one that starts with a star can match.
        ignored = [tree(each, crosses_folders=True) for each in config["ignored_content"].texts if each[0] == "*"]
        exclude(site, site.root, ignored, "the site's ignored_content setting matches it")
        site.draft_folders = [
            path.removesuffix("/_index.md")
            for path, values in section_front_matters(site, repository, self.dialect).items()
            if values["draft"].on and path.endswith("/_index.md")
        ]

    def date_in_path(self, post: PostFacts) -> str | None:
        if dated := _DATED.match(post.name):
            return dated[1]
        dated = _DATED_PATH.search(post.get("path"))
        return "-".join(dated.groups()) if dated else None

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() == "true" or post.get("render").lower() == "false"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        return usual and "/:folder/" if post.name == "_index" else usual

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        return path.rstrip("/") + "/"
