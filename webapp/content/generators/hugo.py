"""Hugo: sections and bundles below `content`."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.front_matter import Dialect, FrontMatter
from webapp.content.generator_options import HugoOptions
from webapp.content.generators.base import DATE_PREFIX, Generator, Terms, set_flag
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    blog_sections,
    everything_in,
    inherit,
    section_front_matters,
)
from webapp.content.generators.hugo_config import (
    FILES,
    find_content,
    find_languages,
    find_patterns,
    moved_sections,
    read_config,
    section_patterns,
)
from webapp.content.paths import below, folder_of, join, name_of, parents
from webapp.content.permalinks import TOKENS, Basis, PostFacts, dated, locale_prefix
from webapp.content.repository import Repository
from webapp.content.site_settings import MAIN_TAXONOMIES, SiteSettings

_SPAN_KEYS = frozenset({"publishdate", "pubdate", "published", "expirydate", "unpublishdate"})
_DATE_KEYS = ["date", "publishdate", "pubdate", "published", "lastmod", "modified"]
_DATE_TOKENS = {"monthname": "long_month", "weekdayname": "long_day", "2006": "year", "06": "short_year"}
_DATE_TOKENS |= {"01": "month", "1": "i_month", "02": "day", "2": "i_day", "Jan": "short_month"}
_SIGNS = re.compile(r"""^\W*(baseurl|languagecode|theme|contentdir|permalinks|taxonomies)\b""", re.I | re.M)
_INDEX = re.compile(r"/index(\.[\w-]+)?\.(md|markdown|html|rmd|rmarkdown|qmd|adoc|org)$", re.I)


def _own_slug(post: PostFacts) -> str:
    """Return the slug in the front matter, or else the one that follows a date which Hugo took from the file's name."""
    if slug := post.get("slug"):
        return slug
    found = _date_in_name(post)
    return post.name[found.end() :] if found else ""


def _date_in_name(post: PostFacts) -> re.Match[str] | None:
    keys = post.site.hugo.date_keys
    counts = ":filename" in keys and not any(map(post.get, keys[: keys.index(":filename")]))
    return DATE_PREFIX.match(post.name) if counts else None


def _title(post: PostFacts) -> str:
    return slugs.hugo(post.get("title").replace("/", "-"))


def _folder(post: PostFacts) -> str:
    """Return the post's folder below `content`, as the site's mounts have it."""
    mount = post.site.hugo.mounts.get(post.home)
    return join(mount, post.folder) if mount else post.folder


def _section_slugs(post: PostFacts) -> str:
    named = post.site.hugo.sections
    folders = reversed(parents(join(_folder(post), post.name))[:-1])
    return "/".join(
        named.get(folder) or slugs.hugo(folder) for folder in folders if folder in named or "/" not in folder
    )


def _sections(post: PostFacts) -> str:
    """Return the post's innermost section: a folder that is at the top or has an `_index` file."""
    nested = post.site.hugo.sections
    return next(
        (folder for folder in parents(join(_folder(post), post.name)) if folder in nested or "/" not in folder), ""
    )


class Hugo(Generator):
    name = "hugo"
    label = "Hugo"
    marker = r"(?:config/_default/)?(?:hugo|config)\.(?:toml|ya?ml|json)"
    settings = r"config/(?:_default|production)/[^/]+\.(?:toml|ya?ml|json)"
    hidden_prefixes = (".", "#")
    locale_key = None
    family_key = "translationkey"
    dialect = Dialect(fold_case=True, bare_json=True)
    terms = {"tags": [Terms(("tags",))], "categories": [Terms(("categories",))]}
    hero_key = ("images",)
    url_key = "url"
    prefixes_locale = True
    basis = Basis.RULE
    tokens = {
        "slug": lambda post: slugs.hugo(_own_slug(post)) or _title(post),
        "title": _title,
        "folder": lambda post: slugs.hugo(_folder(post)),
        "section": lambda post: slugs.hugo(_folder(post).partition("/")[0]),
        "sections": lambda post: slugs.hugo(_sections(post)),
        "sectionslug": lambda post: _section_slugs(post).partition("/")[0],
        "sectionslugs": _section_slugs,
        **dict.fromkeys(("contentbasename", "filename"), lambda post: slugs.hugo(post.name)),
        **dict.fromkeys(("slugorcontentbasename", "slugorfilename"), lambda p: slugs.hugo(_own_slug(p) or p.name)),
        "weekday": dated(lambda date: date.isoweekday() % 7),
        "yearday": dated(lambda date: date.timetuple().tm_yday),
        **{own: TOKENS[common] for own, common in _DATE_TOKENS.items()},
    }

    def recognises(self, repository: Repository, root: str) -> bool:
        path = repository.first(root, *FILES)
        if name_of(path).startswith("hugo") or repository.under(join(root, "config/_default")):
            return True
        found = _SIGNS.search(repository.text(path).replace(",", "\n"))
        return bool(
            found and (repository.under(join(root, "content")) or "contentdir" in repository.text(path).lower())
        )

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = read_config(repository, site.root)
        site.timezone = config["timeZone"].text
        site.ignores_drafts = config["buildDrafts"].on
        themes = [*config["theme"].texts, *(module["path"].text for module in config["module"]["imports"])]
        site.theme_hero_key = "cover.image" if "papermod" in " ".join(themes).lower() else ""
        site.static_folders = [join(site.root, name) for name in [*(config["staticDir"].texts or ["static"]), "assets"]]
        for singular, taxonomy in (("tag", "tags"), ("category", "categories")):
            if plural := config["taxonomies"][singular].text:
                site.term_keys[taxonomy] = plural.lower()
        others = (each.text.lower() for name, each in config["taxonomies"].items() if name not in ("tag", "category"))
        site.taxonomies = sorted(set(others).difference(MAIN_TAXONOMIES, [""]))
        keys = [key.lower() for key in config["frontmatter"]["date"].texts] or [":default"]
        site.hugo = HugoOptions(
            date_keys=[each for key in keys for each in (_DATE_KEYS if key == ":default" else [key])],
            moved_sections=moved_sections(config),
            canonify=config["canonifyURLs"].on,
            keep_case=config["disablePathToLower"].on,
            drop_accents=config["removePathAccents"].on,
            ugly=config["uglyURLs"].on or [name for name, value in config["uglyURLs"].items() if value.on],
        )
        find_content(site, config, find_languages(site, config))
        site.post_folders = site.post_folders or self._folders(site, repository, config)
        site.mixed_folders = [folder for folder in site.content_folders if folder not in site.post_folders]
        site.excluded = sorted(_bundled_files(site, repository))
        find_patterns(site, repository, config)
        self._read_sections(site, repository, config)

    def _folders(self, site: SiteSettings, repository: Repository, config: Config) -> list[str]:
        sections = [
            folder
            for content in site.content_folders
            for folder in repository.sections(content)
            if content not in site.hugo.mounts
            if folder not in site.content_folders and not repository.has(folder + "/index.md")
        ]
        named = (config["mainSections"] or config["params"]["mainSections"]).texts
        named += [name for name, pattern in section_patterns(config["permalinks"]).items() if ":year" in pattern]
        named += [name_of(source) for source, target in site.hugo.mounts.items() if target in BLOG_NAMES]
        return blog_sections(repository, [*sections, *site.hugo.mounts], self.dialect, named) or site.content_folders

    def _read_sections(self, site: SiteSettings, repository: Repository, config: Config) -> None:
        cascades = [(content, content, config["cascade"]) for content in site.content_folders]
        for path, values in section_front_matters(site, repository, self.dialect).items():
            folder = folder_of(path)
            content = next(parent for parent in parents(path) if parent in site.content_folders)
            slug = slugs.hugo(values["slug"].text or values["title"].text or name_of(folder))
            site.hugo.sections.setdefault(join(site.hugo.mounts.get(content, ""), below(folder, content)), slug)
            cascades.append((content, folder, values["cascade"]))
        for content, folder, cascade in cascades:
            for values in reversed(list(cascade)):
                target = values["target"] or values["_target"]
                if "page" in (target["kind"].text or "page") and not target["environment"]:
                    glob = join(content, target["path"].text + "*") if target["path"] else everything_in(folder)
                    inherit(site, glob, values["params"] | values)

    def may_be_resource(self, site: SiteSettings, path: str) -> bool:
        folder = folder_of(path)
        return not (_INDEX.search(path) or folder in site.post_folders or name_of(folder).isdecimal())

    def date_keys_of(self, site: SiteSettings) -> Sequence[str]:
        return site.hugo.date_keys

    def date_in_path(self, post: PostFacts) -> str | None:
        found = _date_in_name(post)
        return found[1] if found else None

    def path_date_wins(self, post: PostFacts) -> bool:
        return bool(_date_in_name(post))

    def live_between(self, post: PostFacts) -> tuple[str, str]:
        if _SPAN_KEYS.isdisjoint(post.front_matter):
            return "", ""
        start = post.get("publishdate") or post.get("pubdate") or post.get("published")
        return start, post.get("expirydate") or post.get("unpublishdate")

    def is_draft(self, post: PostFacts) -> bool:
        build = post.front_matter.get("build") or post.front_matter.get("_build")
        unbuilt = isinstance(build, dict) and build.get("render") in ("never", "link", "false")
        return unbuilt or post.get("draft").lower() in ("true", "1") or post.get("headless") == "true"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        folder, prefix = super().hero_place(site, bundled)
        # To Hugo a leading slash means the top of the host, above the site's own path.
        return folder, prefix.lstrip("/") if prefix and site.base_path else prefix

    def exclusion(self, site: SiteSettings, path: str) -> str | None:
        if reason := super().exclusion(site, path):
            return reason
        return "it is a resource of another page's bundle" if site.excluded and _is_in(site.excluded, path) else None

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        if post.name != "_index":
            return usual
        options = post.site.hugo
        is_moved = not {"*", _folder(post).partition("/")[0].lower()}.isdisjoint(options.moved_sections)
        return None if is_moved or options.ugly or post.get("slug") else usual and "/:folder/"

    def own_pattern(self, post: PostFacts) -> str | None:
        url = post.get("url")
        return f"/{locale_prefix(post)}/{url}" if url and not url.startswith("/") else url

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        ugly = post.site.hugo.ugly
        if own:
            return path if path.endswith("/") or "." in name_of(path) else path + "/"
        is_ugly = ugly if isinstance(ugly, bool) else _folder(post).partition("/")[0] in ugly
        path = path.rstrip("/") + (".html" if is_ugly else "/")
        path = slugs.without_accents(path) if post.site.hugo.drop_accents else path
        return path if post.site.hugo.keep_case else path.lower()


def _is_in(paths: list[str], path: str) -> bool:
    """Return whether a sorted list holds this path."""
    at = bisect_left(paths, path)
    return paths[at : at + 1] == [path]


def _bundled_files(site: SiteSettings, repository: Repository) -> list[str]:
    """Return the content files that are no pages, because they lie in another page's bundle."""
    paths = [path for folder in site.content_folders for path in repository.content(folder)]
    indexes = {path for path in paths if _INDEX.search(path)}
    bundles = {folder_of(path) for path in indexes}.difference(site.content_folders)
    folders = {folder_of(path) for path in paths}
    nested = {folder for folder in folders if not bundles.isdisjoint(parents(folder))} if bundles else set()
    return [path for path in paths if folder_of(path) in nested or (folder_of(path) in bundles and path not in indexes)]
