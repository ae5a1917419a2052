"""Rewriting the links that a move would break, each in the form in which it is written."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import quote, unquote

from webapp.content.front_matter import FrontMatter, Key, Value
from webapp.content.front_matter.spans import Splice, spliced
from webapp.content.moving.links import Form, Link, find_links
from webapp.content.moving.slugs import own_folder
from webapp.content.moving.spelling import below_base, readable, relative
from webapp.content.moving.targets import Resolver, Source, Target
from webapp.content.paths import below, folder_of, is_content, join, name_of, parents, stem_of, within
from webapp.content.permalinks import url_path
from webapp.content.site import Site
from webapp.content.urls.matching import is_list, loose
from webapp.errors import PermanentError

_NOTHING: Mapping[str, str] = MappingProxyType({})
_ENDING = re.compile(r"(?:/index\.html|\.html|/)?$")
# Each of these would end a link in some form.
_UNSAFE = re.compile(r"""[\s()<>"'?#{}]""")


class Relinked(NamedTuple):
    data: bytes
    count: int  # type: ignore[assignment]  # Of the links that changed.


class Relinker:
    """Knows one commit's moves. `paths` are the files before it; `urls` and `moved` give the new by the old.

    `owners` has the file that was at each old URL, since a bundle's images move with its URL.
    """

    def __init__(
        self,
        site: Site,
        paths: Collection[str],
        urls: Mapping[str, str],
        moved: Mapping[str, str],
        owners: Mapping[str, str] = _NOTHING,
    ) -> None:
        self._site = site
        self._paths = paths
        self._urls = {loose(old): (old, new) for old, new in urls.items()}
        self._old_urls = {new: old for old, new in urls.items()}
        self._moved = moved
        self._old_paths = {new: old for old, new in moved.items()}
        self._owners = {loose(url): path for url, path in owners.items()}
        self._before = Resolver(site, paths)

    @cached_property
    def needles(self) -> set[str]:
        """Lower-case texts of which a file must hold one to link to anything that moves."""
        names = set(map(name_of, self._urls))
        names |= {name_of(self._before.bare(path)) for path in self._moved}
        # Pelican's `{tag}` and Hexo's `post_link` take any name that has the right slug.
        by_slug = [name_of(url) for url in self._urls if is_list(url) and self._site.generator == "pelican"]
        if self._site.generator == "hexo":
            by_slug = [self._before.hexo_slug(path) for path in filter(is_content, self._moved)]
        # A link may spell spaces and signs in several ways.
        words = {max(re.split(r"[^\w.-]+", name), key=len) for name in names}
        words |= {max(re.split(r"[\W_]+", name), key=len) for name in by_slug}
        return {spelling.lower() for word in words for spelling in (word, quote(word))}

    def rewrite(self, path: str, data: bytes) -> Relinked:
        """Return a file, named by its path after the commit, with its links leading where they did."""
        reading = self._site.read(path, data)
        if not reading.readable:
            return Relinked(data, 0)
        now = Source(path, reading.url_path, reading.locale)
        was = now._replace(path=self._old_paths.get(path, path), url=self._old_url(now))
        spellings: dict[Link, str] = {}

        def changes(link: Link) -> bool:
            spellings[link] = self._respelt(link, was, now)
            return spellings[link] != link.target

        links = find_links(self._site, path, reading.text, reading, changes)
        text = spliced(reading.text, [Splice(link.start, link.end, spellings[link]) for link in links])
        text, count = self._in_front_matter(text, was, now) if was != now else (text, 0)
        return Relinked(text.encode(), len(links) + count) if links or count else Relinked(data, 0)

    def links_to(self, path: str, data: bytes) -> list[Link]:
        """Return a file's links to any of the old URLs and files."""
        reading = self._site.read(path, data)
        source = Source(path, reading.url_path, reading.locale)

        def is_affected(link: Link) -> bool:
            target = self._before.target_of(link, source)
            return bool(target and (target.file in self._moved or (target.url and loose(target.url) in self._urls)))

        return find_links(self._site, path, reading.text, reading, is_affected) if reading.readable else []

    def _old_url(self, now: Source) -> str | None:
        """Return where a post was. One that a deleted post's URL now leads to has not moved."""
        old = self._old_urls.get(now.url or "")
        path = self._old_paths.get(now.path, now.path)
        return old if old and self._owners.get(loose(old), path) == path else now.url

    def _respelt(self, link: Link, was: Source, now: Source) -> str:
        """Return the spelling nearest to a link's own that leads to the same thing."""
        may_change = self._moved or link.form in (Form.URL, Form.SITE_URL)
        target = self._before.target_of(link, was) if may_change else None
        if target is None:
            return link.target
        if target.url:
            return self._url(link, target, was, now)
        file = self._moved.get(target.file, target.file)
        if file == target.file and was.path == now.path:
            return link.target
        for spelling in (link.target, *self._names(link, target, file, was, now)):
            found = self._after.target_of(link._replace(target=spelling), now)
            if found and found.file == file:
                return spelling
        return link.target

    def _url(self, link: Link, target: Target, was: Source, now: Source) -> str:
        url = self._new_url(target.url)
        if url == target.url and (target.start is not None or target.by_name or was.url == now.url):
            return link.target
        if "://" in url:
            return url if link.form is Form.URL else link.target
        if target.by_name:
            return target.lead + name_of(loose(url))
        if target.start is not None:
            spelling = target.lead + (below_base(url, target.start) or url)
            spelling = spelling.lstrip("/") if link.form is Form.SITE_URL and link.target[0] != "/" else spelling
        elif (found := self._after.target_of(link, now)) and found.url == url:
            return link.target
        else:
            spelling = _dotted(relative(url, folder_of(now.url)), link) if now.url else url
        if spelling.endswith("/") and link.target.endswith("/index.html"):
            spelling += "index.html"
        spelling = _UNSAFE.sub(lambda sign: quote(sign[0]), spelling)
        return spelling if "%" in link.target and link.target.isascii() else readable(spelling)

    def _new_url(self, url: str) -> str:
        """Return where a URL leads now, with its ending left out or spelt out as it was."""
        if move := self._urls.get(loose(url)):
            old, new = move[0], move[1] or url
            is_alike = "://" not in new and new != "/" and _ending(old) == _ending(new)
            return new.removesuffix(_ending(new)) + _ending(url) if is_alike else new
        for folder in parents(unquote(url)) if self._owners else ():
            own = (
                folder in self._owners
                and self._urls.get(folder, ("", ""))[1]
                and own_folder(self._site, self._owners[folder])
            )
            if own and join(own, name := below(unquote(url), folder)) in self._paths:
                return url_path(f"{loose(self._urls[folder][1])}/{name}")
        return url

    def _names(self, link: Link, target: Target, file: str, was: Source, now: Source) -> Iterator[str]:
        """Yield ways to name a file: first as the link named the old one, then more fully."""
        site, bare = self._site, self._before.bare
        if link.form is Form.POST_LINK:
            yield self._before.hexo_slug(file)
            return
        written = unquote(link.target) if link.form is Form.URL else link.target
        written = written.removeprefix(target.lead)
        if link.form is Form.REF and target.file.removeprefix(bare(target.file)) == file.removeprefix(bare(file)):
            paths = [bare(file) + written.removeprefix(bare(written)), file]
        elif name_of(written).lower() != name_of(target.file).lower():
            paths = [bare(file) if link.form is Form.REF else stem_of(file), file]
        else:
            paths = [file]
        for path in paths:
            names = [relative(path, folder_of(now.path))]
            if target.start is None and not target.by_name and ".." in written:
                names.insert(0, f"{folder_of(written)}/{name_of(path)}")  # It may go the long way round.
            if target.by_name:
                parts = path.split("/")
                names = ["/".join(parts[-size:]) for size in range(written.count("/") + 1, len(parts) + 1)] + names
            elif target.start is not None:
                start = own_folder(site, now.path) if target.start == own_folder(site, was.path) else target.start
                names = [below(path, each) for each in (start, *site.content_folders) if within(path, each)] + names
            for name in names:
                name = name if target.lead.endswith("/") else _dotted(name, link._replace(target=written))
                yield target.lead + (_encoded(name, link) if link.form is Form.URL else name)

    def _in_front_matter(self, text: str, was: Source, now: Source) -> tuple[str, int]:
        """Rewrite the relative paths of files, such as a hero image's, in a moved post's front matter."""
        count = 0
        with suppress(PermanentError):
            front_matter = FrontMatter.parse(text, self._site.dialect)
            for key, value in list(_values(front_matter.data, ())):
                items = value if isinstance(value, list) else [value]
                new = [self._file_value(item, was, now) for item in items]
                if new != items:
                    front_matter = front_matter.set(key, new if isinstance(value, list) else new[0])
                    text, count = front_matter.text, count + 1
        return text, count

    def _file_value(self, value: Value, was: Source, now: Source) -> Value:
        if not isinstance(value, str) or "." not in name_of(value) or is_content(value):
            return value
        link = Link(0, 0, value, Form.URL)
        target = self._before.target_of(link, was)
        if target and (target.file or target.start is not None):
            return self._respelt(link, was, now)
        return value

    @cached_property
    def _after(self) -> Resolver:
        return Resolver(self._site, {self._moved.get(path, path) for path in self._paths})


def _values(table: Mapping[str, Value], parent: Key) -> Iterator[tuple[Key, Value]]:
    for name, value in table.items():
        yield from _values(value, (*parent, name)) if isinstance(value, dict) else [((*parent, name), value)]


def _ending(url: str) -> str:
    return next(_ENDING.finditer(url))[0]


def _dotted(path: str, link: Link) -> str:
    needs_dot = link.target.startswith("./") or link.form is Form.IMPORT or ":" in path.partition("/")[0]
    return "./" + path if needs_dot and not path.startswith(("./", "../")) else path


def _encoded(name: str, link: Link) -> str:
    """Return a file's name for a link, with no more encoded than must be, unless the link encoded its letters."""
    if re.search("%[89A-Fa-f]", link.target):
        return quote(name)
    return _UNSAFE.sub(lambda sign: sign[0] if sign[0] in link.target else quote(sign[0]), name.replace("%", "%25"))
