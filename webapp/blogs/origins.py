"""A post's `Origin`, with what only the index and the repository know: the other posts, and a vault's files."""

import re
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import select

from webapp.blogs import cached
from webapp.blogs.snapshot import Snapshot
from webapp.content.paths import below, join, within
from webapp.content.portable import Origin
from webapp.content.portable.obsidian import Vault, published_path
from webapp.content.reading import Reading
from webapp.errors import Failure
from webapp.models import Blog, Post, db


def origin_of(post: Post, url: str, reading: Reading) -> Origin:
    blog, path = post.blog, post.path
    key, is_vault = (blog.id, blog.revision), blog.site.is_vault

    def post_url(name: str) -> str | None:
        urls = _post_urls(*key, is_vault)
        return urls.get(name.lower() if is_vault else name)

    origin = Origin.of(blog.site, path, url, reading)
    return replace(origin, post_url=post_url, attachment=lambda name: _attachment(blog, path, name))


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


@lru_cache(maxsize=8)
def _post_urls(blog_id: int, revision: str, is_vault: bool) -> dict[str, str]:
    """Return each post's URL by every tail of its path, with and without the extension. The shortest path wins.

    In a vault, letter case does not count, and a link to a note that is not public is no link.
    """
    query = select(Post.path, Post.url).where(Post.blog_id == blog_id, Post.url.is_not(None))
    rows = db.session.execute(query.where(~Post.draft) if is_vault else query)
    urls: dict[str, str] = {}
    for path, url in sorted(rows, key=lambda row: (len(row[0]), row[0]), reverse=True):
        name = path.lower() if is_vault else path
        for start in (0, *(slash.end() for slash in re.finditer("/", name))):
            urls[name[start:]] = urls[name[start:].rpartition(".")[0]] = url or ""
    return urls
