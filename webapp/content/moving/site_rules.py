"""Redirects that a generator's plugin builds from something other than a post, for a URL that no post can hold."""

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from itertools import count
from urllib.parse import unquote

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.front_matter import FrontMatter, FrontMatterError, Value
from webapp.content.generators import mkdocs
from webapp.content.moving.records import Way
from webapp.content.moving.rule_lists import Rule, RuleList, newline_of
from webapp.content.moving.spelling import below_base, output_of
from webapp.content.paths import join
from webapp.content.permalinks import url_path
from webapp.content.repository import Repository
from webapp.content.site import Site
from webapp.errors import PermanentError


class _SiteRules(RuleList):
    """Its file has URLs from the top of the site, without the base path."""

    way = Way.ALIAS

    def __init__(self, site: Site, path: str, written: list[tuple[str, str]]) -> None:
        self._site = site
        super().__init__(path, [Rule(self._url(source), self._url(target)) for source, target in written])

    def _url(self, written: str) -> str:
        return written if "://" in written else self._site.base_path + url_path(written)

    def _on_site(self, url: str) -> str:
        below = below_base(url, self._site.base_path)
        return url if below is None else unquote(below)

    def _admit(self, rules: list[Rule]) -> str:
        urls = [url for rule in rules for url in rule if "://" not in url]
        return "" if all(below_base(url, self._site.base_path) for url in urls) else "a URL is outside the site"


class RedirectPages(_SiteRules):
    """Pages with nothing but a `permalink` and a `redirect_to`, for jekyll-redirect-from."""

    def __init__(self, site: Site, repository: Repository) -> None:
        self._repository = repository
        self._folder = join(site.static_folders[0], "redirects")
        pages = repository.front_matters(repository.content(self._folder), site.dialect)
        written = {path: (each["permalink"].text, each["redirect_to"].text) for path, each in pages.items()}
        self._paths = [path for path, values in written.items() if all(values)]
        super().__init__(site, self._folder + "/", [written[path] for path in self._paths])

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        files: dict[str, bytes | None] = {self._paths[index]: None for index in dropped}
        for index, target in retargeted.items():
            page = FrontMatter.parse(self._repository.exact_text(self._paths[index]))
            files[self._paths[index]] = page.set(("redirect_to",), self._on_site(target)).text.encode()
        for source, target in added:
            name = slugs.words(self._on_site(source).removesuffix(".html"))[:60] or "home"
            paths = (
                join(self._folder, f"{name}-{number}.html" if number > 1 else f"{name}.html") for number in count(1)
            )
            path = next(each for each in paths if not self._repository.has(each) and each not in files)
            page = FrontMatter.parse("").set(("permalink",), self._on_site(source))
            files[path] = page.set(("redirect_to",), self._on_site(target)).text.encode()
        return files


class _ConfigMap(_SiteRules):
    """A mapping of old to new, under `key` in the part of a YAML config that `span` covers."""

    def __init__(self, site: Site, path: str, text: str, span: tuple[int, int], key: str) -> None:
        self._before, part, self._after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
        self._key = (key,)
        if not part and text and not text.endswith("\n"):
            self._before += newline_of(text)
        # Between fences, the part can be edited as front matter is.
        newline = newline_of(text)
        self._opener = "---" + newline
        self._closer = (newline if part and not part.endswith("\n") else "") + self._opener
        try:
            self._map = FrontMatter.parse(self._opener + part + self._closer)
        except FrontMatterError:
            raise PermanentError(f"{path} is not YAML that can be edited") from None
        if self._map.body or not isinstance(self._map.get(self._key), dict | None):
            raise PermanentError(f"{key} in {path} is not a mapping")
        self._entries = [(source, target.text) for source, target in Config(self._map.get(self._key)).items()]
        super().__init__(site, path, self._entries)

    @abstractmethod
    def _source(self, url: str) -> str:
        """Spell an old URL."""

    @abstractmethod
    def _target(self, url: str) -> str:
        """Spell a new URL."""

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        entries: dict[str, Value] = {
            source: self._target(retargeted[index]) if index in retargeted else target
            for index, (source, target) in enumerate(self._entries)
            if index not in dropped
        }
        entries |= {self._source(source): self._target(target) for source, target in added}
        part = self._map.set(self._key, entries).text.removeprefix(self._opener).removesuffix(self._closer)
        return {self.path: (self._before + part + self._after).encode()}


class AliasMap(_ConfigMap):
    """The `alias` setting of hexo-generator-alias."""

    def __init__(self, site: Site, repository: Repository) -> None:
        path = join(site.root, "_config.yml")
        text, config = repository.exact_text(path), repository.config(path)
        key = "aliases" if config["aliases"] and not config["alias"] else "alias"
        super().__init__(site, path, text, _block(text, key) or (len(text), len(text)), key)

    def _source(self, url: str) -> str:
        return output_of(self._on_site(url)).lstrip("/")

    def _target(self, url: str) -> str:
        return self._on_site(url).lstrip("/") or "/"


class RedirectMaps(_ConfigMap):
    """The `redirect_maps` of mkdocs-redirects, which name old pages by the Markdown files that they could be from."""

    def __init__(self, site: Site, repository: Repository) -> None:
        path = repository.first(site.root, "mkdocs.yml", "mkdocs.yaml")
        text, config = repository.exact_text(path), repository.config(path)
        span = _block(text, " +redirect_maps")
        if not span or not mkdocs.plugins(config, "redirects"):
            raise PermanentError("the site does not have the redirects plugin with its redirect_maps")
        if not site.site_url:
            raise PermanentError("the site's URL is not known")
        self._origin = site.site_url.removesuffix(site.base_path)
        self._ending = ".html" if config["use_directory_urls"].off else "/"
        super().__init__(site, path, text, span, "redirect_maps")

    def _url(self, written: str) -> str:
        if written.startswith(self._origin + "/"):
            return written.removeprefix(self._origin)
        return super()._url(re.sub(r"(?:/index)?\.md$", self._ending, written))

    def _source(self, url: str) -> str:
        return self._on_site(url).strip("/").removesuffix(".html") + ".md"

    def _target(self, url: str) -> str:
        """Return a whole URL, which unlike a file's path still holds when the file is renamed."""
        return url if "://" in url else self._origin + url


def site_rules(site: Site, repository: Repository, has_aliases: bool) -> RuleList | None:
    """Return where the site's generator takes redirects apart from its posts, if it has such a place."""
    if site.generator == "mkdocs":
        return RedirectMaps(site, repository)
    if site.generator == "jekyll" and has_aliases:
        return RedirectPages(site, repository)
    return AliasMap(site, repository) if site.generator == "hexo" and has_aliases else None


def _block(text: str, key: str) -> tuple[int, int] | None:
    """Return the span of a key's line and of the lines that are indented below it. `key` is a pattern."""
    inner = r"(?:(?:[ \t]*+(?:#.*+)?\r?\n)*+(?P=indent) ++[^\s#].*+\n?)*+"
    found = re.search(rf"(?m)^(?={key}:)(?P<indent> *+).*+\n?{inner}", text)
    return found.span() if found else None
