"""Which posts are live, for lists and summaries. `Post.live` says it of one."""

from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import func, select

from webapp.blogs.listing import Filters
from webapp.models import Blog, LivePage, Post, db
from webapp.wording import counted


class States(NamedTuple):
    """The ids of a blog's posts, or of its pages."""

    live: set[int]
    not_live: set[int]
    not_looked_at: set[int]
    live_drafts: set[int]


class Tally(NamedTuple):
    live: int
    not_live: int
    not_looked_at: int
    live_drafts: int

    def __str__(self) -> str:
        parts = [f"{counted(self.live, 'post')} live"]
        parts += [f"{self.not_live:,} not live"] if self.not_live else []
        parts += [f"{self.not_looked_at:,} not looked at"] if self.not_looked_at else []
        return ", ".join(parts) + "."


def filters(blog: Blog, *, of_pages: bool = False) -> Filters:
    return {
        "live": ("Live", lambda: _states(blog, of_pages).live),
        "not-live": ("Not live", lambda: _states(blog, of_pages).not_live),
        "not-looked-at": ("Not looked at", lambda: _states(blog, of_pages).not_looked_at),
        "live-drafts": ("Drafts that are live", lambda: _states(blog, of_pages).live_drafts),
    }


def tally(blog: Blog, *, of_pages: bool = False) -> Tally:
    return Tally(*map(len, _states(blog, of_pages)))


def live_drafts(blog: Blog) -> list[Post]:
    query = select(Post).where(Post.blog_id == blog.id, Post.draft, Post.live.is_(True))
    return list(db.session.scalars(query.order_by(Post.path)))


def _states(blog: Blog, of_pages: bool) -> States:
    """Return the states, which take every post's row to work out, and so are kept until a post or a look changes."""
    looks = select(func.count(), func.count().filter(LivePage.is_live), func.max(LivePage.looked_at))
    summary = db.session.execute(looks.where(LivePage.blog_id == blog.id)).one()
    return _remembered(blog.id, f"{blog.revision} {summary}", of_pages)


@lru_cache(maxsize=8)
def _remembered(blog_id: int, version: str, of_pages: bool) -> States:
    states = States(set(), set(), set(), set())
    by_state = {True: states.live, False: states.not_live, None: states.not_looked_at}
    posts = select(Post.id, Post.live, Post.draft).where(Post.blog_id == blog_id, Post.is_page == of_pages)
    for post_id, is_live, is_draft in db.session.connection().execute(posts).all():
        by_state[is_live].add(post_id)
        if is_live and is_draft:
            states.live_drafts.add(post_id)
    return states
