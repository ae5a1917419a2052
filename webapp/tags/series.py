"""The posts of a series, in the order in which they are meant to be read."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import select

from webapp.blogs import keys
from webapp.blogs.listing import posts_with
from webapp.content.key_names import leaves
from webapp.content.key_survey import ValueType, type_of
from webapp.models import Blog, Post, db

MAX_PARTS = 500
# The keys by which themes number the parts, in lower case and without separators. The first that a post has counts.
_NUMBERING = ("seriesorder", "seriesweight", "seriesindex", "seriespart", "seriesnumber", "part", "order", "weight")


class Part(NamedTuple):
    post: Post
    number: str  # As its front matter has it, if it does.


def parts_of(blog: Blog, name: str) -> list[Part]:
    """Return the numbered parts first, then the others from the oldest. Each language stays together."""
    members = select(Post).where(Post.id.in_(posts_with(blog, "series", [name])))
    posts = db.session.scalars(members.order_by(Post.sort_date == "", Post.sort_date, Post.path).limit(MAX_PARTS)).all()
    heads = keys.heads(blog).where(Post.id.in_(post.id for post in posts)).order_by(None)
    numbers = {post_id: _number_in(front_matter.data) for post_id, front_matter in keys.front_matters(blog, heads)}
    parts = [Part(post, numbers.get(post.id, "")) for post in posts]
    return sorted(parts, key=lambda part: (part.post.locale, float(part.number or math.inf)))


def _number_in(written: Mapping[str, object]) -> str:
    numbers = {
        key[-1].lower().replace("_", "").replace("-", ""): str(value)
        for key, value in leaves(written)
        if type_of(value) is ValueType.NUMBER and "menu" not in key
    }
    return next((numbers[name] for name in _NUMBERING if name in numbers), "")
