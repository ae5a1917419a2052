"""A post's `Origin`, with what only the index and the repository know: the other posts, and a vault's files."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import select

from webapp.blogs import cached
from webapp.blogs.snapshot import Snapshot
from webapp.content.paths import below, join, within
from webapp.content.portable import Origin
from webapp.content.portable.obsidian import Vault, published_path
from webapp.content.portable.origin import IN_APP
from webapp.content.reading import Reading
from webapp.content.site import Site
from webapp.errors import Failure
from webapp.models import Blog, Post, db


def origin_of(post: Post, url: str, reading: Reading) -> Origin:
    return _with_posts(post.blog, Origin.of(post.blog.site, post.path, url, reading))


def previewed_origin(blog: Blog, path: str, url: str, reading: Reading) -> Origin:
    """Return an origin in which every post, drafts too, has the URL `IN_APP` and then its path."""
    return _with_posts(blog, replace(Origin.of(blog.site, path, url, reading), is_previewed=True))


def _with_posts(blog: Blog, origin: Origin) -> Origin:
    posts = partial(_posts, blog.id, blog.revision, origin.is_previewed)
    return replace(
        origin,
        post_url=lambda name: posts().url_of(name),
        title_at=lambda url: posts().title_at(url),
        translated=lambda url, locale: posts().translated(url, locale),
        attachment=lambda name: _attachment(blog, origin.path, name),
    )


@lru_cache(maxsize=4)
def vault_of(files: Snapshot) -> Vault:
    return Vault(files.paths)


def file_named(blog: Blog, note: str, name: str) -> str | None:
    """Return the file that a vault's note means by a name. None too while the repository cannot be read."""
    try:
        return vault_of(cached.indexed_files(blog)).find(note, name)
    except Failure:
        return None


def _attachment(blog: Blog, note: str, name: str) -> str | None:
    """Return where Quartz publishes a vault's file. No rule is known for other generators."""
    site = blog.site
    if site.generator != "quartz":
        return None
    found = file_named(blog, note, name)
    content = join(site.root, "content")
    if not found or not within(found, content):
        return None
    return published_path(below(found, content), lower_case=site.quartz.lower_case)


class _Linked(NamedTuple):
    path: str
    url: str
    title: str
    family: str
    locale: str


class _Posts:
    """The posts and pages that have a URL, by all that a link may know of one."""

    def __init__(self, blog: Blog, in_app: bool) -> None:
        site = blog.site
        self._is_vault = site.is_vault
        columns = (Post.path, Post.url, Post.title, Post.family, Post.locale)
        query = select(*columns).where(Post.blog_id == blog.id)
        if not in_app:
            query = query.where(Post.url.is_not(None))
            # In a vault, a link to a note that is not public is no link.
            query = query.where(~Post.draft) if site.is_vault else query
        rows = [
            _Linked(path, IN_APP + quote(path) if in_app else url or "", title, family, locale)
            for path, url, title, family, locale in db.session.execute(query)
        ]
        posts = sorted(rows, key=lambda post: (len(post.path), post.path), reverse=True)  # The shortest path wins.
        self._at = {post.url: post for post in posts}
        self._translations = {(post.family, post.locale): post.url for post in posts}
        self._urls: dict[str, str] = {}
        for post in posts:
            self._urls |= dict.fromkeys(_other_names(site, post.path, post.title, post.locale), post.url)
        for post in posts:
            self._urls |= dict.fromkeys(_tails(self._key(post.path)), post.url)

    def url_of(self, name: str) -> str | None:
        return self._urls.get(self._key(name))

    def title_at(self, url: str) -> str | None:
        return self._at[url].title if url in self._at else None

    def translated(self, url: str, locale: str) -> str:
        return self._translations.get((self._at[url].family, locale), url) if url in self._at else url

    def _key(self, name: str) -> str:
        return name.lower() if self._is_vault else name


@lru_cache(maxsize=8)
def _posts(blog_id: int, revision: str, in_app: bool) -> _Posts:
    return _Posts(Blog.get(blog_id), in_app)


def _tails(path: str) -> list[str]:
    """Return every tail of a path, with and without the extension."""
    tails = [path[start:] for start in (0, *(slash.end() for slash in re.finditer("/", path)))]
    return tails + [tail.rpartition(".")[0] for tail in tails]


def _other_names(site: Site, path: str, title: str, locale: str) -> list[str]:
    """Return what else the generator's link tags call a post: Hexo its title or slug, Hugo its path in no language."""
    if site.generator == "hexo":
        return [title, site.rules.tokens["slug"](site.locate(path)) or title]
    suffix = f".{locale}."
    return _tails(path.replace(suffix, ".")) if site.generator == "hugo" and suffix in path else []
