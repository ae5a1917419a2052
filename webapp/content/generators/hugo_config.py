"""Hugo's config: its files, and what they say about languages, content folders and permalinks."""

from fnmatch import fnmatchcase

from webapp.content.configs import Config
from webapp.content.exclusions import MAX_LINES, anywhere, glob, tree
from webapp.content.generators.conventions import exclude, include_only, set_locale_url, set_patterns, set_site_url
from webapp.content.paths import below, join, name_of, parents, within
from webapp.content.repository import Repository
from webapp.content.site_settings import LocaleFolder, SiteSettings

FILES = [f"{name}.{kind}" for name in ("hugo", "config") for kind in ("toml", "yaml", "yml", "json")]
_DEFAULT_PATTERN = "/:folder/:slugorcontentbasename/"


def read_config(repository: Repository, root: str) -> Config:
    """Read the root file, overlaid by the files of `config/_default` and then `config/production`."""
    config = _lowered(repository.config(repository.first(root, *FILES)))
    for environment in ("_default", "production"):
        for path in repository.under(join(root, "config", environment)):
            key, _, kind = name_of(path).lower().partition(".")
            if kind in ("toml", "yaml", "yml", "json"):
                part = repository.config(path)
                if key not in ("hugo", "config") and not part[key]:
                    part = Config({key: part.value})
                config = _lowered(part) | config
            elif key == "languages" and kind.count(".") == 1:
                languages = Config({kind.partition(".")[0]: repository.config(path).value}) | config["languages"]
                config = Config({"languages": languages.value}) | config
    return config


def _lowered(config: Config) -> Config:
    return Config({key.lower(): value.value for key, value in config.items()})


def find_languages(site: SiteSettings, config: Config) -> dict[str, Config]:
    """Note the site's languages and the URL of each. Return the settings of those that are built."""
    disabled = {code.lower() for code in config["disableLanguages"].texts}
    disabled |= {code.lower() for code, language in config["languages"].items() if language["disabled"].on}
    languages = {code.lower(): each for code, each in config["languages"].items() if code.lower() not in disabled}
    default = config["defaultContentLanguage"].text.lower() or "en"
    set_site_url(site, (config["languages"][default]["baseURL"] or config["baseURL"]).text)
    # As soon as one language has a URL of its own, none has a prefix.
    if len(languages) > 1 and any(language["baseURL"] for language in languages.values()):
        for code, language in languages.items():
            set_locale_url(site, code, (language["baseURL"] or config["baseURL"]).text)
    site.prefix_default_locale = config["defaultContentLanguageInSubdir"].on
    if len(languages) > 1 or site.prefix_default_locale:
        site.locales = list(languages) or [default]
        site.default_locale = default
    else:
        site.only_language = default
    files = [glob(f"**/*.{code}.*") for code in sorted(disabled)]
    files += [tree(folder) for code in sorted(disabled) if (folder := config["languages"][code]["contentDir"].text)]
    exclude(site, site.root, files, "its language is disabled")
    return languages


def find_content(site: SiteSettings, config: Config, languages: dict[str, Config]) -> None:
    """Note the content folders, where each is mounted, and what the config leaves out of them."""
    default = site.default_locale or site.only_language
    folders = {code: language["contentDir"].text for code, language in languages.items() if language["contentDir"]}
    mounted = []
    for mount in config["module"]["mounts"]:
        source, target = join(site.root, mount["source"].text), join(mount["target"].text)
        if not within(target, "content") or within(source, ".."):
            continue
        mounted.append(source)
        _exclude_unmounted(site, mount, source)
        if target == "content":
            language = mount["lang"] or mount["sites"]["matrix"]["languages"]
            folders.setdefault(next(iter(language.texts), default).lower(), mount["source"].text)
        else:
            site.hugo.mounts[source] = below(target, "content")
    home = join(site.root, folders.get(default) or config["contentDir"].text or "content")
    translated = {join(site.root, folder): LocaleFolder(code, home) for code, folder in folders.items()}
    site.content_folders = list(dict.fromkeys([home, *translated, *mounted]))
    if site.locales and translated.keys() - {home}:
        site.locale_folders = translated
    if mounted and not folders and home not in mounted:
        kept = [tree(below(source, site.root)) for source in mounted]
        exclude(site, site.root, [tree(below(home, site.root))], "the site's mounts leave its folder out", kept)
    # Hugo looks for these in a file's absolute path.
    exclude(site, "", map(anywhere, config["ignoreFiles"].texts), "the site's ignoreFiles setting matches it")


def _exclude_unmounted(site: SiteSettings, mount: Config, source: str) -> None:
    reason = "the mount of its folder leaves it out"
    exclude(site, source, map(tree, mount["excludeFiles"].texts), reason)
    include_only(site, source, list(map(tree, mount["includeFiles"].texts)), reason)
    taken: list[str] = []
    for each in mount["files"].texts[:MAX_LINES]:  # The first that matches a file decides.
        if each.startswith("! "):
            exclude(site, source, [tree(each[2:])], reason, unless=taken)
        else:
            taken.append(tree(each))
    include_only(site, source, taken, reason)


def section_patterns(permalinks: Config) -> dict[str, str]:
    return {name.lower(): pattern.text for name, pattern in (permalinks["page"] | permalinks).items() if pattern.text}


def moved_sections(config: Config) -> list[str]:
    """Return the sections whose `_index` pages may have a pattern, with "*" for all of them."""
    moved = set()
    for permalinks in [config["permalinks"], *(each["permalinks"] for _, each in config["languages"].items())]:
        moved |= {name.lower() for kind in ("section", "taxonomy", "term") for name, _ in permalinks[kind].items()}
        moved |= {"tags", "categories"}.intersection(section_patterns(permalinks))
        if isinstance(permalinks.value, list) and any(entry["target"]["kind"].text != "page" for entry in permalinks):
            moved.add("*")
    return sorted(moved)


def find_patterns(site: SiteSettings, repository: Repository, config: Config) -> None:
    """Note the pattern of each section, for the default language and for any that has permalinks of its own."""
    default = site.default_locale or site.only_language
    permalinks = config["languages"][default]["permalinks"] or config["permalinks"]
    patterns = _patterns(site, repository, permalinks)
    of_posts = {
        folder: next((patterns[each] for each in [folder, *parents(folder)] if each in patterns), _DEFAULT_PATTERN)
        for folder in site.post_folders
    }
    inner = {each: patterns[each] for each in patterns if any(within(each, folder) for folder in of_posts)}
    set_patterns(site, of_posts | inner)
    site.page_permalinks = patterns
    for code in site.locales:
        own = config["languages"][code]["permalinks"] or config["permalinks"]
        if own.value != permalinks.value:
            site.locale_permalinks[code] = _patterns(site, repository, own)


def _patterns(site: SiteSettings, repository: Repository, permalinks: Config) -> dict[str, str | None]:
    """Return the pattern of each content folder, and of each section in it that has another."""
    patterns: dict[str, str | None] = {}
    for content in site.content_folders:
        mount = site.hugo.mounts.get(content, "")
        patterns[content] = _pattern_for(mount.lower(), permalinks)
        for section in repository.sections(content):
            is_bundle = repository.has(section + "/index.md")
            pattern = _pattern_for(join(mount, "" if is_bundle else name_of(section)).lower(), permalinks)
            if pattern != patterns[content]:
                patterns[section] = pattern
    return patterns


def _pattern_for(section: str, permalinks: Config) -> str:
    if isinstance(permalinks.value, list):
        for entry in permalinks:
            kind = entry["target"]["kind"].text or "page"
            paths = entry["target"]["path"].text or "*"
            if "page" in kind and any(fnmatchcase(f"/{section}/post", each) for each in paths.strip("{}").split(",")):
                return entry["pattern"].text
    return section_patterns(permalinks).get(section.partition("/")[0] or "/", _DEFAULT_PATTERN)
