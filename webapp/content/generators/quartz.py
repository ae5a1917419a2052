"""Quartz: Obsidian notes below `content`."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from webapp.content.configs import Config
from webapp.content.front_matter import Split
from webapp.content.generator_options import QuartzOptions
from webapp.content.generators.base import Generator, Terms
from webapp.content.generators.conventions import set_site_url, usual_folders
from webapp.content.paths import below, join, parents
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_IN_URL = str.maketrans({"&": "-and-", "%": "-percent", "?": "", "#": ""})
_REMOVE_DRAFTS = re.compile(r"^[^/\n]*\bRemoveDrafts\(", re.M)
_EXPLICIT_PUBLISH = re.compile(r"^[^/\n]*\bExplicitPublish\(", re.M)


def _in_content(post: PostFacts) -> str:
    return below(post.path, join(post.site.root, "content"))


def _note(post: PostFacts) -> str:
    """Return the note's path as it stands in a URL. A folder's `index.md` is the folder's own page."""
    path = re.sub(r"\s", "-", _in_content(post).rpartition(".")[0]).translate(_IN_URL)
    path = re.sub(r"(?:^|(?<=/))index$", "", path)
    return path.lower() if post.site.quartz.lower_case else path


class Quartz(Generator):
    name = "quartz"
    label = "Quartz"
    marker = r"quartz\.config\.(?:ts|(?:default\.)?ya?ml)"
    static = ["content", "quartz"]
    hidden_prefixes = (".",)
    guesses_locales = True
    terms = {**Generator.terms, "tags": [Terms(("tags",), Split.PELICAN), Terms(("tag",), Split.PELICAN)]}
    basis = Basis.RULE
    tokens = {"note": _note}

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        content = join(site.root, "content")
        site.post_folders = site.post_folders or usual_folders(repository, content) or [content]
        site.permalink = "/:note"
        site.is_vault = True
        names = ("quartz.config.yaml", "quartz.config.yml", "quartz.config.ts", "quartz.config.default.yaml")
        path = repository.first(site.root, *names)
        if path.endswith(".ts"):
            script = repository.script(path)
            url = script.get("baseUrl").text
            site.ignores_drafts = not _REMOVE_DRAFTS.search(script.text)
            site.quartz = QuartzOptions(
                ignored=script.get("ignorePatterns").texts, explicit_publish=bool(_EXPLICIT_PUBLISH.search(script.text))
            )
        else:
            config = repository.config(path)
            url = config["configuration"]["baseUrl"].text
            site.ignores_drafts = not _plugin(config, "remove-draft")
            site.quartz = QuartzOptions(
                lower_case=True,
                ignored=config["configuration"]["ignorePatterns"].texts,
                explicit_publish=bool(_plugin(config, "explicit-publish")),
                password_key=_plugin(config, "encrypted-pages")["options"]["passwordField"].text,
            )
        if url != "quartz.jzhao.xyz":  # Quartz's own, which a new site starts with.
            set_site_url(site, url)

    def lock_reason(self, post: PostFacts, tags: Sequence[str]) -> str | None:
        options = post.site.quartz
        if post.get(options.password_key):
            return "it has a password"
        if options.explicit_publish and post.get("publish").lower() != "true":
            return "the site shows only notes with “publish: true”"
        path = _in_content(post)
        if any(_ignores(glob, each) for glob in options.ignored for each in [path, *parents(path)[:-1]]):
            return "the site's ignorePatterns leave it out"
        return None


def _plugin(config: Config, name: str) -> Config:
    """Return the entry of a plugin that is switched on, or an empty one."""
    enabled = (entry for entry in config["plugins"] if not entry["enabled"].off)
    return next((entry for entry in enabled if name in str(entry["source"].value)), Config())


def _ignores(glob: str, path: str) -> bool:
    glob = glob.strip("/")
    # "!(Public)" and "!(*.md)" stand for every name at the top but those.
    if others := re.fullmatch(r"!\((.*)\)", glob):
        return "/" not in path and not any(fnmatchcase(path, each) for each in others[1].split("|"))
    return fnmatchcase(path, glob) or fnmatchcase(path, glob.replace("**/", ""))
