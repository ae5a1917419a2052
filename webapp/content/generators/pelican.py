"""Pelican: articles with `Key: value` front matter."""

import re

from webapp.content import slugs
from webapp.content.front_matter import Dialect, Format, FrontMatter, Split
from webapp.content.generator_options import PelicanOptions
from webapp.content.generators.base import Generator, Terms
from webapp.content.generators.conventions import everything_in, set_site_url
from webapp.content.paths import join, name_of
from webapp.content.permalinks import Basis, PostFacts, from_strftime
from webapp.content.repository import Repository
from webapp.content.site_settings import Inherited, SiteSettings, Taxonomy


def _slug(post: PostFacts) -> str:
    return post.get("slug") or slugs.pelican(post.name if post.site.pelican.slug_from_name else post.title)


def _category(post: PostFacts) -> str:
    return slugs.pelican(post.categories[0] if post.categories else post.site.pelican.default_category)


def _pattern(layout: str) -> str:
    def token(field: re.Match[str]) -> str:
        return from_strftime(field[2]) if field[1] == "date" else ":" + field[1]

    return "/" + re.sub(r"\{(\w+):?([^{}]*)\}", token, layout).lstrip("/")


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
        others = (config["PAGE_PATHS"].texts or ["pages"]) + config["ARTICLE_EXCLUDES"].texts
        site.excluded = [join(content, name) for name in others if join(name)]
        # Unless it is told not to, Pelican publishes drafts below /drafts.
        site.ignores_drafts = config["DRAFT_SAVE_AS"].value not in ("", False)
        computed = "ARTICLE_URL" in dict(config.items()) and not config["ARTICLE_URL"]
        site.permalink = None if computed else _pattern(config["ARTICLE_URL"].text or "{slug}.html")
        site.pelican = PelicanOptions(
            lang=config["DEFAULT_LANG"].text or "en",
            translated=_pattern(config["ARTICLE_LANG_URL"].text or "{slug}-{lang}.html"),
            slug_from_name=config["SLUGIFY_SOURCE"].text == "basename",
            folder_is_category=not config["USE_FOLDER_AS_CATEGORY"].off,
            default_category=config["DEFAULT_CATEGORY"].text or "misc",
            author=config["AUTHOR"].text,
        )
        if status := config["DEFAULT_METADATA"]["status"].text:
            site.inherited.append(Inherited(everything_in(content), {"status": status}))

    def terms_in_path(self, post: PostFacts, taxonomy: Taxonomy) -> list[str]:
        applies = taxonomy == "categories" and post.site.pelican.folder_is_category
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

    def own_pattern(self, post: PostFacts) -> str | None:
        translated = post.get("lang") not in ("", post.site.pelican.lang)
        return post.get("url") or (post.site.pelican.translated if translated else "")
