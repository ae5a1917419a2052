"""Jekyll: dated files below any `_posts` folder."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo

from webapp.content import slugs
from webapp.content.configs import FALSE
from webapp.content.dates import parse_date, rolled_over
from webapp.content.front_matter import FrontMatter, Key, Split
from webapp.content.generator_options import JekyllOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import inherit, set_site_url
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
        "collection": lambda post: "posts",
        "output_ext": lambda post: ".html",
    }

    def recognises_unmarked(self, repository: Repository, root: str) -> bool:
        return any(_DATED.match(name_of(path)) for path in repository.markdown(join(root, "_posts")))

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.config(repository.first(site.root, "_config.yml", "_config.yaml", "_config.toml"))
        source = join(site.root, config["source"].text)
        top = join(source, config["collections_dir"].text)
        site.jekyll = JekyllOptions(top)
        site.static_folders = [source]
        site.excluded = [join(source, name) for name in config["exclude"].texts if join(name)]
        site.post_folders = site.post_folders or self._folders(site, repository, top)
        site.draft_folders = [folder for folder in site.post_folders if "/_drafts/" in f"/{folder}/"]
        site.timezone = config["timezone"].text
        site.ignores_drafts = config["unpublished"].on
        theme = config["remote_theme"].text or config["theme"].text
        site.theme_hero_key = next((key for name, key in _THEME_HEROES.items() if name in theme), "")
        domain = repository.text(join(site.root, "CNAME")).strip()
        set_site_url(site, config["url"].text or domain, config["baseurl"].text)
        style = config["collections"]["posts"]["permalink"].text or config["permalink"].text or "date"
        site.permalink = STYLES.get(style, style)
        site.locales = config["languages"].texts
        site.default_locale = config["default_lang"].text

        # The longest path wins, and then a scope that names a type.
        ranked = sorted(config["defaults"], key=lambda d: (len(d["scope"]["path"].text), bool(d["scope"]["type"])))
        for default in ranked:
            if default["scope"]["type"].text in ("", "posts", "post"):
                path = join(default["scope"]["path"].text).removeprefix(below(top, source) + "/")
                inherit(site, join(top, path + "*"), default["values"])

    def _folders(self, site: SiteSettings, repository: Repository, top: str) -> list[str]:
        folders = {path[: found.end() - 1] for path in repository.under(top) if (found := _SPECIAL.search(path))}
        skipped = [*site.excluded, join(top, "vendor")]
        found_folders = {
            folder
            for folder in folders
            if not any(within(folder, other) for other in skipped)
            and not any(part.startswith(("_", ".")) for part in below(folder, top).split("/")[:-1])
        }
        return sorted(found_folders or {join(top, "_posts")}, key=lambda f: (f.endswith("_drafts"), len(f), f))

    def exclusion(self, site: SiteSettings, path: str) -> str | None:
        if "/_posts/" in "/" + path and not _DATED.match(path, path.rfind("/") + 1):
            return "its name does not start with a date, as Jekyll requires"
        return None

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
