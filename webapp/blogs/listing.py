"""Finding posts: filters, search and order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, false, func, select

from webapp.models import Blog, Post, PostTerm, db, now, search

ORDERS: dict[str, tuple[str, Any]] = {
    "newest": ("Newest first", Post.sort_date.desc()),
    "oldest": ("Oldest first", Post.sort_date.asc()),
    "title": ("By title", Post.sort_title.asc()),
    "path": ("By path", Post.path.asc()),
}

Filters = dict[str, tuple[str, ColumnElement[bool]]]  # By the name in the query string: a label and a condition.


def filters() -> Filters:
    return {
        "published": ("Published", ~Post.draft & (Post.published_at.is_(None) | (Post.published_at <= now()))),
        "drafts": ("Drafts", Post.draft.is_(True)),
        "future": ("Dated in the future", Post.published_at > now()),
        "problems": ("With a problem", Post.problem.is_not(None)),
        "untagged": ("No tags", ~select(1).where(PostTerm.post_id == Post.id, PostTerm.taxonomy == "tags").exists()),
        "no-hero": ("No hero", Post.hero.is_(None)),
    }


@dataclass(frozen=True)
class Listing:
    blog: Blog
    words: str = ""
    terms: Sequence[tuple[str, str]] = ()  # (taxonomy, name); a post must have them all.
    locale: str = ""
    condition: ColumnElement[bool] | None = None
    order: str = "newest"

    def count(self) -> int:
        return int(db.session.execute(self.narrow(select(func.count(Post.id)))).scalar_one())

    def ids(self, offset: int = 0, limit: int | None = None) -> list[int]:
        return list(db.session.scalars(self.ordered(select(Post.id)).offset(offset).limit(limit)))

    def posts(self, offset: int, limit: int) -> list[Post]:
        # Skipping and sorting ids alone stays within an index.
        ids = self.ids(offset, limit)
        found = {post.id: post for post in db.session.scalars(select(Post).where(Post.id.in_(ids)))}
        return [found[post_id] for post_id in ids if post_id in found]

    def ordered(self, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        if wanted := search.phrases(self.words):
            query = query.order_by(Post.id.not_in(search.matching(wanted, heading_only=True)))
        return self.narrow(query).order_by(ORDERS.get(self.order, ORDERS["newest"])[1], Post.id)

    def narrow(self, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        query = query.where(Post.blog_id == self.blog.id)
        if self.words.strip():
            wanted = search.phrases(self.words)
            query = query.where(Post.id.in_(search.matching(wanted)) if wanted else false())
        for taxonomy, name in self.terms:
            query = query.where(Post.id.in_(posts_with(self.blog, taxonomy, [name])))
        if self.locale:
            query = query.where(Post.locale == self.locale)
        return query if self.condition is None else query.where(self.condition)


def posts_with(blog: Blog, taxonomy: str, names: Sequence[str]) -> Select[int]:
    return select(PostTerm.post_id).where(
        PostTerm.blog_id == blog.id, PostTerm.taxonomy == taxonomy, PostTerm.name.in_(names)
    )
