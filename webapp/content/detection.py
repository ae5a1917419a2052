"""Work out a blog's generator, folders and URLs from its repository."""

import re
from itertools import chain, starmap
from urllib.parse import urlsplit

from webapp.content import survey
from webapp.content.dates import zone_named
from webapp.content.generators import GENERATORS, Generator
from webapp.content.generators.conventions import BLOG_NAMES, set_site_url
from webapp.content.hosting import declared_host
from webapp.content.locales import guess_locales
from webapp.content.paths import below, folder_of, join, name_of, parents, within
from webapp.content.repository import Repository
from webapp.content.roles import Role
from webapp.content.site_settings import Overrides, SiteSettings
from webapp.content.urls.learnt import PATTERN_QUESTION
from webapp.errors import PermanentError

MAX_SITES = 20  # In one repository, that are looked at.

_MARKER = re.compile("(?:^|/)(?:{})$".format("|".join(generator.marker for generator in GENERATORS.values())))
_CONFIG_ENDINGS = ("js", "ts", ".toml", ".yml", ".yaml", ".json", ".py")
_THEME_OR_EXAMPLE = re.compile(
    r"(?:^|/)(?:themes?|examples?|exampleSite|demos?|tests?|fixtures|templates|vendor|\.[^/]+)(?:/|$)"
)
_LOCKS_POSTS = re.compile("encrypt|password|explicit-publish", re.I)
_PLACEHOLDER = re.compile(
    r"^(?:www\.)?(?:example\.(?:com|org|net)|localhost|127\.0\.0\.1|0\.0\.0\.0|my-?(?:site|domain)\.\w+"
    r"|your[\w-]*?(?:site|domain|url|blog|name)\.(?:com|org|tld|example\.com|github\.io)|username\.github\.io|)$"
    r"|[^\w.-]"
)


def detect_settings(repository: Repository, overrides: Overrides) -> SiteSettings:
    """Return the likeliest site that has content in its post folders."""
    folders = [join(folder.strip()) for folder in overrides.post_folders]
    site = _likeliest(repository, _candidates(repository, overrides, folders), folders)
    site.post_folders_are_owners = bool(folders)
    site.folder_roles = {join(folder): role for folder, role in overrides.folder_roles.items()}
    _complete(site, repository)
    for path in _broken(site, repository):
        if _LOCKS_POSTS.search(repository.text(path)):
            site.unread_locks = path
        # The generator's default pattern would only be a guess.
        site.permalink = None
        site.folder_permalinks = {}
        site.page_permalinks = {}
        site.locale_permalinks = {}
    _apply_overrides(site, overrides)
    if site.generator == "plain" and site.site_url:  # Something builds it, and nothing says that it knows drafts.
        site.ignores_drafts = True
    site.questions = [*_questions(site, repository), *site.questions]
    return site


def is_marker(path: str) -> bool:
    return path.endswith(_CONFIG_ENDINGS) and bool(_MARKER.search(path))


def is_vault_marker(path: str) -> bool:
    """Return whether this file shows that the posts are written in Obsidian."""
    return ".obsidian/" in path or path.endswith(("quartz.config.ts", "quartz.config.yaml"))


def _likeliest(repository: Repository, candidates: list[tuple[str, Generator]], folders: list[str]) -> SiteSettings:
    """Return the first site with posts. Of several that lie side by side, it is one with a folder named like a blog."""

    def site_at(root: str, generator: Generator) -> SiteSettings:
        repository.fetch(generator.files(repository, root))
        site = _configured(generator, root, folders, repository)
        if generator.posts_anywhere and not folders and not _has_posts(site, repository):
            return _configured(generator, root, survey.folders_of_posts(site, repository), repository)
        return site

    def has_content(site: SiteSettings) -> bool:
        return _has_posts(site, repository) or bool(survey.content_submodules(site, repository))

    first = site_at(*candidates[0])
    site = next(filter(has_content, chain([first], starmap(site_at, candidates[1:]))), first)
    if site.generator == "plain" and site.post_folders == [site.root] and not folders:
        return first  # A new site's stray Markdown files are not its posts.
    beside = [
        (root, generator)
        for root, generator in candidates
        if root > site.root and site.root and folder_of(root) == folder_of(site.root)
        if not _THEME_OR_EXAMPLE.search(root)
    ]
    blogs = (each for each in chain([site], starmap(site_at, beside)) if _is_named_like_blog(each))
    return next(filter(has_content, blogs), site) if beside else site


def _is_named_like_blog(site: SiteSettings) -> bool:
    return any(name_of(folder).lower() in BLOG_NAMES for folder in [site.root, *site.post_folders])


def _configured(generator: Generator, root: str, post_folders: list[str], repository: Repository) -> SiteSettings:
    site = SiteSettings(generator.name, root, list(dict.fromkeys(post_folders)))
    generator.configure(site, repository)
    return site


def _has_posts(site: SiteSettings, repository: Repository) -> bool:
    """Return whether the post folders hold anything. The top of a site may well hold HTML that is no post."""
    return any(repository.prose(each) if each == site.root else repository.content(each) for each in site.post_folders)


def _candidates(repository: Repository, overrides: Overrides, folders: list[str]) -> list[tuple[str, Generator]]:
    name = overrides.generator
    if name and name not in GENERATORS:
        raise PermanentError(f"There is no generator called {name}. Choose one of: {', '.join(GENERATORS)}.")
    root = None if overrides.root is None else join(overrides.root.strip())
    generators = [GENERATORS[name]] if name else list(GENERATORS.values())

    marked = [
        (top, generator, path)
        for top, generator, path in _markers(repository, generators)
        if root in (None, top) and all(within(folder, top) or within(top, folder) for folder in folders)
    ][:MAX_SITES]
    repository.fetch(path for _, _, path in marked)
    sites = [(top, generator) for top, generator, _ in marked if name or generator.recognises(repository, top)]
    sites += [(root or "", each) for each in generators if each.recognises_unmarked(repository, root or "")]
    return [*dict.fromkeys(sites), (root or "", generators[-1])]


def _markers(repository: Repository, generators: list[Generator]) -> list[tuple[str, Generator, str]]:
    """Return each marker's site folder, generator and path: the outermost first, and themes and examples last."""
    paths = list(filter(is_marker, repository.paths))
    found = [
        (path[: marker.start()], generator, path)
        for generator in generators
        for path in paths
        if (marker := re.search(f"(?:^|/)(?:{generator.marker})$", path))
    ]
    return sorted(found, key=lambda each: (bool(_THEME_OR_EXAMPLE.search(each[0])), len(parents(each[0])), each[0]))


def _complete(site: SiteSettings, repository: Repository) -> None:
    """Fill in what the generator left to the defaults."""
    generator = GENERATORS[site.generator]
    site.static_folders = site.static_folders or [join(site.root, name) for name in generator.static]
    known = [*site.content_folders, *site.locale_folders]
    chosen = [folder for folder, role in site.folder_roles.items() if role is Role.POST]
    folders = dict.fromkeys([*site.post_folders, *chosen])
    outside = [folder for folder in folders if not any(within(folder, other) for other in known)]
    site.content_folders = [*site.content_folders, *outside]
    site.mixed_folders = list(dict.fromkeys([*site.mixed_folders, *survey.shared_with_pages(site, repository)]))
    site.submodules = survey.content_submodules(site, repository)
    site.sources = survey.rendered_sources(site, repository)
    scripts = [path for path in generator.files(repository, site.root) if path.endswith(("js", "ts"))]
    has_plugin = any("obsidian" in repository.text(path).lower() for path in scripts)
    site.is_vault = site.is_vault or has_plugin or any(map(is_vault_marker, repository.paths))
    if generator.guesses_locales:
        guess_locales(site, repository)
    if site.locales and not site.default_locale and not generator.guesses_locales:
        site.default_locale = site.locales[0]
    if not site.site_url and (host := declared_host(site, repository)):
        set_site_url(site, host, site.base_path)
    if site.site_url and _PLACEHOLDER.search(urlsplit(site.site_url).hostname or ""):
        site.site_url = None


def _apply_overrides(site: SiteSettings, overrides: Overrides) -> None:
    site.hero_key = overrides.hero_key
    site.hero_folder = overrides.hero_folder
    site.hero_prefix = overrides.hero_prefix
    if url := overrides.site_url.strip():
        # An owner who supplies the missing host does not mean to drop the path that the config does give.
        base = "" if site.site_url else site.base_path
        set_site_url(site, url)
        if not site.base_path:
            set_site_url(site, url, base)
    if permalink := overrides.permalink.strip():
        site.permalink = permalink
        site.folder_permalinks = {}
        site.permalink_is_owners = True


def _questions(site: SiteSettings, repository: Repository) -> list[str]:
    questions = [
        f"{path} could not be read ({reason}). Can you fix it, or check the settings that were detected without it?"
        for path, reason in _broken(site, repository).items()
    ]
    if not (_has_posts(site, repository) or site.submodules or Role.POST in site.folder_roles.values()):
        questions.append("Which folder holds the posts? None were found.")
    if not site.site_url:
        questions.append("What is the site's URL? The repository does not say.")
    if not site.permalink or None in site.folder_permalinks.values():
        questions.append(PATTERN_QUESTION)
    if not zone_named(site.timezone):
        questions.append(f"Can you correct the time zone {site.timezone}? It is unknown, so dates are read as UTC.")
    return questions


def _broken(site: SiteSettings, repository: Repository) -> dict[str, str]:
    own = GENERATORS[site.generator].config_paths
    return {path: reason for path, reason in repository.broken.items() if own.fullmatch(below(path, site.root))}
