"""Where MkDocs, Pelican, Quarto and VitePress publish what a post names by its place in the repository."""

import posixpath
import re
from urllib.parse import unquote, urljoin

from webapp.content import slugs
from webapp.content.paths import below, folder_of, is_markdown, join, name_of, within
from webapp.content.site_settings import SiteSettings

UNKNOWN_URL = ""
PELICAN_LINK = re.compile(r"[{|](filename|static|attach|tag|category|author|index)[|}](.*)", re.S)
_OTHER_THAN_PAGE = re.compile(r"\.(?!(?:md|html)$)[a-z][a-z0-9]{1,4}$", re.I)


def url_of(site: SiteSettings, post_path: str, post_url: str, reference: str) -> str | None:
    """Return the URL for a reference to a file or a list of posts, or None if the generator leaves it as written."""
    if site.generator == "mkdocs":
        return _mkdocs(site, post_path, unquote(reference))
    if site.generator == "pelican" and (found := PELICAN_LINK.fullmatch(unquote(reference))):
        return _pelican(site, post_path, post_url, *found.groups())
    if site.generator == "quarto" and reference.endswith(".ipynb"):
        page = reference.removesuffix(".ipynb") + ".html"
        return _on(site, page) if page.startswith("/") else urljoin(post_url, page)
    if site.generator == "vitepress" and reference:
        return _vitepress(site, post_url, reference)
    return None


def _mkdocs(site: SiteSettings, post_path: str, reference: str) -> str | None:
    if reference.startswith("/") or not posixpath.splitext(reference)[1]:
        return None
    file = join(folder_of(post_path), reference)
    if is_markdown(file):
        return None
    posts = next((folder for folder in site.mkdocs.homes if within(file, folder)), None)
    if posts is None:
        return _on(site, below(file, site.static_folders[0]))
    return _on(site, join(site.mkdocs.homes[posts], below(file, posts)))


def _pelican(site: SiteSettings, post_path: str, post_url: str, kind: str, name: str) -> str | None:
    if kind not in ("filename", "static", "attach"):
        layout = site.pelican.lists.get(kind)
        return _on(site, layout.replace("{slug}", slugs.pelican(name))) if layout else UNKNOWN_URL
    content, beside = site.static_folders[0], folder_of(post_path)
    file = join(content if name.startswith("/") else beside, name)
    if kind == "attach":
        return urljoin(post_url, "./" + (below(file, beside) if within(file, beside) else name_of(file)))
    return None if is_markdown(file) else _on(site, below(file, content))


def _vitepress(site: SiteSettings, post_url: str, reference: str) -> str | None:
    """A link names a page by its path after the rewrites. A path that starts like the base path gets that too."""
    is_page = not _OTHER_THAN_PAGE.search(reference)
    path = re.sub(r"(?<![^/])index\.md$", "", reference).removesuffix(".md") or "./"
    if is_page and not (site.vitepress.clean_urls or path.endswith(("/", ".html"))):
        path += ".html"
    if path.startswith("/"):
        return _on(site, path)
    return urljoin(post_url, path) if is_page else None


def _on(site: SiteSettings, path: str) -> str:
    return f"{site.site_url or ''}/{path.lstrip('/')}"
