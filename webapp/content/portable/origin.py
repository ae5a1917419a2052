"""Where a post lives and what reads it, and so what its body, its links and its images mean.

Each generator's rule for paths is here alone. Cross-posts, previews and checks all ask it.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self
from urllib.parse import quote, unquote, urljoin

from webapp.content.markup import Markup, markup_of
from webapp.content.paths import MARKDOWN, in_media_folder
from webapp.content.portable import file_links

if TYPE_CHECKING:
    from webapp.content.reading import Reading
    from webapp.content.site import Site

# With a post's path after it, this is the URL that link tags give in a preview.
IN_APP = "https://post.invalid/"
SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
SOURCE_FILE = re.compile(rf"(?:(?:^|(?<=/))_?index)?\.(?:{'|'.join(sorted(MARKDOWN))})$", re.I)
# Zola's @/ and Pelican's {filename} start from the content folder.
CONTENT_ROOT = re.compile(r"@/|[{|](?:filename|static|attach)[|}]")
STATIC_FOLDER = re.compile(r"(?:@site/|(?:\.\./)+)(?:static|public)/")
# These copy a relative image to a new name at build time.
BUNDLERS = {"astro", "gatsby", "docusaurus", "vitepress", "sveltekit"}
# These do the same to any file that a link names by a relative path.
RENAME_LINKED_FILES = {"docusaurus", "gatsby"}
RELATIVE_FILE = re.compile(r"(?!/).*\.(?!html?$)[a-z][a-z0-9]{1,4}$", re.I)
# These put the site's base path before every path that starts with a slash.
ADD_BASE = {"docusaurus", "vitepress", "nuxt", "quarto", "quartz"}
# How a post tells each generator to leave its braces alone.
TEMPLATES_OFF = {
    "jekyll": ("render_with_liquid", {"false"}),
    "eleventy": ("templateEngineOverride", {"md", "false"}),
    "hexo": ("disableNunjucks", {"true"}),
}


@dataclass(frozen=True)
class WrittenImage:
    """An image as a post names it."""

    reference: str
    alt: str
    url: str  # What the reference comes to, if no build step moves the file.
    has_rule: bool  # Whether the generator is known to publish it there. If not, `url` is only a guess.


def links_get_base(site: "Site") -> bool:
    return site.hugo.canonify or site.eleventy.adds_base or site.generator == "gatsby"


def images_get_base(site: "Site") -> bool:
    return site.hugo.canonify or (site.generator == "hexo" and site.hexo.prepends_root)


def _nothing(name: str) -> str | None:
    return None


def _untranslated(url: str, locale: str) -> str:
    return url


def _as_derived(image: WrittenImage) -> str | None:
    return image.url


@dataclass(frozen=True)
class Origin:
    url: str
    site_url: str  # Of the post's language.
    path: str
    generator: str
    # The public URL of the post whose path is, or ends with, the given one, with or without its extension.
    post_url: Callable[[str], str | None] = _nothing
    is_vault: bool = False  # Whether the post is an Obsidian note.
    media_folder: str = ""  # What the theme puts before each of its images.
    links_get_base: bool = False  # The site puts its base path before the /path of a link.
    images_get_base: bool = False
    runs_templates: bool = True
    is_kramdown: bool = False
    is_previewed: bool = False  # The author is the reader, so what no platform could show is framed, not left out.
    locale: str = ""
    files_locale: str = ""  # Hugo publishes the files that a bundle's translations share in this language alone.
    # Of the post at a URL: its title, and its URL in a language, or the same URL if it has no such translation.
    title_at: Callable[[str], str | None] = _nothing
    translated: Callable[[str, str], str] = _untranslated
    # The URL of a file or a list, where the generator rewrites a reference to one.
    file_url: Callable[[str], str | None] = _nothing
    # The path on the site of the vault's file that has this name.
    attachment: Callable[[str], str | None] = _nothing
    # The URL to show an image from, or None to leave it out. It is asked about each image, in order.
    place_image: Callable[[WrittenImage], str | None] = _as_derived

    @classmethod
    def of(cls, site: "Site", path: str, url: str, reading: "Reading") -> Self:
        """Return the origin of a post, with all that the site's settings and its own front matter say."""
        from webapp.content.locales import address_of

        values = reading.facts.front_matter if reading.facts else {}
        key, off = TEMPLATES_OFF.get(site.generator, ("", set()))
        is_suffixed = bool(reading.facts and reading.facts.suffixed)
        has_own_url = reading.locale in site.locale_addresses
        site_url = address_of(site, reading.locale).url or ""
        if site.generator == "docusaurus" and site_url and reading.locale != site.default_locale and not has_own_url:
            site_url += f"/{reading.locale}"  # It builds a whole site for each language.
        return cls(
            url,
            site_url,
            path,
            site.generator,
            is_vault=site.is_vault,
            media_folder=site.rules.media_folder(values),
            links_get_base=links_get_base(site),
            images_get_base=images_get_base(site),
            runs_templates=str(values.get(key)).lower() not in off,
            is_kramdown=site.generator == "jekyll" and site.jekyll.markdown == "kramdown",
            locale=reading.locale,
            files_locale=site.default_locale if site.generator == "hugo" and is_suffixed and not has_own_url else "",
            file_url=partial(file_links.url_of, site, path, url),
        )

    @cached_property
    def markup(self) -> Markup:
        """What the body is written in. Some generators read a plain `.md` file in a dialect of their own."""
        markup = markup_of(self.path) or Markup.MARKDOWN
        dialects = {"docusaurus": Markup.MDX, "quarto": Markup.QUARTO, "sveltekit": Markup.MDSVEX}
        return dialects.get(self.generator, markup) if markup is Markup.MARKDOWN else markup

    @property
    def is_mdx(self) -> bool:
        return self.markup is Markup.MDX

    @property
    def is_pandoc(self) -> bool:
        return self.markup in (Markup.QUARTO, Markup.R_MARKDOWN)

    @property
    def is_vue(self) -> bool:
        return self.generator in ("vitepress", "nuxt")

    @property
    def has_components(self) -> bool:
        """Whether a tag with a capital letter is a component."""
        return self.is_vue or self.markup in (Markup.MDX, Markup.MDSVEX)

    @property
    def is_liquid_like(self) -> bool:
        """Whether every `{{ value }}` in a post is filled in by the site."""
        return self.runs_templates and self.generator in ("jekyll", "eleventy", "hexo")

    @property
    def has_statements(self) -> bool:
        """Whether `{% tags %}` can mean something on the site."""
        others = ("zola", "pelican", "mkdocs", "astro", "plain")
        return self.is_liquid_like or self.generator in others or self.markup is Markup.MARKDOC

    @property
    def may_have_asides(self) -> bool:
        """Whether `%%` can open a comment. A generator that is not known may read Obsidian's notes."""
        return self.is_vault or self.generator == "plain"

    def completed(self, reference: str) -> str:
        """Return a reference to an image as the theme completes it."""
        return in_media_folder(self.media_folder, reference.strip())

    def image(self, reference: str, alt: str = "") -> WrittenImage:
        """Return what a completed reference to an image means."""
        is_fixed = SCHEME.match(reference) or STATIC_FOLDER.match(reference) or reference.startswith("/")
        if self.is_vault and not SCHEME.match(reference) and (found := self.attachment(unquote(reference))):
            return WrittenImage(reference, alt, self.on_site(found), has_rule=True)
        if self.media_folder or (self.images_get_base and reference.startswith("/")):
            url = self._below_base(reference)
        elif self.generator == "hexo" and not is_fixed:
            url = self.asset(reference)
        else:
            url = self.absolute(reference)
        is_moved = self.generator in BUNDLERS or self.generator == "quartz"
        return WrittenImage(reference, alt, url, has_rule=bool(is_fixed) or not is_moved)

    def asset(self, name: str) -> str:
        """Return the URL of a file in a Hexo post's own folder, which is named as its page is."""
        folder = re.sub(r"(?:/index)?\.html?$", "", self.url).rstrip("/")
        return f"{folder}/{name.removeprefix('./')}" if not name.startswith("../") else self.absolute(name)

    def absolute(self, reference: str) -> str:
        """Return the URL at which a reader finds what a link in this post refers to."""
        reference = reference.strip().removeprefix("pathname://")
        try:
            if SCHEME.match(reference):
                return urljoin(self.url or "https:", reference) if reference.startswith("//") else reference
            return self.linked_post(reference) or self._resolve(reference)
        except ValueError:  # not a URL at all, such as //[
            return self.url

    def knows_target(self, reference: str) -> bool:
        """Say whether a link's URL can be worked out. It cannot where the build or the config's code makes it up."""
        path = _split(reference)[0]
        if SCHEME.match(path) or SOURCE_FILE.search(path) or STATIC_FOLDER.match(path):
            return True
        is_renamed = self.generator in RENAME_LINKED_FILES and RELATIVE_FILE.match(path)
        return not is_renamed and self.file_url(path) != file_links.UNKNOWN_URL

    def linked_post(self, reference: str) -> str | None:
        """Return the URL of the post that `reference` names by its source file."""
        path, suffix = _split(reference)
        if not SOURCE_FILE.search(path):
            return None
        by_rule = self.file_url(path)
        if by_rule and self.title_at(url := encoded(by_rule)):
            return url + suffix
        return self.find_post(path + suffix)

    def find_post(self, name: str, locale: str = "") -> str | None:
        """Return the URL of the post that a generator's own link tag names: beside this one, or else anywhere.

        Hugo takes its translation into `locale`, or else into this post's language.
        """
        path, suffix = _split(name)
        if not path:
            return self.url + suffix
        path = CONTENT_ROOT.sub("", unquote(path)).rstrip("/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path))
        for candidate in (beside, path) if not name.startswith(("/", "@/")) else (path,):
            candidate = candidate.lstrip("/")
            if url := self.post_url(candidate) or self.post_url(f"{candidate}/index"):
                return (self.translated(url, locale or self.locale) if self.generator == "hugo" else url) + suffix
        return None

    def on_site(self, path: str) -> str:
        """Return the URL of `path` below the site's root, which may itself be a folder of its host."""
        return path if SCHEME.match(path) else f"{self.site_url.rstrip('/')}/{path.lstrip('/')}"

    def _below_base(self, reference: str) -> str:
        """Return the URL of a path from the site's root. One that starts with the base path does not get it twice."""
        if SCHEME.match(reference):
            return self.absolute(reference)
        host = "/".join(self.site_url.split("/")[:3])
        has_base = (host + reference).startswith(self.on_site(""))
        return host + reference if has_base else self.on_site(reference)

    def _resolve(self, reference: str) -> str:
        path, suffix = _split(reference)
        if not path:
            return self.url + suffix
        if url := self.file_url(path):
            return url + suffix
        if root := CONTENT_ROOT.match(unquote(path)) or STATIC_FOLDER.match(path):
            return self.on_site(SOURCE_FILE.sub("", unquote(path)[root.end() :]) + suffix)
        if path.startswith("/"):
            adds_base = self.links_get_base or self.generator in ADD_BASE
            return self._below_base(reference) if adds_base else urljoin(self.url or self.site_url, reference)
        is_in_bundle = posixpath.basename(self.path).startswith("index.") and RELATIVE_FILE.match(path)
        return urljoin(self._bundle_url(path) if is_in_bundle else self.url, reference)

    def _bundle_url(self, file: str) -> str:
        """Return what the path of a file in the post's own folder starts from."""
        is_shared = self.files_locale and f".{self.locale}." not in file
        url = self.translated(self.url, self.files_locale) if is_shared else self.url
        return url if url.endswith(("/", ".html")) else url + "/"


def encoded(url: str) -> str:
    # What is left unquoted means nothing to Markdown, HTML or a template engine.
    return quote(url, safe="%/:?#&=@+,;~!$[]")


def _split(reference: str) -> tuple[str, str]:
    """Return the path, and the query and fragment that follow it."""
    path = re.split("[?#]", reference, maxsplit=1)[0]
    return path, reference[len(path) :]
