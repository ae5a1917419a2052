"""Holding a post at a URL by its front matter."""

from collections.abc import Iterator
from urllib.parse import unquote

from webapp.content.front_matter import FrontMatter
from webapp.content.locales import address_of
from webapp.content.moving.spelling import below_base, output_of
from webapp.content.paths import name_of
from webapp.content.site import Site

# These read a `slug` themselves. Elsewhere it is up to the site's code, which is not known.
READ_SLUG = frozenset({"hugo", "zola", "jekyll", "pelican", "mkdocs", "docusaurus", "astro"})


def url_key_of(site: Site) -> str | None:
    """Return the front matter key that holds a post's whole URL."""
    return site.nuxt.path_key if site.generator == "nuxt" else site.rules.url_key


def pinned(site: Site, path: str, front_matter: FrontMatter, url: str) -> tuple[FrontMatter, str] | None:
    """Return front matter that puts the post at `url`, and the key that does it. None if no key can."""
    base_path = address_of(site, site.locate(path).locale).base_path
    below = below_base(url, base_path)
    for values in _attempts(site, unquote(below)) if below else ():
        edited = front_matter
        for key, value in values.items():
            edited = edited.set((key,), value)
        found = site.read(path, edited.text.encode()).url_path
        if found and unquote(found) == unquote(url):
            return edited, next(iter(values))
    return None


def _attempts(site: Site, url: str) -> Iterator[dict[str, str]]:
    """Yield the keys that might give a URL, which counts from the top of the site."""
    file = output_of(url).lstrip("/")
    if site.generator == "pelican":
        yield {"url": url.lstrip("/"), "save_as": file}
    elif site.generator == "hexo":
        yield {"permalink": url.lstrip("/") if url.endswith("/") else file}
    elif site.generator == "quarto":
        yield {"output-file": name_of(file)}
    elif key := url_key_of(site):
        yield {key: url}
    elif site.generator in READ_SLUG:
        parts = url.removesuffix(".html").strip("/").split("/")
        yield from ({"slug": "/".join(parts[start:])} for start in reversed(range(len(parts))))
