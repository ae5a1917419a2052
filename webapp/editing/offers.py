"""What the editor offers to insert: links to the blog's posts, and the blocks that they use.

It is learnt when it is first asked for, and remembered until a post changes.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sqlalchemy import select

from webapp.content.habits.blocks import Block, blocks_in
from webapp.content.habits.links import Linker, Target, with_title
from webapp.content.portable import Origin
from webapp.content.words import fold
from webapp.editing.edit import Edit
from webapp.editing.neighbours import recent_posts
from webapp.models import Blog, Post, db, now, search

EXAMPLES = 1000
MAX_LINKS = 12


class OfferedLink(NamedTuple):
    target: Target
    around: tuple[str, str]  # What goes before and after a text of the author's own.
    link: str  # With the post's title as its text.


def origin_of(edit: Edit) -> Origin:
    reading = edit.site.read(edit.path, edit.front_matter.text.encode(errors="replace"))
    return Origin.of(edit.site, edit.path, (edit.post.url if edit.post else None) or "", reading)


def links(edit: Edit, words: str) -> list[OfferedLink]:
    """Return links to the posts that match: by title first, then by path, then by text.

    Drafts and posts dated in the future are left out, as a link to one can stop a site's build.
    """
    linker, candidates = _linkable(edit.blog.id, edit.blog.revision)
    origin, present, wanted = origin_of(edit), now(), fold(words).split()
    titled, placed = candidates, candidates
    for word in wanted:
        titled = [each for each in titled if word in each.title]
        placed = [each for each in placed if word in each.title or word in each.path]
    # Those in the post's own language come first. The sort keeps the newest first among equals.
    ranked = chain(
        sorted(titled, key=lambda each: each.locale != origin.locale), placed, _mentioning(candidates, words)
    )
    found: dict[Target, tuple[str, str]] = {}
    for each in ranked:
        is_wanted = each.target.path != edit.path and not (each.published_at and each.published_at > present)
        if is_wanted and (around := linker.link(origin, each.target)):
            found[each.target] = around
        if len(found) == MAX_LINKS:
            break
    return [
        OfferedLink(target, around, with_title(around, target.title, origin.markup)) for target, around in found.items()
    ]


def blocks(edit: Edit) -> list[Block]:
    origin = origin_of(edit)
    return [block for block in _blocks(edit.blog.id, edit.blog.revision) if block.works_in(origin)]


class _Candidate(NamedTuple):
    target: Target
    title: str  # This and the path are folded.
    path: str
    locale: str
    published_at: datetime | None


def _mentioning(candidates: list[_Candidate], words: str) -> Iterator[_Candidate]:
    for matches in search.find(words) if words.strip() else ():
        yield from (each for each in candidates if each.target.id in matches)


@lru_cache(maxsize=4)
def _linkable(blog_id: int, revision: str) -> tuple[Linker, list[_Candidate]]:
    blog = Blog.get(blog_id)
    query = select(Post.locale, Post.published_at, *(getattr(Post, name) for name in Target._fields))
    query = query.where(Post.blog_id == blog_id, Post.readable, ~Post.draft).order_by(Post.sort_date.desc(), Post.path)
    candidates = [
        _Candidate(Target(*row[2:]), fold(row.title), fold(row.path), row.locale, row.published_at)
        for row in db.session.execute(query)
    ]
    return Linker(blog.site, [each.target for each in candidates], recent_posts(blog, EXAMPLES).items()), candidates


@lru_cache(maxsize=8)
def _blocks(blog_id: int, revision: str) -> list[Block]:
    blog = Blog.get(blog_id)
    return blocks_in(blog.site, recent_posts(blog, EXAMPLES).items())
