"""Eleventy: files below an input folder, which inherit from directory data files."""

import re
from datetime import UTC, datetime, tzinfo

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.front_matter import Split
from webapp.content.generators.base import SCRIPT, Generator, Terms
from webapp.content.generators.conventions import (
    BLOG_NAMES,
    everything_in,
    inherit,
    set_patterns,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import below, folder_of, join, name_of, parents
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_IS_SCRIPT = re.compile(SCRIPT + "$").search
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DATE_PREFIX = re.compile(r"\d{4}-\d\d-\d\d-")
_SCRIPT_KEYS = ("url", "tags", "draft", "permalink", "password", "private", "eleventyExcludeFromCollections")
_SLUGGED_TITLE = dict.fromkeys(("title|slug", "title|slugify"), ":title")
_TEMPLATES = {"page.fileSlug": ":slug", "page.filePathStem": "/:stem", "slug": ":own_slug", **_SLUGGED_TITLE}


def _path(post: PostFacts) -> str:
    """Return the page's path. `a/index.md` and `a/a.md` are both the page `a`."""
    folder, _, name = post.inner.rpartition(".")[0].rpartition("/")
    return folder if name in ("index", name_of(folder)) else f"{folder}/{name}"


def _pattern(permalink: str) -> str | None:
    """Return the pattern for a permalink template, if it uses only the simplest of values."""
    pattern = re.sub(r"\{\{([^{}]*)\}\}", lambda found: _TEMPLATES.get(found[1].replace(" ", ""), "{"), permalink)
    return None if "{" in pattern or pattern == "false" else pattern


class Eleventy(Generator):
    name = "eleventy"
    label = "Eleventy"
    marker = rf"(?:\.eleventy|eleventy\.config){SCRIPT}"
    settings = (
        rf"(?:.*/)?(?:_data/(?:metadata|meta|site|config)(?:\.json|\.ya?ml|{SCRIPT})"
        rf"|(?P<folder>[^/]+)/(?P=folder)(?:\.json|\.11tydata\.json|\.11tydata{SCRIPT}))"
    )
    guesses_locales = True
    hidden_prefixes = (".", "_includes", "_data", "_site")
    date_keys = ("date",)
    date_words = ("created", "last modified", "git created", "git last modified")
    terms = {**Generator.terms, "tags": [Terms(("tags",), Split.COMMAS_UNTRIMMED)]}
    cumulative = ("tags",)
    bundles_images = False
    url_key = "permalink"
    basis = Basis.RULE
    tokens = {
        "path": _path,
        "slug": lambda post: _DATE_PREFIX.sub("", post.name, 1),
        "own_slug": lambda post: post.get("slug") or None,
        "stem": lambda post: _DATE_PREFIX.sub("", post.inner.rpartition(".")[0]),
        "title": lambda post: slugs.zola(re.sub(r"(?<=\w)['’](?=[st]\b)", "", post.title).replace("&", " and ")),
    }

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        files = self.files(repository, site.root)
        config = repository.script(*(path for path in files if re.fullmatch(self.marker, below(path, site.root))))
        named = re.search(r"""setInputDirectory\(\s*["']([^"']*)""", config.text)
        content = join(site.root, named[1] if named else config.get("input").text)
        site.content_folders = [content]
        site.static_folders = [join(site.root, "public"), content, site.root]
        site.post_folders = site.post_folders or usual_folders(repository, content) or [content]
        urls = (_data(repository, path)["url"].text for path in files if "/_data/" in "/" + path)
        set_site_url(site, next(filter(None, urls), ""), config.get("pathPrefix").text)

        site.ignores_drafts = not repository.script(*filter(_IS_SCRIPT, files)).mentions_drafts()

        patterns: dict[str, str | None] = dict.fromkeys(site.post_folders, "/:path/")
        for path in sorted(files, key=lambda path: path.count("/")):
            folder = folder_of(path)
            if not folder or not name_of(path).startswith(name_of(folder) + "."):
                continue
            data = _data(repository, path)
            # A tag that gathers the posts into a collection is no topic.
            topics = [tag for tag in data["tags"].texts if tag not in BLOG_NAMES and tag != name_of(folder)]
            inherit(site, everything_in(folder), data, keys=("draft",))
            inherit(site, everything_in(folder), Config({"tags": topics}))
            if "permalink" in repository.text(path):
                covered = [each for each in patterns if folder in parents(each)]
                patterns |= dict.fromkeys([folder, *covered], _pattern(data["permalink"].text) or None)
        set_patterns(site, patterns)

    def date_in_path(self, post: PostFacts) -> str | None:
        found = _DATE.search(post.path)
        return found[0] if found else None

    def url_date(self, date: datetime, zone: tzinfo) -> datetime:
        return date.astimezone(UTC)

    def is_draft(self, post: PostFacts) -> bool:
        return super().is_draft(post) or post.get("permalink") == "false"

    def own_pattern(self, post: PostFacts) -> str | None:
        return _pattern(post.get("permalink"))


def _data(repository: Repository, path: str) -> Config:
    if not _IS_SCRIPT(path):
        return repository.config(path)
    script = repository.script(path)
    return Config({key: script.get(key).value for key in _SCRIPT_KEYS})
