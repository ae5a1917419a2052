"""Find the posts whose files hold some words anywhere, so that only those need be searched for links."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, cast, func, or_, select, true

from webapp.models import Blog, Post, PostText, db

FEW_NEEDLES = 12  # For more, the database is no quicker than reading every post.
_PLAIN = re.compile(r"[ -\[\]-~]+")  # What both databases compare without regard to case, and need no escape for.


class Mention(NamedTuple):
    path: str
    content: bytes  # Only the start of a post that cannot be read.
    is_whole: bool


def mentions(blog: Blog, needles: Collection[str]) -> Iterator[Mention]:
    """Yield each post and page whose text, in lower case, has one of `needles`."""
    if not needles:
        return
    wanted = re.compile("|".join(map(re.escape, needles)))
    texts = select(Post.path, PostText.content, PostText.opening).join(PostText).where(Post.blog_id == blog.id)
    narrowed = texts.where(or_(~Post.readable, _may_hold(needles))).execution_options(yield_per=500)
    for path, content, opening in db.session.execute(narrowed):
        # Dropping NULs makes UTF-16 searchable.
        if wanted.search((content or opening.replace(b"\0", b"")).decode(errors="replace").lower()):
            yield Mention(path, content or opening, bool(content))


def _may_hold(needles: Collection[str]) -> ColumnElement[bool]:
    if len(needles) > FEW_NEEDLES:
        return true()
    parts = {max(_PLAIN.findall(needle), key=len, default="") for needle in needles}
    parts = {part for part in parts if not any(other != part and other in part for other in parts)}
    if "" in parts:
        return true()
    if db.engine.dialect.name == "sqlite":
        return or_(*(cast(PostText.content, Text).contains(part, autoescape=True) for part in parts))
    text = func.encode(PostText.content, "escape", type_=Text)
    return or_(*(text.icontains(part, autoescape=True) for part in parts))
