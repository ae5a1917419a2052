"""The front matter key by which a generator redirects old URLs to a post."""

import posixpath
import re
from collections.abc import Container, Iterable
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content.front_matter import FrontMatter, Key
from webapp.content.generators.hugo_config import read_config
from webapp.content.locales import address_of
from webapp.content.moving.plugins import has_hexo_plugin, has_jekyll_plugin
from webapp.content.moving.spelling import below_base, output_of, relative
from webapp.content.permalinks import locale_prefix
from webapp.content.repository import Repository
from webapp.content.site import Site
from webapp.errors import PermanentError


class Page(NamedTuple):
    """What a page's aliases count from."""

    url: str
    base_path: str
    prefix: str  # Its language's part of the URL, such as "/fr".

    @classmethod
    def of(cls, site: Site, path: str, url: str) -> "Page":
        post = site.locate(path)
        prefix = locale_prefix(post)
        return cls(url, address_of(site, post.locale).base_path, prefix and "/" + prefix)

    @property
    def folder(self) -> str:
        return posixpath.dirname(unquote(self.url).rstrip("/"))


class Aliases:
    """The defaults are for a list of paths from the top of the site."""

    keys: tuple[str, ...] = ("aliases",)  # The first that a post has is the one that counts.

    def __init__(self, site: Site, repository: Repository) -> None:
        self.site = site
        self.repository = repository

    def why_not(self) -> str:
        """Return why aliases do nothing on this site, if so. The reason follows "because"."""
        return ""

    def key_in(self, front_matter: FrontMatter) -> Key:
        return (next((key for key in self.keys if front_matter.get((key,))), self.keys[0]),)

    def urls_in(self, front_matter: FrontMatter, page: Page) -> list[str]:
        return [self._url(alias, page) for alias in self._written(front_matter)]

    def edited(
        self, front_matter: FrontMatter, was: Page, page: Page, add: Iterable[str], occupied: Container[str]
    ) -> FrontMatter:
        """Add aliases for these URLs, and drop each that would be built where a page is.

        Those that the post has keep their meaning from where it `was`. `occupied` holds built files.
        """
        key, own = self.key_in(front_matter), output_of(page.url)
        written = self._written(front_matter)
        aliases, outputs = [], set()
        for alias, url in [*((each, self._url(each, was)) for each in written), *(("", url) for url in add)]:
            output = output_of(url)
            if output != own and output not in occupied and (alias or output not in outputs):
                aliases.append(alias if alias and self._url(alias, page) == url else self._alias(url, page))
                outputs.add(output)
        if aliases == written:
            return front_matter
        return front_matter.set(key, aliases) if aliases else front_matter.remove(key)

    def _written(self, front_matter: FrontMatter) -> list[str]:
        key = self.key_in(front_matter)
        value = front_matter.get(key) or []
        aliases = self._split(value) if isinstance(value, str) else value
        if not isinstance(aliases, list) or not all(isinstance(alias, str) for alias in aliases):
            raise PermanentError(f"The post's {key[0]} is not a list of URLs.")
        return aliases

    def _split(self, value: str) -> list[str]:
        return [value]

    def _url(self, alias: str, page: Page) -> str:
        return _as_folder(f"{page.base_path}/{alias.lstrip('/')}")

    def _alias(self, url: str, page: Page) -> str:
        path = below_base(url, page.base_path)
        if path is None or ".." in unquote(path).split("/"):
            raise PermanentError("The old URL is outside the site.")
        return unquote(path)


class _Hugo(Aliases):
    def why_not(self) -> str:
        is_off = read_config(self.repository, self.site.root)["disableAliases"].on
        return "the site's disableAliases setting is on" if is_off else ""

    def _split(self, value: str) -> list[str]:
        return value.split()

    def _url(self, alias: str, page: Page) -> str:
        if not alias.startswith("/"):
            return _as_folder(posixpath.normpath(posixpath.join(page.folder, alias)))
        return super()._url(alias if alias.startswith(page.prefix + "/") else page.prefix + alias, page)

    def _alias(self, url: str, page: Page) -> str:
        alias = super()._alias(url, page)
        # Only newer versions put the language before an alias with a slash. All agree about one without.
        if page.prefix and not page.url:
            raise PermanentError("The new URL is not known.")
        return relative(unquote(url), page.folder) if page.prefix else alias


class _Jekyll(Aliases):
    keys = ("redirect_from",)

    def why_not(self) -> str:
        is_on = has_jekyll_plugin(self.site, self.repository, "jekyll-redirect-from")
        return "" if is_on else "the site does not list the jekyll-redirect-from plugin"

    def _url(self, alias: str, page: Page) -> str:
        return f"{page.base_path}/{alias.lstrip('/')}"


class _Hexo(Aliases):
    keys = ("alias", "aliases")

    def why_not(self) -> str:
        is_on = has_hexo_plugin(self.site, self.repository, "hexo-generator-alias")
        return "" if is_on else "the site does not have the hexo-generator-alias plugin"

    def _alias(self, url: str, page: Page) -> str:
        return output_of(super()._alias(url, page)).lstrip("/")


class _Quartz(Aliases):
    keys = ("aliases", "alias")

    def why_not(self) -> str:
        configs = map(self.repository.text, self.site.rules.files(self.repository, self.site.root))
        is_on = any(
            re.search(r"(?m)^(?![ \t]*(?://|#)).*(?:AliasRedirects\(|alias-redirects)", each) for each in configs
        )
        return "" if is_on else "the site does not have the AliasRedirects plugin"

    def _split(self, value: str) -> list[str]:
        return [alias.strip() for alias in value.split(",")]

    def _url(self, alias: str, page: Page) -> str:
        return f"{page.base_path}/{alias.lstrip('/').replace(' ', '-')}"

    def _alias(self, url: str, page: Page) -> str:
        return output_of(super()._alias(url, page)).lstrip("/").removesuffix(".html")


_BY_GENERATOR = {"hugo": _Hugo, "jekyll": _Jekyll, "hexo": _Hexo, "quartz": _Quartz, "zola": Aliases, "quarto": Aliases}


def aliases_of(site: Site, repository: Repository) -> tuple[Aliases | None, str]:
    """Return the site's aliases if they work, or else why they do not. The reason follows "because"."""
    if site.generator not in _BY_GENERATOR:
        return None, f"{site.label} has no front matter key for old URLs"
    aliases = _BY_GENERATOR[site.generator](site, repository)
    reason = aliases.why_not()
    return None if reason else aliases, reason


def _as_folder(url: str) -> str:
    return url if url.endswith(("/", ".html")) else url + "/"
