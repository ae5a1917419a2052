"""Pelican: articles with `Key: value` front matter."""

import re
from glob import escape

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.exclusions import tree
from webapp.content.front_matter import Dialect, Format, FrontMatter, Split
from webapp.content.generator_options import PelicanOptions
from webapp.content.generators.base import Generator, Terms
from webapp.content.generators.conventions import everything_in, exclude, set_locale_url, set_site_url
from webapp.content.paths import join, name_of, within
from webapp.content.permalinks import Basis, PostFacts, from_strftime
from webapp.content.repository import Repository
from webapp.content.site_settings import Inherited, SiteSettings, Taxonomy

_LISTED_BY = ("tag", "category", "author")


def _slug(post: PostFacts) -> str:
    return post.get("slug") or slugs.pelican(post.name if post.site.pelican.slug_from_name else post.title)


def _category(post: PostFacts) -> str:
    return slugs.pelican(post.categories[0] if post.categories else post.site.pelican.default_category)


def _pattern(layout: str) -> str:
    def token(field: re.Match[str]) -> str:
        return from_strftime(field[2]) if field[1] == "date" else ":" + field[1]

    return "/" + re.sub(r"\{(\w+):?([^{}]*)\}", token, layout).lstrip("/")


def _setting(config: Config, name: str, default: str) -> str | None:
    """Return the pattern that a setting holds, or None if code computes it."""
    is_computed = name in dict(config.items()) and not config[name]
    return None if is_computed else _pattern(config[name].text or default)


def _lists(config: Config) -> dict[str, str]:
    layouts = {kind: config[f"{kind.upper()}_URL"].text or kind + "/{slug}.html" for kind in _LISTED_BY}
    known = {kind: layout for kind, layout in layouts.items() if "{" not in layout.replace("{slug}", "")}
    return known | {"index": config["INDEX_SAVE_AS"].text or "index.html"}


def _is_page(post: PostFacts) -> bool:
    return any(within(post.path, folder) for folder in post.site.page_folders)


def _find_exclusions(site: SiteSettings, config: Config, content: str) -> None:
    # Each is matched against the bare name of a file or a folder.
    names = [name for name in config["IGNORE_FILES"].texts if "/" not in name]
    exclude(site, content, [tree("**/" + name) for name in names], "the site's IGNORE_FILES setting matches it")
    pages = [tree(escape(name)) for name in config["PAGE_PATHS"].texts or ["pages"] if join(name)]
    no_articles = [tree(escape(name)) for name in config["ARTICLE_EXCLUDES"].texts if join(name)]
    exclude(site, content, no_articles, "the site's ARTICLE_EXCLUDES setting lists its folder", unless=pages)
    no_pages = [
        tree(escape(name))
        for name in config["PAGE_EXCLUDES"].texts
        if any(within(join(content, name), folder) for folder in site.page_folders)
    ]
    exclude(site, content, no_pages, "the site's PAGE_EXCLUDES setting lists its folder")


class Pelican(Generator):
    name = "pelican"
    label = "Pelican"
    marker = r"pelicanconf\.py"
    settings = r"publishconf\.py"
    hidden_prefixes = (".",)
    bundles = False
    locale_suffixes = False
    dialect = Dialect(fold_case=True, pelican=True, new_format=Format.PELICAN)
    date_keys = ("date",)
    description_keys = ("summary", "description")
    terms = {"tags": [Terms(("tags",), Split.PELICAN)], "categories": [Terms(("category",), single=True)]}
    url_key = "url"
    hero_key = ("cover",)
    basis = Basis.RULE
    tokens = {
        "slug": _slug,
        "category": _category,
        "author": lambda post: slugs.pelican(post.get("author") or post.site.pelican.author) or None,
        "lang": lambda post: post.get("lang") or post.site.pelican.lang,
    }

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        published = repository.config(join(site.root, "publishconf.py"))
        config = published | repository.config(join(site.root, "pelicanconf.py"))
        set_site_url(site, config["SITEURL"].text)
        site.timezone = config["TIMEZONE"].text
        content = join(site.root, config["PATH"].text or "content")
        site.content_folders = site.static_folders = [content]
        articles = config["ARTICLE_PATHS"].texts or [""]
        site.post_folders = site.post_folders or [join(content, name) for name in articles]
        pages = [join(content, name) for name in config["PAGE_PATHS"].texts or ["pages"]]
        site.page_folders = [folder for folder in pages if folder not in site.post_folders]
        site.page_permalinks = dict.fromkeys(site.page_folders, _setting(config, "PAGE_URL", "pages/{slug}.html"))
        _find_exclusions(site, config, content)
        for code, own in config["I18N_SUBSITES"].items():
            set_locale_url(site, code, own["SITEURL"].text or f"{site.base_path}/{code}")
            site.locale_permalinks[code] = {
                content: _setting(own | config, "ARTICLE_URL", "{slug}.html"),
                **dict.fromkeys(site.page_folders, _setting(own | config, "PAGE_URL", "pages/{slug}.html")),
            }
        # Unless it is told not to, Pelican publishes drafts below /drafts.
        site.ignores_drafts = config["DRAFT_SAVE_AS"].value not in ("", False)
        site.permalink = _setting(config, "ARTICLE_URL", "{slug}.html")
        site.pelican = PelicanOptions(
            lang=config["DEFAULT_LANG"].text or "en",
            translated=_setting(config, "ARTICLE_LANG_URL", "{slug}-{lang}.html") or "",
            translated_page=_setting(config, "PAGE_LANG_URL", "pages/{slug}-{lang}.html") or "",
            slug_from_name=config["SLUGIFY_SOURCE"].text == "basename",
            folder_is_category=not config["USE_FOLDER_AS_CATEGORY"].off,
            default_category=config["DEFAULT_CATEGORY"].text or "misc",
            author=config["AUTHOR"].text,
            lists=_lists(config),
        )
        if status := config["DEFAULT_METADATA"]["status"].text:
            site.inherited.append(Inherited(everything_in(content), {"status": status}))

    def terms_in_path(self, post: PostFacts, taxonomy: Taxonomy) -> list[str]:
        applies = taxonomy == "categories" and post.site.pelican.folder_is_category and not _is_page(post)
        return [name_of(post.folder)] if applies and post.folder else []

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("status").lower() in ("draft", "skip")

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        # Written out even for "published", since a site may make drafts the default.
        return front_matter.set(("status",), "draft" if draft else "published")

    def locale_of(self, post: PostFacts, code: str) -> str:
        return "" if code == post.site.pelican.lang else code

    def family(self, post: PostFacts) -> str:
        return _slug(post) or post.path

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        options = post.site.pelican
        if not post.locale or post.locale in post.site.locale_addresses:
            return usual
        return (options.translated_page if _is_page(post) else options.translated) or None
