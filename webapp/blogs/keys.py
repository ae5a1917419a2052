"""The front matter keys that a blog uses, surveyed when asked for and once for each revision of its index."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from sqlalchemy import LargeBinary, func, select

from webapp.content.front_matter import FrontMatter, FrontMatterError, Key
from webapp.content.key_survey import KeyUse, survey_keys
from webapp.models import Blog, Post, PostText, db

RECENT = 30  # Few enough to be read while a page is drawn.
_BYTES_PER_CHARACTER = 4


def key_uses(blog: Blog, *, of_pages: bool = False, only_recent: bool = False) -> dict[Key, KeyUse]:
    return _key_uses(blog.id, blog.revision, of_pages, RECENT if only_recent else None)


@lru_cache(maxsize=16)
def _key_uses(blog_id: int, revision: str, of_pages: bool, limit: int | None) -> dict[Key, KeyUse]:
    return survey_keys(_front_matters(Blog.get(blog_id), of_pages, limit))


def _front_matters(blog: Blog, of_pages: bool, limit: int | None) -> Iterator[FrontMatter]:
    """Yield the posts' front matter, the newest first, without reading their text."""
    start = func.substr(PostText.content, 1, PostText.body_start * _BYTES_PER_CHARACTER, type_=LargeBinary)
    heads = select(start, PostText.body_start).join(Post).where(Post.blog_id == blog.id, Post.is_page == of_pages)
    newest = heads.order_by(Post.sort_date.desc(), Post.id.desc()).limit(limit)
    dialect = blog.site.dialect
    for content, length in db.session.execute(newest).all():
        with suppress(FrontMatterError):
            yield FrontMatter.parse((content or b"").decode(errors="ignore")[:length], dialect)
