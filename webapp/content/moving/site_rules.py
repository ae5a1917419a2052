"""Redirects that a generator's plugin builds from something other than a post, for a URL that no post can hold."""

import re
from collections.abc import Collection, Mapping
from itertools import count
from urllib.parse import unquote

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.front_matter import FrontMatter, FrontMatterError, Value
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


class AliasMap(_SiteRules):
    """The `alias` setting of hexo-generator-alias."""

    def __init__(self, site: Site, repository: Repository) -> None:
        path = join(site.root, "_config.yml")
        text = repository.exact_text(path)
        # Between fences, the file can be edited as front matter is.
        newline = newline_of(text)
        self._opener = "" if re.match(r"\ufeff?---\s", text) else "---" + newline
        self._closer = ("" if text.endswith("\n") else newline) + "---" + newline
        try:
            self._config = FrontMatter.parse(self._opener + text + self._closer)
        except FrontMatterError:
            raise PermanentError(f"{path} is not YAML that can be edited") from None
        self._key = "aliases" if self._config.get(("aliases",)) and not self._config.get(("alias",)) else "alias"
        if self._config.body or not isinstance(self._config.get((self._key,)), dict | None):
            raise PermanentError(f"{path} has no place for an {self._key} map")
        self._entries = [(source, target.text) for source, target in Config(self._config.get((self._key,))).items()]
        super().__init__(site, path, self._entries)

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        entries: dict[str, Value] = {
            source: self._on_site(retargeted[index]).lstrip("/") or "/" if index in retargeted else target
            for index, (source, target) in enumerate(self._entries)
            if index not in dropped
        }
        for source, target in added:
            entries[output_of(self._on_site(source)).lstrip("/")] = self._on_site(target).lstrip("/") or "/"
        edited = self._config.set((self._key,), entries) if entries else self._config.remove((self._key,))
        return {self.path: edited.text.removeprefix(self._opener).removesuffix(self._closer).encode()}


def site_rules(site: Site, repository: Repository) -> RuleList | None:
    """Return where a site whose aliases work keeps other redirects, if it has such a place."""
    if site.generator == "jekyll":
        return RedirectPages(site, repository)
    return AliasMap(site, repository) if site.generator == "hexo" else None
