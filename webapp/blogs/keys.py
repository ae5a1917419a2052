"""The front matter keys that a blog uses, surveyed when asked for and once for each revision of its index."""

from collections.abc import Collection, Container, Iterator
from contextlib import suppress
from functools import lru_cache

from sqlalchemy import LargeBinary, Select, func, select

from webapp.content.front_matter import FrontMatter, FrontMatterError, Key
from webapp.content.key_survey import KeyUse, survey_keys
from webapp.models import Blog, Post, PostText, db

RECENT = 30  # Few enough to be read while a page is drawn.
_BYTES_PER_CHARACTER = 4

Heads = Select[int, bytes, int]


def key_uses(blog: Blog, *, of_pages: bool = False, only_recent: bool = False) -> dict[Key, KeyUse]:
    return _key_uses(blog.id, blog.revision, of_pages, RECENT if only_recent else None)


@lru_cache(maxsize=16)
def _key_uses(blog_id: int, revision: str, of_pages: bool, limit: int | None) -> dict[Key, KeyUse]:
    blog = Blog.get(blog_id)
    newest = heads(blog).where(Post.is_page == of_pages)
    return survey_keys(front_matter for _, front_matter in front_matters(blog, newest.limit(limit)))


def heads(blog: Blog) -> Heads:
    """Return a query for the posts' front matter, the newest first, which does not read their text."""
    start = func.substr(PostText.content, 1, PostText.body_start * _BYTES_PER_CHARACTER, type_=LargeBinary)
    own = select(Post.id, start, PostText.body_start).join(PostText).where(Post.blog_id == blog.id)
    return own.order_by(Post.sort_date.desc(), Post.id.desc())


def front_matters(blog: Blog, query: Heads) -> Iterator[tuple[int, FrontMatter]]:
    """Yield the id and the front matter of each post that a query from `heads` finds, and that can be read."""
    return _parsed(blog, _texts(query))


def front_matters_naming(
    blog: Blog, names: Collection[str], but: Container[int] = ()
) -> Iterator[tuple[int, FrontMatter]]:
    """Yield `front_matters` of the posts that have one of these words there. No other is parsed."""
    lowered = [name.lower() for name in names]
    texts = ((post_id, text) for post_id, text in _texts(heads(blog)) if post_id not in but)
    return _parsed(blog, ((post_id, text) for post_id, text in texts if any(map(text.lower().__contains__, lowered))))


def posts_naming(blog: Blog, name: str) -> set[int]:
    """Return the ids of the posts that have this word in their front matter, which is not parsed."""
    word = name.lower()
    return {post_id for post_id, text in _texts(heads(blog).order_by(None)) if word in text.lower()}


def _texts(query: Heads) -> Iterator[tuple[int, str]]:
    for post_id, content, length in db.session.connection().execute(query).all():
        yield post_id, (content or b"").decode(errors="ignore")[:length]


def _parsed(blog: Blog, texts: Iterator[tuple[int, str]]) -> Iterator[tuple[int, FrontMatter]]:
    dialect = blog.site.dialect
    for post_id, text in texts:
        with suppress(FrontMatterError):
            yield post_id, FrontMatter.parse(text, dialect)
