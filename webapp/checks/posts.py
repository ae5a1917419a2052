"""What the checks know of a blog's posts."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks

TEXTS_AT_ONCE = 200


class CheckedPost(NamedTuple):
    """The columns of `Post` that the checks need. Whole rows would be slow to load for a large blog."""

    id: int
    path: str
    title: str
    titled: bool
    description: str
    draft: bool
    url: str | None
    url_path: str | None
    hero: str | None
    problem: str | None
    readable: bool
    is_page: bool
    day: date | None = None


def posts_of(blog: Blog) -> list[CheckedPost]:
    """Return every post and page, the newest first."""
    query = select(*(getattr(Post, name) for name in CheckedPost._fields)).where(Post.blog_id == blog.id)
    return [CheckedPost(*row) for row in db.session.execute(query.order_by(Post.sort_date.desc(), Post.path))]


def texts_of(posts: Sequence[CheckedPost]) -> Iterator[tuple[CheckedPost, str, int]]:
    """Yield each post with its text, and with where its body starts in that."""
    for chunk in in_chunks(posts, TEXTS_AT_ONCE):
        query = select(PostText.post_id, PostText.content, PostText.body_start)
        rows = db.session.execute(query.where(PostText.post_id.in_([post.id for post in chunk])))
        by_id = {row.post_id: row for row in rows}
        for post in chunk:
            if post.id in by_id:
                yield post, by_id[post.id].content.decode(), by_id[post.id].body_start
