"""Find the posts whose files hold some words, so that only those need be searched for links and aliases."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, LargeBinary, Text, cast, func, or_, select, true

from webapp.content.urls.links import ALIAS_KEYS
from webapp.models import Blog, Post, PostText, db

FEW_NEEDLES = 12  # For more, the database is no quicker than reading every post.
MAX_CHARACTER_BYTES = 4
_PLAIN = re.compile(r"[ -\[\]-~]+")  # What both databases compare without regard to case, and need no escape for.
# A search stops wherever it meets its first character, so it is three times as quick from a hyphen or a digit.
_FROM_A_SIGN = re.compile(r"[^a-z].{4,}")
_ALIAS_KEY = re.compile("|".join(ALIAS_KEYS).encode(), re.IGNORECASE)


class Mention(NamedTuple):
    path: str
    content: bytes  # Only the start of a post that cannot be read.
    is_whole: bool


def mentions(blog: Blog, needles: Collection[str], *, in_front_matter: bool = False) -> Iterator[Mention]:
    """Yield each post and page whose text, in lower case, has one of `needles`."""
    if not needles:
        return
    wanted = re.compile("|".join(map(re.escape, needles)))
    end = PostText.body_start * MAX_CHARACTER_BYTES
    searched = (
        func.substr(PostText.content, 1, end, type_=LargeBinary) if in_front_matter else PostText.content.expression
    )
    texts = select(Post.path, PostText.content, PostText.opening).join(PostText).where(Post.blog_id == blog.id)
    narrowed = texts.where(or_(~Post.readable, _may_hold(searched, needles))).execution_options(yield_per=500)
    for path, content, opening in db.session.execute(narrowed):
        # Dropping NULs makes UTF-16 searchable.
        if wanted.search((content or opening.replace(b"\0", b"")).decode(errors="replace").lower()):
            yield Mention(path, content or opening, bool(content))


def may_alias(blog: Blog, names: Collection[str]) -> set[str]:
    """Return the paths of the posts that may have an alias with one of these names in it."""
    found = mentions(blog, names, in_front_matter=True)
    return {each.path for each in found if each.is_whole and _ALIAS_KEY.search(each.content)}


def _may_hold(content: ColumnElement[bytes], needles: Collection[str]) -> ColumnElement[bool]:
    if len(needles) > FEW_NEEDLES:
        return true()
    plain = (max(_PLAIN.findall(needle), key=len, default="") for needle in needles)
    parts = {found[0] if (found := _FROM_A_SIGN.search(part)) else part for part in plain}
    parts = {part for part in parts if not any(other != part and other in part for other in parts)}
    if db.engine.name == "sqlite":
        return or_(*(cast(content, Text).contains(part, autoescape=True) for part in parts))
    return or_(*(func.encode(content, "escape", type_=Text).icontains(part, autoescape=True) for part in parts))
