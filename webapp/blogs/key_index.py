"""The index of front matter keys: which posts have each, with what type of value, and which keys stand out."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import Select, delete, func, select

from webapp.blogs.rows import is_storable
from webapp.content.front_matter import FrontMatter
from webapp.content.key_survey import ValueType, keys_of
from webapp.models import Blog, PostKey, db
from webapp.models.bulk import insert_rows

EMPTY = "empty"
MAX_PER_POST = 200
TYPE_LABELS: dict[str, str] = {
    ValueType.FLAG: "true or false",
    ValueType.STRUCTURE: "nested values",
    **{name: str(name) for name in (ValueType.NUMBER, ValueType.DATE, ValueType.IMAGE, ValueType.TEXT, ValueType.LIST)},
    EMPTY: EMPTY,
}


@dataclass(frozen=True)
class KeyCount:
    name: str
    types: Counter[str]  # How many posts and pages have each type of value.

    @property
    def posts(self) -> int:
        return self.types.total()

    @property
    def usual_type(self) -> ValueType | None:
        return next((ValueType(name) for name, _ in self.types.most_common() if name != EMPTY), None)

    @property
    def odd_types(self) -> list[str]:
        """The types that differ from the usual one. An image's address is text too, and any key may be empty."""
        texts = (ValueType.TEXT, ValueType.IMAGE)
        fitting = (EMPTY, *(texts if self.usual_type in texts else [self.usual_type]))
        return [name for name in self.types if name not in fitting]


def store(blog: Blog, post_ids: Collection[int], front_matters: Iterable[tuple[int, FrontMatter]]) -> None:
    """Replace the keys of these posts. One that cannot be read has no front matter here."""
    db.session.execute(delete(PostKey).where(PostKey.post_id.in_(post_ids)))
    rows = []
    for post_id, front_matter in front_matters:
        keys = {key.name: key for key in keys_of(front_matter) if key.name and is_storable(key.name + key.value)}
        rows += [
            {"post_id": post_id, "blog_id": blog.id, "name": name, "type": str(value_type or EMPTY), "value": value}
            for name, value_type, value in list(keys.values())[:MAX_PER_POST]
        ]
    insert_rows(PostKey, rows)


def key_counts(blog: Blog) -> dict[str, KeyCount]:
    """Return the keys of the posts and pages, the most used first."""
    return _count(blog.id) if blog.search_is_behind else _remembered(blog.id, blog.revision, blog.indexed_commit)


def common_values(blog: Blog, name: str, limit: int) -> list[tuple[str, int]]:
    own = select(PostKey.value, func.count()).where(PostKey.blog_id == blog.id, PostKey.name == name)
    most_used = own.where(PostKey.value != "").group_by(PostKey.value).order_by(func.count().desc(), PostKey.value)
    return [(value, count) for value, count in db.session.execute(most_used.limit(limit))]


def posts_with_key(blog: Blog, name: str, value_type: str = "", value: str = "") -> Select[int]:
    query = select(PostKey.post_id).where(PostKey.blog_id == blog.id, PostKey.name == name)
    if value_type:
        query = query.where(PostKey.type == value_type)
    return query.where(PostKey.value == value) if value else query


@lru_cache(maxsize=16)
def _remembered(blog_id: int, revision: str, commit: str | None) -> dict[str, KeyCount]:
    # A sync has its last revision before it says that this index is behind, and its commit only then.
    return _count(blog_id)


def _count(blog_id: int) -> dict[str, KeyCount]:
    counted = select(PostKey.name, PostKey.type, func.count()).where(PostKey.blog_id == blog_id)
    types: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, value_type, count in db.session.execute(counted.group_by(PostKey.name, PostKey.type)):
        types[name][value_type] = count
    return {name: KeyCount(name, types[name]) for name in sorted(types, key=lambda name: (-types[name].total(), name))}
