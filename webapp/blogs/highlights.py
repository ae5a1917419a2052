"""The few posts of every blog that Home shows."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import select

from webapp.blogs.counts import post_counts
from webapp.blogs.listing import Listing, is_published, newest_of
from webapp.models import Blog, Post, db, now


def drafts(blogs: Iterable[Blog], limit: int) -> list[Post]:
    """Return the newest drafts."""
    with_drafts = (blog for blog in blogs if post_counts(blog).drafts)
    return newest_of((Listing(blog, condition=Post.draft.is_(True)).ids(0, limit) for blog in with_drafts), limit)


def published(blogs: Iterable[Blog], limit: int) -> list[Post]:
    """Return the newest posts that readers are meant to see."""
    return newest_of((Listing(blog, condition=is_published()).ids(0, limit) for blog in blogs), limit)


def post_dated(blogs: Iterable[Blog], limit: int) -> list[Post]:
    """Return the posts whose date has yet to come, the soonest first."""
    is_recent = Post.sort_date >= f"{now() - timedelta(days=2):%Y-%m-%d}"  # Keeps the search to the end of an index.
    ahead = select(Post).where(Post.blog_id.in_(blog.id for blog in blogs), is_recent, Post.published_at > now())
    return list(db.session.scalars(ahead.where(~Post.draft, ~Post.is_page).order_by(Post.published_at).limit(limit)))
