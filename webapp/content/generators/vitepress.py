"""VitePress: each Markdown file below the source folder is a page at its own path."""

import re
from functools import lru_cache

from webapp.content.exclusions import tree
from webapp.content.generator_options import VitePressOptions
from webapp.content.generators.base import SCRIPT, Generator
from webapp.content.generators.conventions import exclude, set_site_url, usual_folders
from webapp.content.paths import join
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import SiteSettings

MAX_REWRITES = 500

_SIDEBAR_BASE = re.compile(r"""\bbase:\s*["'`][^"'`\n]*["'`],\s*(?=items\b)""")
_PARAMETER = re.compile(r":(\w+)(\*|\+|\(\.\*\))?")
_SPECIAL = re.compile(r"[:(*{^?\\]")


@lru_cache(maxsize=MAX_REWRITES)
def _source(rule: str) -> re.Pattern[str] | None:
    """Return what matches the paths that a rewrite is for. None for a rule that is more than plain parameters."""
    pieces = _PARAMETER.split(rule)
    texts, names, spans = pieces[::3], pieces[1::3], pieces[2::3]
    # With one parameter to a folder, and one at most that spans folders, matching cannot run away.
    is_plain = all("/" in text for text in texts[1:-1]) and sum(map(bool, spans)) <= 1
    if not is_plain or any(map(_SPECIAL.search, texts)) or len(set(names)) < len(names):
        return None
    groups = [f"(?P<_{name}>{'.+' if span else '[^/]+'})" for name, span in zip(names, spans, strict=True)]
    pattern = "".join(re.escape(text) + group for text, group in zip(texts, [*groups, ""], strict=True))
    return re.compile(pattern, re.IGNORECASE)


def _rewritten(post: PostFacts) -> str | None:
    """Return the file's path after the site's rewrites, or None if a rule that is not understood may apply."""
    for rule, target in post.site.vitepress.rewrites.items():
        source = _source(rule)
        if source is None:
            if post.inner.lower().startswith(_SPECIAL.split(rule)[0].lower()):
                return None
        elif found := source.fullmatch(post.inner):
            values = found.groupdict()
            if any("_" + name not in values for name, _ in _PARAMETER.findall(target)):
                return None
            return _PARAMETER.sub(lambda each: values["_" + each[1]], target)  # noqa: B023
    return post.inner


def _page(post: PostFacts) -> str | None:
    path = _rewritten(post)
    return path and path.removesuffix(".md")


class VitePress(Generator):
    name = "vitepress"
    label = "VitePress"
    marker = rf"\.vitepress/config(?:/index)?{SCRIPT}"
    settings = rf"\.vitepress/config/[^/]+{SCRIPT}"
    hidden_prefixes = (".",)
    extensions = ("md",)
    guesses_locales = True
    bundles_images = False  # The build renames them.
    basis = Basis.RULE
    tokens = {"file": _page}

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        texts = [_SIDEBAR_BASE.sub("", repository.text(path)) for path in self.files(repository, site.root)]
        config = Script(*texts).outside("themeConfig", "vite", "sidebar")
        source = join(site.root, config.get("srcDir").text)
        if not config.computes("base"):
            set_site_url(site, config.get("hostname").text, config.get("base").text)
        site.static_folders = [join(source, "public")]
        site.content_folders = [source]
        site.mixed_folders = [] if source in site.post_folders else [source]
        site.post_folders = site.post_folders or usual_folders(repository, source) or [source]
        site.ignores_drafts = True  # A theme may keep a draft out of its lists, but the page is built all the same.

        exclude(site, source, map(tree, config.get("srcExclude").texts), "the site's srcExclude setting matches it")
        exclude(site, source, [tree("**/dist")], "VitePress builds no pages from its folder")
        exclude(site, source, [r".*\[\w+\].*"], "it is the template of a dynamic route")

        rewrites = config.table("rewrites") if re.search(r"\brewrites\b", config.text) else {}
        clean_urls = config.get("cleanUrls").on
        site.vitepress = VitePressOptions(clean_urls=clean_urls)
        if rewrites is not None and len(rewrites) <= MAX_REWRITES and not config.computes("cleanUrls"):
            site.vitepress = VitePressOptions(rewrites, clean_urls)
            site.permalink = "/:file" if clean_urls else "/:file.html"
            site.page_permalinks = {source: site.permalink}

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        return path.removesuffix("index") if path.endswith("/index") else path
