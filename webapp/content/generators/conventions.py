"""What declarations share where a generator fixes nothing: usual folder names, routes and inherited values."""

import re
from collections.abc import Iterable, Sequence
from glob import escape
from urllib.parse import urlsplit

from msgspec.structs import astuple

from webapp.content.configs import Config
from webapp.content.exclusions import EVERYTHING, any_of, ignored_by_globby, is_usable
from webapp.content.front_matter import Dialect
from webapp.content.paths import LOCALE, below, folder_of, join, name_of, parents, within
from webapp.content.permalinks import PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import Address, Exclusion, Inherited, SiteSettings
from webapp.content.visibility import inheritable_visibility

BLOG_NAMES = frozenset({"blog", "blogs", "post", "posts", "_posts", "article", "articles", "writing", "essays", "news"})
OTHER_NAMES = frozenset(
    {"about", "archetypes", "author", "authors", "categories", "contact", "doc", "docs", "documentation", "legal"}
    | {"page", "pages", "public", "search", "spec", "static", "tags", "templates", "themes", "vendor"}
)
MAX_EXCLUSIONS = 100
_SAMPLE = 5
_INHERITABLE = ("tag", "tags", "category", "categories", "draft", "published", "permalink", "url", "lang")
_ROUTE_TOKENS = {"slug": ":slug", "id": ":slug", "post": ":slug", "path": ":slug", "lang": ":locale"}
_ROUTE_TOKENS |= {"locale": ":locale", "year": ":year", "month": ":month", "day": ":day"}


def blog_sections(
    repository: Repository, sections: list[str], dialect: Dialect, named: Iterable[str] = ()
) -> list[str]:
    """Return those of a site's sections that hold posts: by their name, or because their pages have dates and tags."""
    names = BLOG_NAMES.union(name.lower() for name in named)
    sure = [folder for folder in sections if name_of(folder).lower() in names]
    unsure = [
        folder
        for folder in sections
        if folder not in sure and name_of(folder).lower() not in OTHER_NAMES and name_of(folder)[0] not in "._"
    ]
    if not sure:
        return unsure
    samples = {folder: repository.prose(folder)[:_SAMPLE] for folder in unsure}
    front_matters = repository.front_matters([path for paths in samples.values() for path in paths], dialect)
    like_posts = {
        path
        for path, values in front_matters.items()
        if (values["tags"] or values["taxonomies"]) and any("date" in key.lower() for key, _ in values.items())
    }
    return sure + [folder for folder in unsure if like_posts.intersection(samples[folder])]


def usual_folders(repository: Repository, root: str) -> list[str]:
    """Return the outermost folders below `root` that are named like a blog and hold prose."""
    found = set()
    for folder in {folder_of(path) for path in repository.prose(root)}:
        parts = below(folder, root).split("/")
        for depth, part in enumerate(parts):
            if part.startswith(".") or part in ("themes", "vendor", "_site", "dist"):
                break
            if part.lower() in BLOG_NAMES:
                found.add(join(root, *parts[: depth + 1]))
                break
    return sorted(found)


def route_pattern(route: str) -> str | None:
    """Return the pattern for a file route such as `blog/[...slug]`; None unless it has the look of a single post's."""
    parts = []
    for part in route.split("/"):
        if found := re.fullmatch(r"\[+(?:\.\.\.)?(\w+)\]+", part):
            parts.append(_ROUTE_TOKENS.get(found[1].lower(), "["))
        elif not part.startswith("(") and part != "index":
            parts.append(":locale" if not parts and LOCALE.fullmatch(part) else part)
    pattern = "/" + "/".join(parts)
    lists = {"tag", "tags", "category", "categories", "page", "author", "authors", "og", "api", "series"}
    return pattern if pattern.count(":slug") == 1 and "[" not in pattern and lists.isdisjoint(parts) else None


def set_patterns(site: SiteSettings, patterns: dict[str, str | None]) -> None:
    """Make the first folder's pattern the site's, and note the folders that differ."""
    site.permalink = next(iter(patterns.values()), None)
    site.folder_permalinks = patterns if len(set(patterns.values())) > 1 else {}


def set_site_url(site: SiteSettings, url: str, base: str = "") -> None:
    """Note the configured URL. Detection discards a placeholder later."""
    site.site_url, site.base_path = astuple(_address(url, base))


def set_locale_url(site: SiteSettings, locale: str, url: str, base: str = "") -> None:
    """Note that a language is a site of its own. One below the site's URL moves with it, if the owner corrects that."""
    own = _address(url, base)
    is_same_host = not own.url or own.origin == Address(site.site_url, site.base_path).origin
    if is_same_host and within(own.base_path, site.base_path):
        own = Address(None, own.base_path.removeprefix(site.base_path))
    site.locale_addresses[locale] = own


def _address(url: str, base: str) -> Address:
    url = url.rstrip("/")
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", url):
        url = "//" + url
    try:
        parts = urlsplit(url, scheme="https")
    except ValueError:
        return Address(None, "")
    path = parts.path if parts.netloc or url.startswith("/") else ""
    base = "/" + join(base) if join(base) else ""
    path = path if path.endswith(base) else path + base
    return Address(f"{parts.scheme}://{parts.netloc}{path}" if parts.netloc else None, path)


def exclude(site: SiteSettings, folder: str, patterns: Iterable[str], reason: str, unless: Iterable[str] = ()) -> None:
    """Leave out the files below `folder` that match any of `patterns` and none of `unless`, which are RE2's."""
    exclusion = Exclusion(folder, any_of(patterns), reason, any_of(filter(None, unless)))
    if not exclusion.pattern:
        return
    if len(site.exclusions) < MAX_EXCLUSIONS and is_usable(exclusion.pattern) and is_usable(exclusion.unless):
        site.exclusions.append(exclusion)
        return
    question = (
        f"No file is left out because {reason}: its patterns are faulty, too many or too complex. "
        "Can you simplify them, or leave their folders out in the settings?"
    )
    if question not in site.questions:
        site.questions.append(question)


def exclude_globs(site: SiteSettings, folder: str, globs: Iterable[str], reason: str) -> None:
    """Leave out what a JavaScript generator's list of globs to ignore does."""
    translated = list(map(ignored_by_globby, globs))
    exclude(site, folder, [pattern for pattern, spared in translated if not spared], reason)
    for pattern, spared in translated:
        if spared:
            exclude(site, folder, [pattern], reason, [spared])


def include_only(site: SiteSettings, folder: str, patterns: Sequence[str], reason: str) -> None:
    """Leave out the files below `folder` that match none of `patterns`, if there are any."""
    if patterns:
        exclude(site, folder, [EVERYTHING], reason, patterns)


def route_or(post: PostFacts, is_route: bool, usual: str | None) -> str | None:
    """Return the routes' pattern for a file that is a route. Any other keeps its folder's, unless that is the same."""
    of_routes = next(iter(post.site.page_permalinks.values()), None)
    if is_route:
        return of_routes
    return None if usual == of_routes else usual


def file_route(post: PostFacts, routes: Iterable[str]) -> str | None:
    """Return the URL's path for a file that is a route in one of these folders. A `(group)` is no part of it."""
    top = next((folder for name in routes if within(post.path, folder := join(post.site.root, name))), None)
    if top is None or "[" in post.path:
        return None
    *folders, name = below(post.path, top).rpartition(".")[0].split("/")
    names = [folder for folder in folders if not folder.startswith("(")]
    return "/".join(names if name.partition("@")[0] in ("index", "page", "+page") else [*names, name])


def inherit(site: SiteSettings, glob: str, values: Config, keys: Iterable[str] = _INHERITABLE, kind: str = "") -> None:
    """Give the posts that match `glob` those of `values` that bear on how they are read."""
    kept = inheritable_visibility(values)
    for key in keys:
        value = values[key]
        if value.texts:
            kept[key] = value.texts if isinstance(value.value, list) else value.text
    if kept:
        site.inherited.append(Inherited(glob, kept, kind))


def everything_in(folder: str) -> str:
    return join(escape(folder), "*")


def section_front_matters(site: SiteSettings, repository: Repository, dialect: Dialect) -> dict[str, Config]:
    """Return the front matter of each `_index` file in or above the post folders, outermost first."""
    above = {parent for folder in site.post_folders for parent in parents(folder)}
    paths = [
        path
        for content in site.content_folders
        for path in repository.under(content)
        if "/_index." in path and path.endswith(".md")
        if folder_of(path) in above or any(within(path, folder) for folder in site.post_folders)
    ]
    return repository.front_matters(sorted(paths, key=lambda path: path.count("/")), dialect)
