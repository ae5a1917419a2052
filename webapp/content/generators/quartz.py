"""Quartz: Obsidian notes below `content`."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from webapp.content.configs import Config
from webapp.content.front_matter import FrontMatter, Split
from webapp.content.generator_options import QuartzOptions
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import exclude_globs, set_site_url, usual_folders
from webapp.content.paths import below, join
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
    if post.site.quartz.lower_case:
        path = re.sub('[<>:"|*]', "", normalize("NFC", path)).lower()
        folder, _, name = path.rpartition("/")
        if name == folder.rpartition("/")[2]:  # A folder note.
            return folder + "/"
    return re.sub(r"(?:^|(?<=/))_?index$", "", path)


class Quartz(Generator):
    name = "quartz"
    label = "Quartz"
    marker = r"quartz\.config\.(?:ts|(?:default\.)?ya?ml)"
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
        names = ("quartz.config.yaml", "quartz.config.yml", "quartz.config.ts", "quartz.config.default.yaml")
        path = repository.first(site.root, *names)
        if path.endswith(".ts"):
            script = repository.script(path)
            url = script.get("baseUrl").text
            site.ignores_drafts = not _REMOVE_DRAFTS.search(script.text)
            ignored = script.get("ignorePatterns").texts
            site.quartz = QuartzOptions(explicit_publish=bool(_EXPLICIT_PUBLISH.search(script.text)))
        else:
            config = repository.config(path)
            url = config["configuration"]["baseUrl"].text
            site.ignores_drafts = not _plugin(config, "remove-draft")
            ignored = config["configuration"]["ignorePatterns"].texts
            site.quartz = QuartzOptions(
                lower_case=True,
                explicit_publish=bool(_plugin(config, "explicit-publish")),
                password_key=_plugin(config, "encrypted-pages")["options"]["passwordField"].text,
            )
        exclude_globs(site, content, ignored, "the site's ignorePatterns setting matches it")
        if url != "quartz.jzhao.xyz":  # Quartz's own, which a new site starts with.
            set_site_url(site, url)

    def lock_reason(self, post: PostFacts, tags: Sequence[str]) -> str | None:
        options = post.site.quartz
        if post.get(options.password_key):
            return "it has a password"
        if options.explicit_publish and post.get("publish").lower() != "true":
            return "the site shows only notes with “publish: true”"
        return None

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        return join(site.root, "quartz/static/images"), "images/"  # Quartz puts `/static/` before a social image.

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() == "true"

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)


def _plugin(config: Config, name: str) -> Config:
    """Return the entry of a plugin that is switched on, or an empty one."""
    enabled = (entry for entry in config["plugins"] if not entry["enabled"].off)
    return next((entry for entry in enabled if name in str(entry["source"].value)), Config())
