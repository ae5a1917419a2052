"""Where each generator publishes the page of a tag, a category or another term."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from webapp.content import slugs
from webapp.content.generators.hugo_config import read_config
from webapp.content.locales import address_of
from webapp.content.moving.plugins import config_of, has_hexo_plugin, has_jekyll_plugin
from webapp.content.paths import below, join
from webapp.content.permalinks import locale_prefix, url_path
from webapp.content.portable.obsidian import quartz_slug
from webapp.content.repository import Repository
from webapp.content.site import Site
from webapp.content.site_settings import MAIN_TAXONOMIES, Taxonomy, noun_of

_ROUTE = re.compile(r"(?:src/)?(?:pages|app|routes)/((?:[\w-]+/)*(tags?|categor(?:y|ies)))/\[(?:\.\.\.)?\w+\][./]")
_PLAIN_NAME = re.compile(r"[a-z]+(?:-[a-z]+)*")  # Every way to make a slug leaves this alone.


class TermPages:
    """The pages of one taxonomy. Each generator's method returns a path from the top of its language's site."""

    def __init__(self, site: Site, repository: Repository, taxonomy: Taxonomy) -> None:
        self._site = site
        self._repository = repository
        self._taxonomy = taxonomy
        self._singular = noun_of(taxonomy)

    def url(self, line: Sequence[str], locale: str = "") -> str | None:
        """Return the URL of a term's page, or None if the site has none or the repository does not say where.

        `line` is the term after its parents, which only Hexo's categories have.
        """
        site, name = self._site, line[-1]
        rules: dict[str, Callable[[str], str | None]] = {
            "hugo": self._hugo,
            "jekyll": self._jekyll,
            "hexo": lambda _: self._hexo(line),
            "zola": self._zola,
            "pelican": self._pelican,
            "docusaurus": self._docusaurus,
            "mkdocs": self._mkdocs,
            "quartz": self._quartz,
        }
        if self._taxonomy not in (*MAIN_TAXONOMIES, *site.taxonomies):
            return None  # Only the posts declare it, so its pages are up to the theme.
        path = rules.get(site.generator, self._route)(name) if slugs.words(name) else None
        if not path or ":" in path or "{" in path:
            return None
        locale = locale or site.default_locale
        prefix = locale_prefix(replace(site.locate("_"), locale=locale)) if site.rules.prefixes_locale else ""
        return address_of(site, locale).base_path + url_path(f"/{prefix}/{path}")

    def _hugo(self, name: str) -> str | None:
        config, options = read_config(self._repository, self._site.root), self._site.hugo
        plural = self._site.term_keys.get(self._taxonomy, self._taxonomy)
        declared = [each.text.lower() for _, each in config["taxonomies"].items()]
        is_off = "term" in map(str.lower, config["disableKinds"].texts) or (declared and plural not in declared)
        if is_off or "*" in options.moved_sections:
            return None
        pattern = (config["permalinks"]["term"][plural] or config["permalinks"][plural]).text or f"/{plural}/:slug/"
        slug = slugs.hugo(name)
        path = re.sub(r":(?:slug|title|(?:slugor)?(?:filename|contentbasename))\b", lambda _: slug, pattern)
        is_ugly = options.ugly if isinstance(options.ugly, bool) else plural in options.ugly
        path = path.rstrip("/") + (".html" if is_ugly else "/")
        path = slugs.without_accents(path) if options.drop_accents else path
        return path if options.keep_case else path.lower()

    def _jekyll(self, name: str) -> str | None:
        config = config_of(self._site, self._repository)
        archives = config["jekyll-archives"]
        # Chirpy's gem brings the plugin with it.
        is_on = "chirpy" in config["theme"].text or has_jekyll_plugin(self._site, self._repository, "jekyll-archives")
        if not is_on or {"all", "true", self._taxonomy}.isdisjoint(archives["enabled"].texts) or archives["slug_mode"]:
            return None
        pattern = archives["permalinks"][self._singular].text or f"/{self._singular}/:name/"
        return pattern.replace(":name", slugs.words(name).lower()).replace(":type", self._singular)

    def _hexo(self, line: Sequence[str]) -> str | None:
        if not has_hexo_plugin(self._site, self._repository, f"hexo-generator-{self._singular}"):
            return None
        config = config_of(self._site, self._repository)
        mapped = {term: slug.text for term, slug in config[f"{self._singular}_map"].items()}
        slug = "/".join(slugs.hexo(mapped.get(name) or name) for name in line)
        slug = {"1": slug.lower(), "2": slug.upper()}.get(self._site.hexo.case, slug)
        return f"{config[f'{self._singular}_dir'].text or self._taxonomy}/{slug}/"

    def _zola(self, name: str) -> str | None:
        config = self._repository.config(self._repository.first(self._site.root, "zola.toml", "config.toml"))
        is_built = any(each["name"].text == self._taxonomy and not each["render"].off for each in config["taxonomies"])
        slug = name if config["slugify"]["taxonomies"].text in ("safe", "off") else slugs.zola(name)
        return f"{config['taxonomy_root'].text}/{self._taxonomy}/{slug}/" if is_built else None

    def _pelican(self, name: str) -> str | None:
        return self._site.pelican.lists.get(self._singular, "").replace("{slug}", slugs.pelican(name))

    def _docusaurus(self, name: str) -> str | None:
        site = self._site
        if self._taxonomy != "tags" or not site.permalink or not site.post_folders:
            return None
        listed = self._repository.config(self._repository.first(site.post_folders[0], "tags.yml"))[name]
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=\D)|(?<=\D)(?=\d)", " ", name)
        slug = listed["permalink"].text or slugs.words(slugs.without_accents(re.sub("['’]", "", words))).lower()
        blog, _, ending = site.permalink.partition(":slug")
        return f"{blog}/tags/{slug}{ending}"

    def _mkdocs(self, name: str) -> str | None:
        """Return a category's page. Tags share one page, and only a fragment tells them apart."""
        homes, pattern = list(self._site.mkdocs.homes.values()), self._site.permalink or ""
        configs = map(self._repository.text, self._site.rules.files(self._repository, self._site.root)[:9])
        is_usual = not any(re.search(r"categories(?:_url_format|_slugify\w*|: *false)", each) for each in configs)
        if self._taxonomy == "tags" or len(homes) != 1 or not is_usual:
            return None
        return f"{homes[0]}/category/{slugs.github(name)}{'.html' if pattern.endswith('.html') else '/'}"

    def _quartz(self, name: str) -> str | None:
        path = quartz_slug(f"tags/{name}", lower_case=self._site.quartz.lower_case)
        return path if self._taxonomy == "tags" else None

    def _route(self, name: str) -> str | None:
        """Return the page that a route such as `pages/tags/[tag].astro` makes. Its slugs are up to its code."""
        root = self._site.root
        paths = (path for top in ("src", "pages", "app") for path in self._repository.under(join(root, top)))
        found = filter(None, (_ROUTE.match(below(path, root)) for path in paths if "[" in path))
        routes = {route[1] for route in found if route[2] in (self._taxonomy, self._singular)}
        if len(routes) != 1 or not _PLAIN_NAME.fullmatch(name):
            return None
        return f"{routes.pop()}/{name}{'/' if (self._site.permalink or '').endswith('/') else ''}"
