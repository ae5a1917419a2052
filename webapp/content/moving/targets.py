"""What a link points to: a file of the repository, or a URL on the site."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote, urljoin

from webapp.content import slugs
from webapp.content.locales import address_of
from webapp.content.moving.links import Form, Link
from webapp.content.moving.slugs import own_folder
from webapp.content.paths import folder_of, is_content, join, name_of, stem_of, within
from webapp.content.permalinks import url_path
from webapp.content.portable.file_links import PELICAN_LINK
from webapp.content.portable.obsidian import Vault
from webapp.content.portable.origin import (
    ADD_BASE,
    BUNDLERS,
    RELATIVE_FILE,
    SCHEME,
    SOURCE_FILE,
    images_get_base,
    links_get_base,
)
from webapp.content.site import Site

# These follow a relative path from the post's file. Others leave it to the browser, which starts from the URL.
_FOLLOW_FILES = BUNDLERS | {"mkdocs", "quarto", "quartz", "plain", "nextjs", "nuxt"}
_ABSOLUTE = re.compile(r"(?:https?:)?//(?:www\.)?([^/]+)", re.I)
_INDEX = re.compile(r"/_?index$")


class Source(NamedTuple):
    """The post that a link is in."""

    path: str
    url: str | None
    locale: str = ""


class Target(NamedTuple):
    """A file or a URL, and how the link gets there, so that another can be spelt in the same way."""

    file: str = ""
    url: str = ""  # From the top of the host.
    lead: str = ""  # What the link has before its path: a host, or a mark such as `@/`.
    start: str | None = None  # The folder or base path that the path counts from. None if from the post, or by name.
    by_name: bool = False


class Resolver:
    """Follows links among one set of files."""

    def __init__(self, site: Site, paths: Collection[str]) -> None:
        self._site = site
        self._paths = paths

    def target_of(self, link: Link, source: Source) -> Target | None:
        """Return what a link points to. None if that is on another site, or is not known."""
        site, name = self._site, link.target
        match link.form:
            case Form.REF:
                return self._page(name, source)
            case Form.POST_URL:
                return self._named(name, source, site.post_folders)
            case Form.POST_LINK:
                file = self._hexo_post(name)
                return Target(file, by_name=True) if file else None
            case Form.LINK:
                return self._file(name, "/" if name.startswith("/") else "", [site.jekyll.top, *site.static_folders])
            case Form.WIKILINK:
                file = self._vault.find(source.path, name) or self._vault.find(source.path, name + ".md")
                return Target(file, by_name=not name.startswith(".")) if file else None
            case Form.IMPORT:
                files = (join(folder_of(source.path), name + kind) for kind in ("", ".js", ".jsx", ".ts", ".tsx"))
                return next((Target(file) for file in files if file in self._paths), None)
            case Form.SITE_URL:
                return Target(url=url_path(f"{site.base_path}/{name}"), start=site.base_path)
        return self._url_or_file(link, source)

    def bare(self, path: str) -> str:
        """Return a page's path without its extension, its language and `/index`."""
        if is_content(path):
            path = stem_of(path)
            if "." in name_of(path) and path.rpartition(".")[2].lower() in (
                *self._site.locales,
                self._site.only_language,
            ):
                path = stem_of(path)
        return _INDEX.sub("", path.rstrip("/")) if self._site.rules.bundles else path

    def _url_or_file(self, link: Link, source: Source) -> Target | None:
        site, written = self._site, link.target
        name = unquote(unescape(written))
        base = address_of(site, source.locale)
        if SCHEME.match(written):
            host, own = _ABSOLUTE.match(written), _ABSOLUTE.match(base.url or "")
            is_own = host and own and host[1].lower() == own[1].lower()
            return Target(url=url_path(written[host.end() :]), lead=host[0], start="") if host and is_own else None
        if site.generator == "pelican" and (found := PELICAN_LINK.fullmatch(name)):
            return self._pelican(found[1], name[: found.start(2)], found[2], source)
        if name.startswith("@/"):
            return self._file(name, "@/", [*site.content_folders, join(site.root, "src")])
        if name.startswith("/"):
            if SOURCE_FILE.search(name) and (file := self._file(name, "/", [*site.content_folders, site.root])):
                return file
            start = base.base_path if self._gets_base(link, name.startswith(base.base_path + "/")) else ""
            return Target(url=url_path(start + written), start=start)
        if file := self._relative(name, source):
            return file
        # A file that the build makes, or that is missing, would be looked for in the same way after a move.
        is_own = own_folder(site, source.path) and (source.url or "").endswith("/") and ".." not in name.split("/")
        is_file = site.generator in _FOLLOW_FILES and RELATIVE_FILE.match(name)
        return Target(url=url_path(urljoin(source.url, written))) if source.url and not (is_own or is_file) else None

    def _gets_base(self, link: Link, starts_alike: bool) -> bool:
        """Say whether the generator puts the site's base path before a link that starts with a slash."""
        site = self._site
        if site.generator == "vitepress":
            return not link.is_href
        if site.generator == "gatsby":
            return not (link.is_href or link.is_image)
        return (site.generator in ADD_BASE or links_get_base(site) or images_get_base(site)) and not starts_alike

    def _relative(self, name: str, source: Source) -> Target | None:
        """Return the file that a relative path names, where the generator takes it so."""
        site = self._site
        beside, own = join(folder_of(source.path), name), own_folder(site, source.path)
        follows = SOURCE_FILE.search(name) or (site.generator in _FOLLOW_FILES and not is_content(name))
        if beside in self._paths and (follows or (own and within(beside, own))):
            return Target(beside)
        if own and within(join(own, name), own) and join(own, name) in self._paths:
            return Target(join(own, name), start=own)
        if site.is_vault and (file := self._vault.find(source.path, name)):
            return Target(file, by_name=True)
        return self._file(name, "", site.content_folders) if SOURCE_FILE.search(name) and name[0] != "." else None

    def _pelican(self, kind: str, lead: str, name: str, source: Source) -> Target | None:
        if layout := self._site.pelican.lists.get(kind):
            page = url_path(layout.replace("{slug}", slugs.pelican(name)))
            return Target(url=self._site.base_path + page, lead=lead, by_name=True)
        if name.startswith("/"):
            return self._file(lead + name, lead + "/", self._site.content_folders)
        beside = join(folder_of(source.path), name)
        return Target(beside, lead=lead) if beside in self._paths else None

    def _file(self, name: str, lead: str, folders: list[str]) -> Target | None:
        files = ((join(folder, name.removeprefix(lead)), folder) for folder in folders)
        return next((Target(file, lead=lead, start=folder) for file, folder in files if file in self._paths), None)

    def _page(self, name: str, source: Source) -> Target | None:
        """Follow a `ref` as Hugo does: from the post, then from the content folder, then by name alone."""
        folders = self._site.content_folders
        starts: list[str | None] = [*sorted(folders, key=lambda folder: not within(source.path, folder))]
        lead = "/" if name.startswith("/") else ""
        beside = folder_of(source.path)
        for start in starts if lead else [None, *starts]:
            wanted = self.bare(join(beside if start is None else start, name)).lower()
            files = [file for file in self._namesakes(wanted) if self.bare(file).lower() == wanted]
            if file := self._in_language(files, name, source):
                return Target(file, lead=lead, start=start)
        return None if lead else self._named(name, source, folders)

    def _named(self, name: str, source: Source, folders: list[str]) -> Target | None:
        """Return the one page in these folders whose path ends with a name."""
        tail = "/" + self.bare(name.strip("/")).lower()
        namesakes = (file for file in self._namesakes(tail) if any(within(file, f) for f in folders))
        files = [file for file in namesakes if f"/{self.bare(file).lower()}".endswith(tail)]
        file = self._in_language(files, name, source)
        return Target(file, lead="/" if name.startswith("/") else "", by_name=True) if file else None

    def _namesakes(self, name: str) -> list[str]:
        return list(filter(is_content, self._by_name.get(_key(name), ())))

    def _in_language(self, files: list[str], name: str, source: Source) -> str | None:
        """Return the one of these files that is meant: the one whose language is named, or else the post's own."""
        if len(files) > 1:
            named = [file for file in files if name_of(file) == name_of(name) and self._site.locate(file).suffixed]
            files = named or [file for file in files if self._site.locate(file).locale == source.locale]
        return files[0] if len(files) == 1 else None

    def hexo_slug(self, path: str) -> str:
        """Return what `post_link` calls a post."""
        return self._site.rules.tokens["title"](self._site.locate(path)) or ""

    def _hexo_post(self, name: str) -> str | None:
        """Return the post with a slug. Most are named for it, which saves working out every post's."""
        slug = slugs.hexo(name)
        usual = (join(folder, f"{name}.md") for folder in self._site.post_folders)
        found = (path for path in usual if path in self._paths and slugs.hexo(self.hexo_slug(path)) == slug)
        return next(found, None) or self._by_slug.get(slug)

    @cached_property
    def _by_slug(self) -> dict[str, str]:
        return {slugs.hexo(self.hexo_slug(path)): path for path in sorted(filter(self._site.is_post, self._paths))}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self._paths:
            by_name[_key(path)].append(path)
        return by_name

    @cached_property
    def _vault(self) -> Vault:
        return Vault(self._paths)


def _key(path: str) -> str:
    """Return what a page's file and every name for it have in common. This is quicker to make than `bare`."""
    folder, _, file = path.rpartition("/")
    name = file.partition(".")[0]
    return (name_of(folder).partition(".")[0] if name in ("index", "_index") else name).lower()
