"""Finding posts: filters, search and order."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, func, select

from webapp.models import Blog, Post, PostTerm, Publication, db, now, search
from webapp.models.publication import Stage

Query = TypeVar("Query", bound=Select[*tuple[object, ...]])


class Order(NamedTuple):
    label: str
    columns: tuple[SQLColumnExpression[object], ...]


ORDERS = {
    "newest": Order("Newest first", (Post.sort_date.desc(), Post.id.desc())),
    "oldest": Order("Oldest first", (Post.sort_date, Post.id)),
    "title": Order("By title", (Post.sort_title, Post.id)),
    "path": Order("By path", (Post.path,)),
}

# By the name in the query string: a label, and either a condition or a function that returns the ids which fit.
Filters = dict[str, tuple[str, ColumnElement[bool] | Callable[[], Container[int]]]]


def is_published() -> ColumnElement[bool]:
    return ~Post.draft & (Post.published_at.is_(None) | (Post.published_at <= now()))


def filters() -> Filters:
    scheduled = select(Publication.post_id).where(Publication.stage == Stage.SCHEDULED)
    return {
        "published": ("Published", is_published()),
        "drafts": ("Drafts", Post.draft.is_(True)),
        "scheduled": ("Scheduled", Post.id.in_(scheduled)),
        "future": ("Dated in the future", Post.published_at > now()),
        "problems": ("With a problem", Post.problem.is_not(None)),
        "untagged": ("No tags", ~Post.has_tags),
        "no-hero": ("No hero", ~Post.has_hero),
    }


def page_filters() -> Filters:
    """Return the filters that suit pages, which need no date, tag or hero."""
    return {name: each for name, each in filters().items() if name in ("published", "drafts", "problems")}


@dataclass(frozen=True)
class Listing:
    """The posts of a blog, or its pages, that fit a search and some filters, in an order."""

    blog: Blog
    words: str = ""
    terms: Sequence[tuple[str, str]] = ()  # (taxonomy, name); a post must have them all.
    locale: str = ""
    condition: ColumnElement[bool] | None = None
    order: str = ""
    of_pages: bool = False
    among: Container[int] | None = None  # Only the posts with these ids.

    @property
    def is_filtered(self) -> bool:
        return bool(self.terms or self.locale or self.has_condition)

    @property
    def has_condition(self) -> bool:
        return self.condition is not None or self.among is not None

    @property
    def order_name(self) -> str:
        """The order that was asked for, or else the usual one. Few pages have a date to go by."""
        return self.order if self.order in ORDERS else "path" if self.of_pages else "newest"

    def count(self) -> int:
        if self.words.strip() or self.among is not None:
            return len(self._found)
        return db.session.execute(self.narrow(select(func.count(Post.id))).order_by(None)).scalar_one()

    def ids(self, offset: int = 0, limit: int | None = None) -> list[int]:
        if self.words.strip() or self.among is not None:
            return self._found[offset:][:limit]
        return list(db.session.scalars(self.narrow(select(Post.id)).offset(offset).limit(limit)))

    def posts(self, offset: int, limit: int) -> list[Post]:
        # Skipping and sorting ids alone stays within an index.
        ids = self.ids(offset, limit)
        found = {post.id: post for post in db.session.scalars(select(Post).where(Post.id.in_(ids)))}
        return [found[post_id] for post_id in ids if post_id in found]

    def narrow(self, query: Query) -> Query:
        """Return the query with the filters and the order, but without the search or `among`."""
        query = query.where(Post.blog_id == self.blog.id, Post.is_page == self.of_pages)
        for taxonomy, name in self.terms:
            query = query.where(Post.id.in_(posts_with(self.blog, taxonomy, [name])))
        if self.locale:
            query = query.where(Post.locale == self.locale)
        if self.condition is not None:
            query = query.where(self.condition)
        return query.order_by(*ORDERS[self.order_name].columns)

    @cached_property
    def _found(self) -> list[int]:
        """Every id that fits, in order. A search's matches in a title or tag come first."""
        if self.terms or self.locale or self.condition is not None:
            in_order = db.session.connection().scalars(self.narrow(select(Post.id))).all()
        else:
            in_order = _all_in_order(self.blog.id, self.blog.revision, self.order_name, self.of_pages)
        if self.among is not None:
            in_order = list(filter(self.among.__contains__, in_order))
        if not self.words.strip():
            return list(in_order)
        ids: list[int] = []
        for matches in search.find(self.words):
            if matches:
                ids += [post_id for post_id in in_order if post_id in matches]
        return ids


@lru_cache(maxsize=64)
def _all_in_order(blog_id: int, revision: str, order: str, of_pages: bool) -> Sequence[int]:
    listing = Listing(Blog.get(blog_id), order=order, of_pages=of_pages)
    return db.session.connection().scalars(listing.narrow(select(Post.id))).all()


def with_title(blogs: Sequence[Blog], words: str, limit: int) -> list[Post]:
    """Return the newest posts and pages of these blogs that have the words in their title or tags.

    One with just that title comes first, as no further word could single it out.
    """
    if not words:
        return newest_of((Listing(blog).ids(0, limit) for blog in blogs), limit)
    matches = search.in_headings(words)
    lists = (_all_in_order(blog.id, blog.revision, "newest", of_pages) for blog in blogs for of_pages in (False, True))
    newest = newest_of((islice(filter(matches.__contains__, ids), limit) for ids in lists), limit)
    exact = select(Post).where(Post.blog_id.in_(blog.id for blog in blogs), Post.sort_title == words.casefold())
    return list(dict.fromkeys([*db.session.scalars(exact.limit(limit)), *newest]))[:limit]


def newest_of(id_lists: Iterable[Iterable[int]], limit: int) -> list[Post]:
    query = select(Post).where(Post.id.in_(list(chain.from_iterable(id_lists))))
    return list(db.session.scalars(query.order_by(*ORDERS["newest"].columns).limit(limit)))


def posts_with(blog: Blog, taxonomy: str, names: Sequence[str]) -> Select[int]:
    return select(PostTerm.post_id).where(
        PostTerm.blog_id == blog.id, PostTerm.taxonomy == taxonomy, PostTerm.name.in_(names)
    )
