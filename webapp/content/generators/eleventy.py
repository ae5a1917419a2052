"""Eleventy: files below an input folder, which inherit from the data cascade."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.exclusions import ignore_lines, literal, tree
from webapp.content.front_matter import Split
from webapp.content.generator_options import EleventyOptions
from webapp.content.generators.base import SCRIPT, Generator, Terms
from webapp.content.generators.conventions import everything_in, exclude, set_patterns, set_site_url, usual_folders
from webapp.content.generators.eleventy_data import (
    COMPUTED,
    COMPUTED_KEY,
    DATA,
    global_values,
    inherit_data_files,
    is_data,
    is_script,
    only_holds_back_drafts,
    read_data,
    read_layouts,
    url_values,
)
from webapp.content.inheritance import Inheritance
from webapp.content.paths import below, folder_of, join, name_of
from webapp.content.permalinks import Basis, PostFacts, from_strftime
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import Inherited, SiteSettings

_DEFAULT_PATTERN = "/:path/"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DATED = re.compile(r"^.*?\d{4}-\d\d-\d\d-")
_DATE_FILTER = re.compile(r"""page\.date\|date:(["'])([-/%a-zA-Z]*%[-/%a-zA-Z]*)\1""")
_BASE_PLUGIN = re.compile(r"^[^/\n]*\.addPlugin\(\s*(?:\w*HtmlBasePlugin|feedPlugin)\b", re.M)  # The latter adds it.
_TEMPLATES = {
    "page.fileSlug": ":slug",
    "page.fileSlug|slugify": ":slugified_name",
    "page.fileSlug|slug": ":simple_name",
    "page.filePathStem": "/:stem",
    "slug": ":own_slug",
    "slug|slugify": ":slugified_slug",
    "title|slugify": ":title",
    "title|slug": ":simple_title",
}


def _path(post: PostFacts) -> str:
    """Return the page's path. `a/index.md` and `a/a.md` are both the page `a`."""
    folder, _, name = post.inner.rpartition(".")[0].rpartition("/")
    return folder if name in ("index", name_of(folder)) else f"{folder}/{name}"


def _stem(post: PostFacts) -> str:
    """Return `page.filePathStem`, in which only the file's own name loses its date."""
    folder, slash, name = post.inner.rpartition(".")[0].rpartition("/")
    return folder + slash + _DATED.sub("", name)


def _file_slug(post: PostFacts) -> str:
    """Return `page.fileSlug`: the file's name without a date, or its folder's if that leaves `index`."""
    folder, _, name = _stem(post).rpartition("/")
    return _DATED.sub("", name_of(folder)) if name == "index" else name


def _simple_slug(text: str) -> str | None:
    """Return what the older `slug` filter gives."""
    slug = slugs.npm_slugify(text)
    # Whether a quote is escaped depends on the template language.
    return slug.lower() if slug and "'" not in slug and '"' not in slug else None


def _token(expression: str, own_filters: tuple[str, ...]) -> str:
    if not set(own_filters).isdisjoint(re.findall(r"\|(\w+)", expression)):
        return COMPUTED
    date = _DATE_FILTER.fullmatch(expression)
    return from_strftime(date[2]) if date else _TEMPLATES.get(expression, COMPUTED)


@lru_cache(maxsize=256)
def _pattern(permalink: str, own_filters: tuple[str, ...]) -> str | None:
    """Return the pattern for a permalink template, if it uses only values and filters that are known."""
    pattern = re.sub(r"\{\{([^{}]*)\}\}", lambda found: _token(found[1].replace(" ", ""), own_filters), permalink)
    return None if "{" in pattern or pattern == "false" else pattern


def _cascaded(options: EleventyOptions, values: Mapping[str, str]) -> str | None:
    """Return the pattern that the cascade gives a page with these values: "" if none, None if it cannot be known."""
    name = values.get("layout", "")
    layout = options.layouts.get(name, {"permalink": COMPUTED} if "{" in name and options.layouts else {})
    values = {"permalink": options.permalink, **layout, **values}
    permalink = values.get(COMPUTED_KEY) or values["permalink"]
    if not options.knows_input and (not permalink or "filePathStem" in permalink):
        return None
    return _pattern(permalink, tuple(options.own_filters))


class Eleventy(Generator):
    name = "eleventy"
    label = "Eleventy"
    marker = rf"(?:\.eleventy|eleventy\.config){SCRIPT}"
    settings = (
        rf"(?:.*/)?(?:_data/(?:metadata|meta|site|config|permalink|layout|eleventyComputed){DATA}"
        rf"|(?P<folder>[^/]+)/(?P=folder)\.(?:json|ya?ml)|[^/]+\.11tydata{DATA}"
        r"|_?(?:includes|layouts)/.*\.(?:njk|liquid|html|webc|11ty\.[cm]?js)|\.eleventyignore)"
        rf"|\.gitignore|eleventy\.config\.[\w-]+{SCRIPT}"
    )
    guesses_locales = True
    hidden_prefixes = (".",)
    date_keys = ("date",)
    date_words = ("created", "last modified", "git created", "git last modified")
    terms = {**Generator.terms, "tags": [Terms(("tags",), Split.COMMAS_UNTRIMMED)]}
    cumulative = ("tags",)
    bundles_images = False
    url_key = "permalink"
    tokens = {
        "path": _path,
        "slug": _file_slug,
        "stem": _stem,
        "own_slug": lambda post: post.get("slug") or None,
        "title": lambda post: slugs.eleventy(post.get("title")) or None,
        "simple_title": lambda post: _simple_slug(post.get("title")),
        "simple_name": lambda post: _simple_slug(_file_slug(post)),
        "slugified_name": lambda post: slugs.eleventy(_file_slug(post)) or None,
        "slugified_slug": lambda post: slugs.eleventy(post.get("slug")) or None,
    }

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        files = self.files(repository, site.root)
        config = repository.script(*(path for path in files if is_script(path) and "/" not in below(path, site.root)))
        content = join(site.root, _folder(config, "input", ""))
        includes = join(content, _folder(config, "includes", "_includes"))
        layouts = join(content, _folder(config, "layouts", "") or _folder(config, "includes", "_includes"))
        data = join(content, _folder(config, "data", "_data"))
        site.content_folders = [content]
        site.static_folders = [join(site.root, "public"), content, site.root]
        site.mixed_folders = [] if content in site.post_folders else [content]
        site.post_folders = site.post_folders or usual_folders(repository, content) or [content]
        urls = (read_data(repository, path)["url"].text for path in files if "/_data/" in "/" + path)
        set_site_url(site, next(filter(None, urls), ""), config.get("pathPrefix").text)
        scripts = [repository.script(path) for path in files if is_script(path)]
        site.ignores_drafts = not any(script.mentions_drafts() for script in scripts)

        own = {includes, layouts, data, join(site.root, _folder(config, "output", "_site"))} - {content, site.root}
        exclude(site, "", [literal(each) + "/.*" for each in sorted(own)], "it is a layout, data or built output")
        _find_ignored(site, repository, config, content)

        everywhere = global_values(repository, config, data)
        site.eleventy = EleventyOptions(
            permalink=everywhere.pop("permalink", ""),
            layouts=read_layouts(repository, config, layouts, self.dialect),
            own_filters=sorted(
                {"slug", "slugify", "date"}.intersection(call[0] for call in config.calls("Filter") if call)
            ),
            knows_input=not config.computes("dir", "input") and [] not in config.calls("setInputDirectory"),
            may_move=any(map(only_holds_back_drafts, scripts)),
            adds_base=any(_BASE_PLUGIN.search(repository.text(path)) for path in files if is_script(path)),
        )
        if everywhere:
            site.inherited.append(Inherited(everything_in(content), {**everywhere}))
        inherit_data_files(site, repository, content)
        set_patterns(site, {folder: _folder_pattern(site, folder) for folder in site.post_folders})
        site.page_permalinks = {content: _DEFAULT_PATTERN}
        site.folders_apart = _folders_apart(site, repository, content)

    def date_in_path(self, post: PostFacts) -> str | None:
        found = _DATE.search(post.path)
        return found[0] if found else None

    def url_date(self, date: datetime, zone: tzinfo) -> datetime:
        return date.astimezone(UTC)

    def is_draft(self, post: PostFacts) -> bool:
        return super().is_draft(post) or post.get("permalink") == "false"

    def own_pattern(self, post: PostFacts) -> str | None:
        written = post.front_matter
        if "pagination" in written:  # It stands for many pages.
            return None
        values = {key: text for key in ("layout", "permalink", COMPUTED_KEY) if (text := post.get(key))}
        if "eleventyComputed" in written or isinstance(written.get("permalink"), dict):
            values |= url_values(Config(dict(written)))
        return _cascaded(post.site.eleventy, values)

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        # Nothing in this page's cascade has a permalink, whatever the rest of its folder has.
        return _DEFAULT_PATTERN if post.site.page_permalinks else None

    def basis_of(self, post: PostFacts) -> Basis:
        return Basis.CONVENTION if post.site.eleventy.may_move else Basis.RULE

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        return re.sub("/index/?$", "/", path) if "/index" in path else path


def _folder(config: Script, name: str, default: str) -> str:
    called = [call[0] for call in config.calls(f"set{name.title()}Directory") if call]
    named = config.get("dir", name) or (config.get(name) if name == "input" else Config())
    return called[0] if called else named.text or default


def _folder_pattern(site: SiteSettings, folder: str) -> str | None:
    """Return the pattern of a post in this folder whose own front matter changes nothing."""
    pattern = _cascaded(site.eleventy, _handed_down(Inheritance(site.inherited), folder))
    return _DEFAULT_PATTERN if pattern == "" else pattern


def _folders_apart(site: SiteSettings, repository: Repository, content: str) -> list[str]:
    """Return the folders whose data file gives another permalink than the folder around them has."""
    inheritance = Inheritance(site.inherited)
    globs = {each.glob for each in site.inherited}

    def permalink(folder: str) -> str:
        values = _handed_down(inheritance, folder)
        return values.get(COMPUTED_KEY) or values.get("permalink", "")

    folders = {folder_of(path) for path in repository.under(content) if is_data(path)} - {content}
    with_data = [folder for folder in sorted(folders) if everything_in(folder) in globs]
    return [folder for folder in with_data if permalink(folder) != permalink(folder_of(folder))]


def _handed_down(inheritance: Inheritance, folder: str) -> dict[str, str]:
    given = inheritance.of(join(folder, "post.md"), kind="")
    return {key: str(value) for values in given for key, value in values.items()}


def _find_ignored(site: SiteSettings, repository: Repository, config: Script, content: str) -> None:
    """Leave out what the ignore files and the config's code list. Unlike git, Eleventy counts each from its folder."""
    files = [(folder, ".eleventyignore") for folder in dict.fromkeys([site.root, content])]
    if ["false"] not in config.calls("setUseGitIgnore"):
        files.append((site.root, ".gitignore"))
    for folder, name in files:
        lines = [line for line in ignore_lines(repository.text(join(folder, name))) if line[0] != "!"]
        exclude(site, folder, map(tree, lines), f"the site's {name} lists it")
    added = [call[0] for call in config.calls(".ignores.add", always=True) if call and call[0]]
    exclude(site, site.root, map(tree, added), "the site's config ignores it")
