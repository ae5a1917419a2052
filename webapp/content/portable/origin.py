"""Where a post lives, and so what its relative links and images mean."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote, urljoin

SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
SOURCE_FILE = re.compile(r"(?:(?:^|(?<=/))_?index)?\.(?:md|mdx|markdown)$", re.I)
# Zola's @/ and Pelican's {filename} start from the content folder.
CONTENT_ROOT = re.compile(r"@/|\{(?:filename|static|attach)\}")
STATIC_FOLDER = re.compile(r"(?:@site/|(?:\.\./)+)(?:static|public)/")


def _no_post(path: str) -> str | None:
    return None


@dataclass(frozen=True)
class Origin:
    url: str
    site_url: str
    path: str
    generator: str
    # The public URL of the post whose path is, or ends with, the given one, with or without its extension.
    post_url: Callable[[str], str | None] = _no_post
    is_vault: bool = False  # Whether the post is an Obsidian note.

    @property
    def is_mdx(self) -> bool:
        return self.generator == "docusaurus" or self.path.lower().endswith(".mdx")

    @property
    def is_liquid_like(self) -> bool:
        """Whether every `{{ value }}` in a post is filled in by the site."""
        return self.generator in ("jekyll", "eleventy", "hexo")

    @property
    def has_statements(self) -> bool:
        """Whether `{% tags %}` can mean something on the site."""
        return self.is_liquid_like or self.generator in ("zola", "pelican", "mkdocs", "astro", "plain")

    @property
    def may_have_asides(self) -> bool:
        """Whether `%%` can open a comment. A generator that is not known may read Obsidian's notes."""
        return self.is_vault or self.generator == "plain"

    def absolute(self, reference: str) -> str:
        """Return the URL at which a reader finds what a link or image in this post refers to."""
        reference = reference.strip().removeprefix("pathname://")
        try:
            if SCHEME.match(reference):
                return urljoin(self.url or "https:", reference) if reference.startswith("//") else reference
            return self.linked_post(reference) or self._resolve(reference)
        except ValueError:  # not a URL at all, such as //[
            return self.url

    def linked_post(self, reference: str) -> str | None:
        """Return the URL of the post that `reference` names by its source file."""
        path, suffix = _split(reference)
        return self.find_post(path + suffix) if SOURCE_FILE.search(path) else None

    def find_post(self, name: str) -> str | None:
        """Return the URL of the post that a generator's own link tag names: beside this one, or else anywhere."""
        path, suffix = _split(name)
        if not path:
            return self.url + suffix
        path = CONTENT_ROOT.sub("", unquote(path)).rstrip("/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path))
        for candidate in (beside, path) if not name.startswith(("/", "@/")) else (path,):
            candidate = candidate.lstrip("/")
            if url := self.post_url(candidate) or self.post_url(f"{candidate}/index"):
                return url + suffix
        return None

    def on_site(self, path: str) -> str:
        """Return the URL of `path` below the site's root, which may itself be a folder of its host."""
        return path if SCHEME.match(path) else f"{self.site_url.rstrip('/')}/{path.lstrip('/')}"

    def _resolve(self, reference: str) -> str:
        path, suffix = _split(reference)
        if not path:
            return self.url + suffix
        if root := CONTENT_ROOT.match(unquote(path)) or STATIC_FOLDER.match(path):
            return self.on_site(SOURCE_FILE.sub("", unquote(path)[root.end() :]) + suffix)
        if path.startswith("/"):
            url = urljoin(self.url or self.site_url, reference)
            adds_base = self.generator == "docusaurus" and not url.startswith(self.on_site(""))
            return self.on_site(reference) if adds_base else url
        if self.generator == "mkdocs":
            return urljoin(self.on_site(self.path.split("docs/", 1)[-1]), SOURCE_FILE.sub("/", path) + suffix)
        in_bundle = posixpath.basename(self.path).startswith("index.") and not self.url.endswith(("/", ".html"))
        return urljoin(self.url + "/" if in_bundle else self.url, reference)


def _split(reference: str) -> tuple[str, str]:
    """Return the path, and the query and fragment that follow it."""
    path = re.split("[?#]", reference, maxsplit=1)[0]
    return path, reference[len(path) :]
