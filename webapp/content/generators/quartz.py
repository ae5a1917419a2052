"""Quartz: Obsidian notes below `content`."""

import re
from collections.abc import Sequence
from functools import reduce

from webapp.content.configs import Config
from webapp.content.exclusions import gitignore, ignore_lines
from webapp.content.front_matter import FrontMatter, Split
from webapp.content.generator_options import QuartzOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import exclude, exclude_globs, set_site_url, usual_folders
from webapp.content.paths import below, folder_of, join, name_of
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.portable.obsidian import published_path
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

MAX_CONFIGS = 20  # That extend one another.

_DEFAULT_CONFIG = "quartz.config.default.yaml"
_REMOVE_DRAFTS = re.compile(r"^[^/\n]*\bRemoveDrafts\(", re.M)
_EXPLICIT_PUBLISH = re.compile(r"^[^/\n]*\bExplicitPublish\(", re.M)


def _in_content(post: PostFacts) -> str:
    return below(post.path, join(post.site.root, "content"))


def _note(post: PostFacts) -> str | None:
    """Return the note's path as it stands in a URL. A folder's `index.md` is the folder's own page."""
    note = _in_content(post).rpartition(".")[0] + ".md"
    if post.site.quartz.drops_accents and not note.isascii():
        return None  # It respells letters by a table of its own, so the site has to tell.
    return re.sub("(?<![^/])index$", "", published_path(note, lower_case=post.site.quartz.lower_case))


def _is_marked_to_publish(front_matter: FrontMatter) -> bool:
    """Quartz takes YAML's truth value, or the text "true" in just that spelling."""
    written = front_matter.get(("publish",))
    return written == "true" or (written in ("True", "TRUE") and not front_matter.is_quoted(("publish",)))


class Quartz(Generator):
    name = "quartz"
    label = "Quartz"
    marker = r"quartz\.config\.(?:ts|(?:default\.)?ya?ml)"
    # A config may extend any YAML file.
    settings = r"content/(?:.*/)?\.gitignore|(?!content/|docs/|quartz/|\.|pnpm-).*\.ya?ml"
    static = ["content", "quartz", "quartz/static"]
    hidden_prefixes = (".",)
    guesses_locales = True
    extensions = ("md",)
    date_keys = ("date", "created", "published", "publishDate")
    description_keys = ("description", "socialDescription")
    terms = {**Generator.terms, "tags": [Terms(("tags",), Split.PELICAN), Terms(("tag",), Split.PELICAN)]}
    hero_key = ("socialImage",)
    basis = Basis.RULE
    tokens = {"note": _note}

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        content = join(site.root, "content")
        site.post_folders = site.post_folders or usual_folders(repository, content) or [content]
        site.permalink = "/:note"
        site.mixed_folders = [] if content in site.post_folders else [content]
        site.page_permalinks = {content: site.permalink}
        site.is_vault = True
        names = ("quartz.config.yaml", "quartz.config.yml", "quartz.config.ts", _DEFAULT_CONFIG)
        path = repository.first(site.root, *names)
        if path.endswith(".ts"):
            script = repository.script(path)
            url = script.get("baseUrl").text
            site.ignores_drafts = not _REMOVE_DRAFTS.search(script.text)
            ignored = script.get("ignorePatterns").texts
            site.quartz = QuartzOptions(explicit_publish=bool(_EXPLICIT_PUBLISH.search(script.text)))
        else:
            config = _whole_config(site, repository, path)
            url = config["configuration"]["baseUrl"].text
            site.ignores_drafts = _publishes_drafts(config)
            ignored = config["configuration"]["ignorePatterns"].texts
            site.quartz = QuartzOptions(
                lower_case=True,
                explicit_publish=bool(_plugin(config, "explicit-publish")),
                password_key=_plugin(config, "encrypted-pages")["options"]["passwordField"].text,
                drops_accents=config["configuration"]["slugs"]["stripDiacritics"].on,
            )
        exclude_globs(site, content, ignored, "the site's ignorePatterns setting matches it")
        for file in (each for each in repository.under(content) if name_of(each) == ".gitignore"):
            for pattern, unless in gitignore(ignore_lines(repository.text(file))):
                exclude(site, folder_of(file), [pattern], f"{file} lists it", [unless])
        if url != "quartz.jzhao.xyz":  # Quartz's own, which a new site starts with.
            set_site_url(site, url)

    def lock_reason(self, post: PostFacts, tags: Sequence[str], front_matter: FrontMatter) -> str | None:
        options = post.site.quartz
        if post.get(options.password_key):
            return "it has a password"
        if options.explicit_publish and not _is_marked_to_publish(front_matter):
            return "the site shows only notes with “publish: true”"
        return None

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return join(site.root, "quartz/static/images"), "images/"  # Quartz puts `/static/` before a social image.

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() == "true"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)


def _whole_config(site: SiteSettings, repository: Repository, path: str) -> Config:
    """Return a config on top of those that it `extends`, with its plugins by name."""
    layers: list[Config] = []
    seen: set[str] = set()

    def add(path: str) -> None:
        seen.add(path)
        config = repository.config(path)
        for name in config["extends"].texts:
            base = join(site.root, _DEFAULT_CONFIG) if name == "default" else join(folder_of(path), name)
            if not repository.has(base) or len(seen) > MAX_CONFIGS:  # It may be a URL.
                site.unread_locks = f"the config that {path} extends"
            elif base not in seen:
                add(base)
        plugins = {_plugin_name(entry["source"]): entry.value for entry in config["plugins"]}
        layers.append(Config({"configuration": config["configuration"].value, "plugins": plugins}))

    add(path)
    return reduce(_merged, layers)


def _merged(base: Config, over: Config) -> Config:
    if not isinstance(over.value, dict):
        return base if over.value is None else over
    return Config({key: _merged(base[key], value).value for key, value in over.items()}) | base


def _plugin_name(source: Config) -> str:
    """Return the name by which Quartz knows a plugin, whichever package or repository it comes from."""
    written = source.text or source["name"].text or source["subdir"].text or source["repo"].text
    return name_of(written.partition("#")[0].rstrip("/")).partition("@")[0].removesuffix(".git")


def _plugin(config: Config, name: str) -> Config:
    """Return the entry of a plugin that is switched on, or an empty one."""
    named = (entry for _, entry in config["plugins"].items() if name in str(entry["source"].value))
    return next((entry for entry in named if not entry["enabled"].off), Config())


def _publishes_drafts(config: Config) -> bool:
    """Removing drafts was a plugin's work at first. Now it is built in, and that plugin's entry still counts."""
    drafts = config["configuration"]["drafts"]
    switches = (drafts["enabled"], Config(drafts.text), config["plugins"]["remove-draft"]["enabled"])
    return drafts["publish"].on or next(filter(None, switches), Config()).off
