"""Find the posts whose files hold some words, so that only those need be searched for links and aliases."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, Text, cast, false, func, or_, select, true

from webapp.content.urls.links import url_words
from webapp.models import Blog, Post, PostText, db, search
from webapp.models.bulk import in_chunks
from webapp.models.post import HAS_ALIASES, HAS_PROBLEM

FEW_NEEDLES = 12  # For more, the database is no quicker than reading every post.
_PLAIN = re.compile(r"[ -\[\]-~]+")  # What both databases compare without regard to case, and need no escape for.
# A search stops wherever it meets its first character, so it is three times as quick from a hyphen or a digit.
_FROM_A_SIGN = re.compile(r"[^a-z].{4,}")


class Mention(NamedTuple):
    path: str
    content: bytes  # Only the start of a post that cannot be read.
    is_whole: bool


def mentions(blog: Blog, needles: Collection[str], *, quickly: bool = False) -> Iterator[Mention]:
    """Yield each post and page whose text, in lower case, has one of `needles`.

    `quickly` is for a page. It asks the search index, which knows only whole words and so can miss an odd spelling.
    """
    if not needles:
        return
    wanted = re.compile("|".join(map(re.escape, needles)))
    texts = select(Post.path, PostText.content, PostText.opening).join(PostText).where(Post.blog_id == blog.id)
    texts = texts.where(or_(~Post.readable, _may_hold(needles)))
    is_quick = quickly and not blog.search_is_behind and all(map(search.has_words, needles))
    is_quick = is_quick and len(needles) <= FEW_NEEDLES
    queries = [texts.where(Post.id.in_(ids)) for ids in in_chunks(_candidates(blog, needles))] if is_quick else [texts]
    for query in queries:
        for path, content, opening in db.session.execute(query.execution_options(yield_per=500)):
            # Dropping NULs makes UTF-16 searchable.
            if wanted.search((content or opening.replace(b"\0", b"")).decode(errors="replace").lower()):
                yield Mention(path, content or opening, bool(content))


def may_alias(blog: Blog, names: Collection[str]) -> set[str]:
    """Return the paths of the posts that may have an alias with one of these names in it."""
    wanted = {url_words([name]).replace("  ", " ") for name in names}
    aliased = select(Post.path, Post.alias_words).where(Post.blog_id == blog.id, HAS_ALIASES)
    if len(wanted) <= FEW_NEEDLES:
        aliased = aliased.where(or_(false(), *map(Post.alias_words.contains, wanted)))
    return {path for path, words in db.session.execute(aliased) if any(name in words for name in wanted)}


def _candidates(blog: Blog, needles: Collection[str]) -> set[int]:
    """Return the ids of the posts in which the search index finds a needle, and of those that cannot be read."""
    unreadable = select(Post.id).where(Post.blog_id == blog.id, HAS_PROBLEM, ~Post.readable)
    after_a_space = [f"%20{needle}" for needle in needles]
    return search.with_any([*needles, *after_a_space]).union(db.session.scalars(unreadable))


def _may_hold(needles: Collection[str]) -> ColumnElement[bool]:
    if len(needles) > FEW_NEEDLES:
        return true()
    plain = (max(_PLAIN.findall(needle), key=len, default="") for needle in needles)
    parts = {found[0] if (found := _FROM_A_SIGN.search(part)) else part for part in plain}
    parts = {part for part in parts if not any(other != part and other in part for other in parts)}
    if db.engine.name == "sqlite":
        return or_(*(cast(PostText.content, Text).contains(part, autoescape=True) for part in parts))
    return or_(
        *(func.encode(PostText.content, "escape", type_=Text).icontains(part, autoescape=True) for part in parts)
    )
