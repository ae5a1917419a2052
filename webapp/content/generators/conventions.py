"""What declarations share where a generator fixes nothing: usual folder names, routes and inherited values."""

import re
from collections.abc import Iterable
from glob import escape
from urllib.parse import urlsplit

from webapp.content.configs import Config
from webapp.content.front_matter import Dialect
from webapp.content.paths import LOCALE, below, folder_of, join, name_of, parents, within
from webapp.content.repository import Repository
from webapp.content.site_settings import Inherited, SiteSettings
from webapp.content.visibility import inheritable_visibility

BLOG_NAMES = frozenset({"blog", "blogs", "post", "posts", "_posts", "article", "articles", "writing", "essays", "news"})
OTHER_NAMES = frozenset(
    {"about", "archetypes", "author", "authors", "categories", "contact", "doc", "docs", "documentation", "legal"}
    | {"page", "pages", "public", "search", "spec", "static", "tags", "templates", "themes", "vendor"}
)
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
    samples = {folder: repository.markdown(folder)[:_SAMPLE] for folder in unsure}
    front_matters = repository.front_matters([path for paths in samples.values() for path in paths], dialect)
    like_posts = {
        path
        for path, values in front_matters.items()
        if (values["tags"] or values["taxonomies"]) and any("date" in key.lower() for key, _ in values.items())
    }
    return sure + [folder for folder in unsure if like_posts.intersection(samples[folder])]


def usual_folders(repository: Repository, root: str) -> list[str]:
    """Return the outermost folders below `root` that are named like a blog and hold Markdown."""
    found = set()
    for folder in {folder_of(path) for path in repository.markdown(root)}:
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
    url = url.rstrip("/")
    if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", url):
        url = "//" + url
    try:
        parts = urlsplit(url, scheme="https")
    except ValueError:
        return
    path = parts.path if parts.netloc or url.startswith("/") else ""
    base = "/" + join(base) if join(base) else ""
    site.base_path = path if path.endswith(base) else path + base
    site.site_url = f"{parts.scheme}://{parts.netloc}{site.base_path}" if parts.netloc else None


def inherit(site: SiteSettings, glob: str, values: Config, keys: Iterable[str] = _INHERITABLE) -> None:
    """Give the posts that match `glob` those of `values` that bear on how they are read."""
    kept = inheritable_visibility(values)
    for key in keys:
        value = values[key]
        if value.texts:
            kept[key] = value.texts if isinstance(value.value, list) else value.text
    if kept:
        site.inherited.append(Inherited(glob, kept))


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
