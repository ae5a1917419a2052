"""A post's slug: the part of its URL that names it, and the edit or the move that changes it."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content import slugs
from webapp.content.front_matter import FrontMatter
from webapp.content.generators.base import DATE_PREFIX
from webapp.content.moving.pins import READ_SLUG, pinned, url_key_of
from webapp.content.paths import below, folder_of, join, name_of, stem_of, within
from webapp.content.reading import decode
from webapp.content.repository import Files
from webapp.content.site import Site
from webapp.content.urls.matching import loose
from webapp.errors import PermanentError

MAX_BYTES = 200  # With a date and an extension, a file's name can hold this many.

_SLUG = re.compile(r"""(?![._-])[^\x00-\x20\x7f-\x9f/\\?#%:*"<>|{}\[\]`^]+(?<!\.)""")
_PROBE = "zqslugqz"  # Every generator leaves this as it is, so it shows where in the URL a slug goes.
# Their posts are known by their files' names, although a `slug` would work too.
_RENAME_FIRST = frozenset({"jekyll", "astro"})

# Given a slug, it returns the post's path and its front matter.
_Change = Callable[[str], tuple[str, FrontMatter]]


class Slugged(NamedTuple):
    path: str
    data: bytes
    moved: dict[str, str]  # The new path of each file that moves, the post's included.
    url: str | None  # None for a draft whose URL is not known yet.


def slug_of(site: Site, path: str, data: bytes) -> str:
    """Return the part of a post's URL that `set_slug` would replace."""
    try:
        return _Post(site, path, data).way()[1]
    except PermanentError:
        return name_of(loose(site.read(path, data).url_path or ""))


def set_slug(site: Site, files: Files, path: str, data: bytes, slug: str) -> Slugged:
    """Return the post with this slug, or raise a `PermanentError` that says why it cannot have it."""
    slug = "-".join(slug.strip().strip("/").split())
    if not _SLUG.fullmatch(slug) or not slug.isprintable():
        raise PermanentError("A slug is one part of a URL, such as first-firing: no slash, and no sign such as ? or #.")
    if len(slug.encode()) > MAX_BYTES:
        raise PermanentError(f"The slug is longer than the limit of {MAX_BYTES} bytes.")
    post = _Post(site, path, data)
    change, current = post.way()
    if slug == current:
        return Slugged(path, data, {}, post.url)
    new_path, front_matter = change(slug)
    url = post.url_after(new_path, front_matter)
    is_lost = (post.url and not url) or (site.may_list(path) and not site.may_list(new_path))
    if is_lost or not slugs.words(slug):
        raise PermanentError(f"{site.label} would not publish the post with the slug “{slug}”.")
    if url and url == post.url:
        return Slugged(path, data, {}, url)
    return Slugged(new_path, front_matter.text.encode(), moving_with(site, files.paths, path, new_path), url or None)


def own_folder(site: Site, path: str) -> str:
    """Return the folder whose files are published with a post and below its URL, or ""."""
    if site.locate(path).bundled:
        return folder_of(path)
    return stem_of(path) if site.hexo.asset_folders else ""


def moving_with(site: Site, paths: Collection[str], old: str, new: str) -> dict[str, str]:
    """Return the new path of a post and of each file in its own folder. Nothing may be in the way."""
    if old == new:
        return {}
    source, target = own_folder(site, old), own_folder(site, new)
    moved = {}
    if source and target and source != target:
        if any(within(path, target) for path in paths):
            raise PermanentError(f"{target} already exists.")
        moved = {path: join(target, below(path, source)) for path in paths if within(path, source)}
    if new in paths:
        raise PermanentError(f"{new} already exists.")
    return moved | {old: new}


class _Post:
    def __init__(self, site: Site, path: str, data: bytes) -> None:
        self._site = site
        self._path = path
        self._front_matter = FrontMatter.parse(decode(data), site.dialect)
        self._reading = site.read(path, data)
        self._name = site.locate(path).name
        dated = DATE_PREFIX.match(self._name)
        self._date = dated[0] if dated else ""
        self.url = self._reading.url_path

    def way(self) -> tuple[_Change, str]:
        """Return the first change that replaces one part of the URL and no more, and what that part is now."""
        if not self.url:
            if not self._reading.draft:
                raise PermanentError("The post's URL is not known, so nothing says how to change it.")
            change = next(self._changes())
            return change, self._name.removeprefix(self._date) if change == self._rename else self._written_slug()
        for change in self._changes():
            with suppress(PermanentError):
                before, found, after = unquote(self.url_after(*change(_PROBE))).lower().partition(_PROBE)
                part = re.fullmatch(f"{re.escape(before)}([^/]+){re.escape(after)}", unquote(self.url), re.I)
                if found and part:
                    return change, part[1]
        raise PermanentError(
            f"Neither the file's name nor its front matter sets this URL on a {self._site.label} site."
        )

    def url_after(self, path: str, front_matter: FrontMatter) -> str:
        return self._site.read(path, front_matter.text.encode()).url_path or ""

    def _changes(self) -> Iterator[_Change]:
        generator, key = self._site.generator, url_key_of(self._site)
        if self.url and key and self._front_matter.has((key,)) and ":" not in str(self._front_matter.get((key,))):
            yield self._set_url
        if self._written_slug() or generator in READ_SLUG - _RENAME_FIRST:
            yield self._set_slug
        yield self._rename
        yield self._set_url

    def _written_slug(self) -> str:
        return str(self._front_matter.get(("slug",)) or "")

    def _set_slug(self, slug: str) -> tuple[str, FrontMatter]:
        folder, slash, name = self._written_slug().rstrip("/").rpartition("/")
        ending = "/" if name and self._written_slug().endswith("/") else ""
        return self._path, self._front_matter.set(("slug",), folder + slash + slug + ending)

    def _rename(self, slug: str) -> tuple[str, FrontMatter]:
        name = (self._date + "-" if self._date[-1:].isdigit() else self._date) + slug
        folder, file = folder_of(self._path), name_of(self._path)
        if self._site.locate(self._path).bundled:
            return join(folder_of(folder), name, file), self._front_matter
        return join(folder, name + file.removeprefix(self._name)), self._front_matter

    def _set_url(self, slug: str) -> tuple[str, FrontMatter]:
        url = re.sub(r"[^/]+?(?=(?:/|\.html?)?$)", lambda _: slug, self.url or "", count=1)
        found = pinned(self._site, self._path, self._front_matter, url)
        if not found:
            raise PermanentError(f"{self._site.label} would not publish the post with the slug “{slug}”.")
        return self._path, found[0]
