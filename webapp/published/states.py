"""Which posts are live, for lists and summaries. `Post.live` says it of one."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from webapp.blogs.listing import Filters
from webapp.models import Blog, Post, db
from webapp.wording import counted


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


def filters() -> Filters:
    return {
        "live": ("Live", Post.live.is_(True)),
        "not-live": ("Not live", Post.live.is_(False)),
        "not-looked-at": ("Not looked at", Post.live.is_(None)),
        "live-drafts": ("Drafts that are live", _is_live_draft()),
    }


def tally(blog: Blog, *, of_pages: bool = False) -> Tally:
    own = (Post.blog_id == blog.id) & (Post.is_page == of_pages)
    states = select(Post.live.label("live"), Post.draft).where(own).subquery()
    grouped = select(states.c.live, states.c.draft, func.count()).group_by(states.c.live, states.c.draft)
    counts = {(live, draft): count for live, draft, count in db.session.execute(grouped)}
    by_state = [counts.get((live, False), 0) + counts.get((live, True), 0) for live in (True, False, None)]
    return Tally(by_state[0], by_state[1], by_state[2], live_drafts=counts.get((True, True), 0))


def live_drafts(blog: Blog) -> list[Post]:
    return list(db.session.scalars(select(Post).where(Post.blog_id == blog.id, _is_live_draft()).order_by(Post.path)))


def _is_live_draft() -> ColumnElement[bool]:
    return Post.draft & Post.live.is_(True)
