"""Hexo: files below `source/_posts`."""

import hashlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.exclusions import glob, tree
from webapp.content.front_matter import Dialect, FrontMatter
from webapp.content.generator_options import HexoOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import everything_in, exclude, set_site_url
from webapp.content.paths import LOCALE, join, name_of
from webapp.content.permalinks import Basis, PostFacts, dated
from webapp.content.repository import Repository
from webapp.content.site_settings import Inherited, LocaleFolder, SiteSettings

_NAME_TOKEN = r":([a-z]+(?:_[a-z]+)*)"
_NAME_PARTS = {"year": r"\d{4}", "month": r"\d\d", "day": r"\d\d", "i_month": r"\d\d?", "i_day": r"\d\d?"}


def _from_name(post: PostFacts) -> dict[str, str]:
    """Return the parts of the post's path, as `new_post_name` describes them."""
    stem = post.inner.rpartition(".")[0]
    found = re.fullmatch(post.site.hexo.name, stem)
    parts = found.groupdict() if found else {}
    return parts if "title" in parts else {**parts, "title": slugs.hexo(stem)}


def _title(post: PostFacts) -> str:
    return _from_name(post)["title"]


def _slugged(post: PostFacts, text: str) -> str:
    slug = slugs.hexo(text)
    return {"1": slug.lower(), "2": slug.upper()}.get(post.site.hexo.case, slug)


def category_lines(post: PostFacts) -> list[list[str]]:
    """Return a post's categories as lines of parents and children.

    A plain list is one such line. In a list that holds lists, each item is one.
    """
    written = post.front_matter.get("categories") or post.front_matter.get("category")
    if isinstance(written, list) and list in map(type, written):
        return [item.texts for item in Config(written) if item.texts]
    return [post.categories]


def _category(post: PostFacts) -> str:
    """Return the slug of the last category, which starts with those of its parents."""
    line = next(reversed(category_lines(post)), [])
    names = post.site.hexo.category_map
    slug = "/".join(_slugged(post, names.get(name, name)) for name in line)
    return slug or post.site.hexo.default_category


def _hash(post: PostFacts) -> str | None:
    if not post.date:
        return None
    return hashlib.sha1(f"{_title(post)}{post.date.timestamp():.0f}".encode()).hexdigest()[:12]


class Hexo(Generator):
    name = "hexo"
    label = "Hexo"
    marker = r"_config\.yml"
    settings = r"package\.json"
    static = ["source"]
    bundles = False
    locale_suffixes = False
    dialect = Dialect(bare_yaml=True)
    date_keys = ("date",)
    terms = {
        "tags": [Terms(("tags",)), Terms(("tag",))],
        "categories": [Terms(("categories",)), Terms(("category",))],
    }
    hero_key = ("cover",)
    url_key = "permalink"
    basis = Basis.RULE
    tokens = {
        "title": _title,
        "slug": _title,
        "name": lambda post: _title(post).rpartition("/")[2],
        "post_title": lambda post: slugs.hexo(post.title).lower(),
        "category": _category,
        "timestamp": dated(lambda date: int(date.timestamp())),
        "hash": _hash,
        "lang": lambda post: post.get("lang") or _from_name(post).get("lang") or post.site.hexo.lang or None,
    }

    def recognises(self, repository: Repository, root: str) -> bool:
        config = repository.text(join(root, "_config.yml"))
        if '"hexo"' in repository.text(join(root, "package.json")) or re.search(
            "^(source_dir|new_post_name):", config, re.M
        ):
            return True
        # Octopress, which is Jekyll, keeps its posts in the same place.
        return bool(repository.under(join(root, "source/_posts"))) and not re.search("^source:", config, re.M)

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.config(join(site.root, "_config.yml"))
        set_site_url(site, config["url"].text, config["root"].text)
        site.timezone = config["timezone"].text
        site.ignores_drafts = config["render_drafts"].on
        site.permalink = "/" + (config["permalink"].text or ":year/:month/:day/:title/").lstrip("/")
        source = join(site.root, config["source_dir"].text or "source")
        posts, drafts = join(source, "_posts"), join(source, "_drafts")
        site.static_folders = [source]
        site.content_folders = [posts, drafts, source]
        site.page_folders = [source]
        site.page_permalinks = {source: "/:file.html"}
        _find_exclusions(site, config, source)
        site.draft_folders = [drafts]
        site.post_folders = site.post_folders or [posts, drafts]
        name = (config["new_post_name"].text or ":title.md").rpartition(".")[0]
        site.hexo = HexoOptions(
            name=_name_pattern(name),
            new_name=name,
            case=config["filename_case"].text,
            category_map={name: slug.text for name, slug in config["category_map"].items()},
            default_category=config["default_category"].text or "uncategorized",
            lang=config["permalink_defaults"]["lang"].text,
            asset_folders=config["post_asset_folder"].on,
            prepends_root=not config["marked"]["prependRoot"].off,
            post_assets=config["marked"]["postAsset"].on,
            locked_tags=[tag["name"].text for tag in config["encrypt"]["tags"]],
            bare_html=config["pretty_urls"]["trailing_html"].off,
        )
        if defaults := {key: value.text for key, value in config["permalink_defaults"].items() if key != "lang"}:
            site.inherited.append(Inherited(everything_in(source), {**defaults}))
        if name.startswith(":lang/"):
            site.locales = [code for code in config["language"].texts if LOCALE.fullmatch(code)]
            site.locale_folders = {join(posts, code): LocaleFolder(code, posts) for code in site.locales}

    def date_in_path(self, post: PostFacts) -> str | None:
        part = _from_name(post)
        day = (part.get("year"), part.get("month") or part.get("i_month"), part.get("day") or part.get("i_day"))
        return "-".join(map(str, day)) if all(day) else None

    def url_date(self, date: datetime, zone: tzinfo) -> datetime:
        return date if zone is UTC else date.astimezone(zone)

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("published").lower() == "false"

    def lock_reason(self, post: PostFacts, tags: Sequence[str], front_matter: FrontMatter) -> str | None:
        locked = [tag for tag in tags if tag in post.site.hexo.locked_tags]
        is_exempt = post.front_matter.get("password") == ""  # As hexo-blog-encrypt has it.
        return f"the site encrypts posts tagged “{locked[0]}”" if locked and not is_exempt else None

    def published_name(self, site: SiteSettings, name: str, date: datetime) -> str | None:
        title, _, kind = name.rpartition(".")
        parts = {"year": f"{date:%Y}", "month": f"{date:%m}", "day": f"{date:%d}", "lang": site.hexo.lang}
        parts |= {"i_month": str(date.month), "i_day": str(date.day), "title": title}
        return re.sub(_NAME_TOKEN, lambda token: parts.get(token[1], ""), site.hexo.new_name) + f".{kind}"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "published", not draft, default=True)

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        if post.home in post.site.page_folders:
            path += "" if path.endswith("/") or "." in name_of(path) else ".html"
        elif post.site.hexo.asset_folders and not path.endswith(("/", ".html")):
            path += "/"
        return path.removesuffix("index.html").removesuffix(".html") if post.site.hexo.bare_html else path


def _find_exclusions(site: SiteSettings, config: Config, source: str) -> None:
    exclude(site, source, map(glob, config["skip_render"].texts), "the site's skip_render setting matches it")
    # Hexo's own posts and drafts are not subject to this one.
    excluded = map(glob, config["exclude"].texts)
    exclude(site, source, excluded, "the site's exclude setting matches it", [tree("{_posts,_drafts}")])
    # These are matched against absolute paths.
    ignored = [tree(each) for each in config["ignore"].texts if each.startswith("**")]
    exclude(site, site.root, ignored, "the site's ignore setting matches it")
    if config["post_asset_folder"].on:
        kind = (config["new_post_name"].text or ".md").rpartition(".")[2]
        reason = f"with post_asset_folder, only .{kind} files are posts"
        exclude(site, source, [tree("{_posts,_drafts}")], reason, [glob(f"**/*.{kind}")])


def _name_pattern(name: str) -> str:
    pattern = ""
    seen = set()
    for at, piece in enumerate(re.split(_NAME_TOKEN, name)[:17]):
        if at % 2 == 0:
            pattern += re.escape(piece)
        elif piece not in seen:
            seen.add(piece)
            pattern += f"(?P<{piece}>{_NAME_PARTS.get(piece, '.+' if piece == 'title' else '[^/-]++(?:-[A-Z]+)?')})"
        else:
            pattern += f"(?P={piece})"
    return pattern
