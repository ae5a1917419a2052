"""Finding the post that a link names, among all of a blog's."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote

from sqlalchemy import select

from webapp.content.paths import below, join, within
from webapp.content.portable.obsidian import QuartzVault
from webapp.content.portable.origin import IN_APP
from webapp.content.site import Site
from webapp.models import Blog, Post, db
from webapp.models.post import PostText


def quartz_content(site: Site) -> str:
    return join(site.root, "content")


class _Linked(NamedTuple):
    path: str
    url: str
    title: str
    family: str
    locale: str


class LinkedPosts:
    """The posts and pages that have a URL, by all that a link may know of one."""

    def __init__(self, blog: Blog, in_app: bool) -> None:
        site = blog.site
        self._blog_id, self._site = blog.id, site
        self._needs_marks = site.quartz.explicit_publish and not in_app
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
        self._by_path = {post.path: post.url for post in posts}
        self._marked: dict[str, bool] = {}
        self._at = {post.url: post for post in posts}
        self._translations = {(post.family, post.locale): post.url for post in posts}
        self._urls: dict[str, str] = {}
        for post in posts:
            self._urls |= dict.fromkeys(_other_names(site, post.path, post.title, post.locale), post.url)
        for post in posts:
            self._urls |= dict.fromkeys(_tails(self._key(post.path)), post.url)

    def url_of(self, name: str) -> str | None:
        return self._urls.get(self._key(name))

    def url_of_note(self, note: str, name: str) -> str | None:
        """Return the URL of what a Quartz note means by a name, if the site has a page for that."""
        found = self._notes.find(note, name)
        path = join(quartz_content(self._site), found or "")
        url = self._by_path.get(path)
        return url if url and (not self._needs_marks or self._is_marked(path)) else None

    def title_at(self, url: str) -> str | None:
        return self._at[url].title if url in self._at else None

    def translated(self, url: str, locale: str) -> str:
        return self._translations.get((self._at[url].family, locale), url) if url in self._at else url

    @cached_property
    def _notes(self) -> QuartzVault:
        """Drafts too: a link to one does not lead to its public namesake."""
        content = quartz_content(self._site)
        paths = db.session.scalars(select(Post.path).where(Post.blog_id == self._blog_id))
        inner = (below(path, content) for path in paths if within(path, content))
        return QuartzVault(inner, lower_case=self._site.quartz.lower_case)

    def _is_marked(self, path: str) -> bool:
        """Say whether a note has `publish: true` and no other lock, which the index does not record."""
        if path not in self._marked:
            own = select(PostText.content).join(Post).where(Post.blog_id == self._blog_id, Post.path == path)
            reading = self._site.read_by_settings(path, db.session.scalar(own) or b"")
            self._marked[path] = reading.readable and not reading.locked
        return self._marked[path]

    def _key(self, name: str) -> str:
        return name.lower() if self._site.is_vault else name


@lru_cache(maxsize=8)
def linked_posts(blog_id: int, revision: str, in_app: bool) -> LinkedPosts:
    return LinkedPosts(Blog.get(blog_id), in_app)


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
