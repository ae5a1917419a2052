"""Jekyll: dated files below any `_posts` folder."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo

from webapp.content import slugs
from webapp.content.configs import FALSE, Config
from webapp.content.dates import parse_date, rolled_over
from webapp.content.exclusions import glob, literal, reason_for, tree
from webapp.content.front_matter import FrontMatter, Key, Split
from webapp.content.generator_options import JekyllOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import exclude, inherit, set_locale_url, set_patterns, set_site_url
from webapp.content.paths import below, folder_of, join, name_of, within
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings, Taxonomy

STYLES = {
    "date": "/:categories/:year/:month/:day/:title.html",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title.html",
    "weekdate": "/:categories/:year/W:week/:short_day/:title.html",
    "none": "/:categories/:title.html",
}
_THEME_HEROES = {"chirpy": "image.path", "minimal-mistakes": "header.image", "beautiful-jekyll": "cover-img"}
_DATED = re.compile(r"(\d{2,4}-\d\d?-\d\d?)-(.*)")
_SPECIAL = re.compile(r"(?:^|/)_(?:posts|drafts)/")
_YAML_TIME = re.compile(r"\d{4}-\d\d?-\d\d?[Tt ]+\d\d?:\d\d:\d\d(?:\.\d*)?")


def _slug(post: PostFacts) -> str:
    dated = _DATED.match(post.name)
    return post.get("slug") or (dated[2] if dated else post.name).rstrip(".")


def _collection(post: PostFacts) -> str:
    """Return the name of a file's collection, or "pages" if it is in none."""
    if post.home in post.site.page_folders:
        return "pages"
    name = name_of(post.home)
    return name[1:] if name.startswith("_") and not _SPECIAL.search(post.path) else "posts"


class Jekyll(Generator):
    name = "jekyll"
    label = "Jekyll"
    marker = r"_config\.(?:ya?ml|toml)"
    settings = "CNAME"
    static = [""]
    hidden_prefixes = (".", "_", "#", "~")
    bundles = False
    locale_suffixes = False
    family_key = "ref"
    date_keys = ("date",)
    terms = {
        "tags": [Terms(("tag",)), Terms(("tags",), Split.SPACES)],
        "categories": [Terms(("categories",), Split.SPACES), Terms(("category",))],
    }
    cumulative = ("categories",)
    image_folder = "assets/images"
    url_key = "permalink"
    basis = Basis.RULE
    tokens = {
        "title": lambda post: slugs.jekyll_pretty(_slug(post)),
        "slug": lambda post: slugs.words(_slug(post)).lower(),
        "name": lambda post: slugs.words(post.name).lower(),
        "categories": lambda post: "/".join(dict.fromkeys(name.lower() for name in post.categories)),
        "slugified_categories": lambda post: "/".join(dict.fromkeys(slugs.words(c).lower() for c in post.categories)),
        "collection": _collection,
        "basename": lambda post: post.name,
        "page_folder": lambda post: folder_of(post.inner),
        "output_ext": lambda post: ".html",
    }

    def recognises_unmarked(self, repository: Repository, root: str) -> bool:
        return any(_DATED.match(name_of(path)) for path in repository.markdown(join(root, "_posts")))

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.config(repository.first(site.root, "_config.yml", "_config.yaml", "_config.toml"))
        source = join(site.root, config["source"].text)
        top = join(source, config["collections_dir"].text)
        site.jekyll = JekyllOptions(top, config["markdown"].text.lower() or "kramdown")
        site.static_folders = [source]
        _find_exclusions(site, config, source)
        site.post_folders = site.post_folders or self._folders(site, repository, top)
        site.draft_folders = [folder for folder in site.post_folders if "/_drafts/" in f"/{folder}/"]
        site.timezone = config["timezone"].text
        site.ignores_drafts = config["unpublished"].on
        theme = config["remote_theme"].text or config["theme"].text
        site.theme_hero_key = next((key for name, key in _THEME_HEROES.items() if name in theme), "")
        domain = repository.text(join(site.root, "CNAME")).strip()
        set_site_url(site, config["url"].text or domain, config["baseurl"].text)
        _find_patterns(site, config, source)
        site.locales = config["languages"].texts
        site.default_locale = config["default_lang"].text
        if "jekyll-polyglot" in config["plugins"].texts:
            for code in site.locales:
                if code != (site.default_locale or "en"):
                    set_locale_url(site, code, f"{site.base_path}/{code}")

        # The longest path wins, and then a scope that names a type.
        ranked = sorted(config["defaults"], key=lambda d: (len(d["scope"]["path"].text), bool(d["scope"]["type"])))
        for default in ranked:
            kind = default["scope"]["type"].text
            kind = {"post": "posts", "page": "pages"}.get(kind, kind)
            path = join(default["scope"]["path"].text).removeprefix(below(top, source) + "/")
            inherit(site, join(source if kind == "pages" else top, path + "*"), default["values"], kind=kind)

    def _folders(self, site: SiteSettings, repository: Repository, top: str) -> list[str]:
        folders = {path[: found.end() - 1] for path in repository.under(top) if (found := _SPECIAL.search(path))}
        found_folders = {
            folder
            for folder in folders
            if not within(folder, join(top, "vendor"))
            and not reason_for(site.exclusions, folder)
            and not any(part.startswith(("_", ".")) for part in below(folder, top).split("/")[:-1])
        }
        return sorted(found_folders or {join(top, "_posts")}, key=lambda f: (f.endswith("_drafts"), len(f), f))

    def exclusion(self, site: SiteSettings, path: str) -> str | None:
        if "/_posts/" in "/" + path and not _DATED.match(path, path.rfind("/") + 1):
            return "its name does not start with a date, as Jekyll requires"
        return super().exclusion(site, path)

    def kind_of(self, post: PostFacts) -> str:
        return _collection(post)

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        if _collection(post) != "pages":
            return usual
        # Without front matter, a page is built only with a plugin that the repository need not name.
        if not post.has_front_matter:
            return None
        return usual and "/:page_folder/" if post.name == "index" else usual

    def parse_date(self, text: str, zone: tzinfo, front_matter: FrontMatter, key: Key) -> datetime:
        # To YAML, a full timestamp without an offset is in UTC, whatever the site's zone.
        if zone is not UTC and _YAML_TIME.fullmatch(text) and not front_matter.is_quoted(key):
            zone = UTC
        return parse_date(text, zone)

    def date_in_path(self, post: PostFacts) -> str | None:
        dated = _DATED.match(post.name)
        if not dated:
            return None
        day = dated[1]
        if day[2] == "-":  # A year of two digits, which Ruby reads as 1969 to 2068.
            day = ("19" if day >= "69" else "20") + day
        return rolled_over(day)

    def url_date(self, date: datetime, zone: tzinfo) -> datetime:
        return date.astimezone(zone)

    def terms_in_path(self, post: PostFacts, taxonomy: Taxonomy) -> list[str]:
        if taxonomy != "categories":
            return []
        above = below(post.home, post.site.jekyll.top).split("/")
        special = [at for at, part in enumerate(above) if part in ("_posts", "_drafts")]
        return above[: special[0]] if special else []

    def media_folder(self, values: Mapping[str, object]) -> str:
        folder = values.get("media_subpath") or values.get("img_path")  # Chirpy's, and its older name.
        if not isinstance(folder, str) or not join(folder):
            return ""
        return folder.rstrip("/") if "://" in folder else "/" + join(folder)

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("published").lower() in FALSE

    def published_name(self, site: SiteSettings, name: str, date: datetime) -> str | None:
        return name if _DATED.match(name_of(name)) else join(folder_of(name), f"{date:%Y-%m-%d}-{name_of(name)}")

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "published", not draft, default=True)


def _find_exclusions(site: SiteSettings, config: Config, source: str) -> None:
    included = config["include"].texts
    names = [name for name in config["exclude"].texts if join(name) and name not in included]
    # An entry is a glob, and also the start of a path: `doc` excludes `docs`.
    starts = [literal(name.lstrip("/")) + ".*" for name in names]
    patterns = [*starts, *(tree(name, crosses_folders=True) for name in names)]
    kept = [glob(name, crosses_folders=True) for name in included]
    exclude(site, source, patterns, "the site's exclude setting matches it", kept)


def _find_patterns(site: SiteSettings, config: Config, source: str) -> None:
    """Note the patterns of posts, of other collections and of pages, and where the last two are kept."""
    style = config["permalink"].text or "date"
    ending = "/" if style == "pretty" or style.endswith("/") else ""
    if style in ("date", "ordinal", "none") or style.endswith(":output_ext"):
        ending = ".html"
    collections = {
        join(site.jekyll.top, "_" + name): options["permalink"].text or "/:collection/:path" + ending
        for name, options in config["collections"].items()
        if options["output"].on and name != "posts"
    }
    style = config["collections"]["posts"]["permalink"].text or style
    set_patterns(site, {folder: collections.get(folder, STYLES.get(style, style)) for folder in site.post_folders})
    included = [join(source, name) for name in config["include"].texts if re.fullmatch(r"_[\w-]+/?", name)]
    included = [folder for folder in included if folder not in collections and not _SPECIAL.search(folder + "/")]
    site.page_folders = [source, *included]
    site.mixed_folders = [folder for folder in collections if folder not in site.post_folders]
    site.content_folders = list(dict.fromkeys([*site.post_folders, *collections, source]))
    site.page_permalinks = {source: "/:file" + ending, **collections}
