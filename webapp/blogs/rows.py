"""Writing posts' rows in bulk, in a form that either database can store. No post's content may fail a whole sync."""

import re
from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import delete, or_, select, update

from webapp.content.site import Reading, Role
from webapp.content.urls.links import aliases_in, url_words
from webapp.models import Blog, Post, PostTerm, PostText, db, now
from webapp.models.bulk import in_chunks, insert_rows, update_rows

MAX_NAME = 600  # Longer ones would not fit in an index of PostgreSQL's.
OPENING_BYTES = 256 * 1024
UNSTORABLE = re.compile("[\\0\ud800-\udfff]")  # Escapes in front matter can spell these.
TEXTS = ("title", "description", "locale", "family", "url", "url_path", "canonical", "hero", "problem")
_texts_of = attrgetter(*TEXTS)

Row = dict[str, object]


class ParsedFile(NamedTuple):
    path: str
    blob: str
    reading: Reading
    content: bytes


def storable(post: Reading) -> Reading:
    """Return the reading without what a database would refuse, and with that as its problem."""
    names = "".join(post.tags + post.categories)
    texts = "".join([names, *filter(None, _texts_of(post))])
    if not texts.isprintable() and UNSTORABLE.search(texts):  # The first test is much the quicker.
        post.problem = "The front matter holds a null or an invalid character."
        for field in TEXTS:
            if text := getattr(post, field):
                setattr(post, field, UNSTORABLE.sub("\ufffd", text))
        post.tags = [name for name in post.tags if not UNSTORABLE.search(name)]
        post.categories = [name for name in post.categories if not UNSTORABLE.search(name)]
    if len(names) > MAX_NAME and any(len(name) > MAX_NAME for name in post.tags + post.categories):
        post.problem = f"A tag or category is longer than the limit of {MAX_NAME} characters, and is left out."
        post.tags = [name for name in post.tags if len(name) <= MAX_NAME]
        post.categories = [name for name in post.categories if len(name) <= MAX_NAME]
    return post


def is_storable(name: str) -> bool:
    return len(name) <= MAX_NAME and not UNSTORABLE.search(name)


def insert(blog: Blog, files: Mapping[int, ParsedFile]) -> None:
    insert_rows(Post, [_post_row(post_id, blog.id, file) for post_id, file in files.items()])
    _insert_texts_and_terms(blog, files)


def replace(blog: Blog, files: Mapping[int, ParsedFile]) -> None:
    if not files:
        return
    note_public(files)
    for table in (PostText, PostTerm):
        db.session.execute(delete(table).where(table.post_id.in_(files)))
    update_rows(Post, [_post_row(post_id, blog.id, file) for post_id, file in files.items()])
    _insert_texts_and_terms(blog, files)


def unsaved(blog: Blog, post_id: int, file: ParsedFile) -> Post:
    """Return the row that a file would have, for reading what is not committed yet. It is never saved."""
    return Post(**_post_row(post_id, blog.id, file), blog=blog, source=PostText(**_text_row(post_id, file)))


def move(paths: Mapping[str, int]) -> None:
    """Give posts their new paths. They lose their blobs, so a sync that is cut short reads them again."""
    # Paths are unique, and posts may be swapping them. No real path starts with a slash.
    update_rows(Post, [{"id": post_id, "path": f"/{post_id}"} for post_id in paths.values()])
    update_rows(Post, [{"id": post_id, "path": path, "sha": ""} for path, post_id in paths.items()])


def pages_among(post_ids: Collection[int]) -> set[int]:
    pages = select(Post.id).where(Post.is_page)
    return {page for ids in in_chunks(post_ids) for page in db.session.scalars(pages.where(Post.id.in_(ids)))}


def note_public(post_ids: Collection[int]) -> None:
    """Remember which of these posts readers can see, before their rows change."""
    is_due = or_(Post.published_at.is_(None), Post.published_at <= now())
    public = update(Post).where(~Post.was_public, Post.readable, ~Post.draft, is_due).values(was_public=True)
    for ids in in_chunks(post_ids):
        db.session.connection().execute(public.where(Post.id.in_(ids)))


def _insert_texts_and_terms(blog: Blog, files: Mapping[int, ParsedFile]) -> None:
    blog_id = blog.id
    insert_rows(PostText, [_text_row(post_id, file) for post_id, file in files.items()])
    insert_rows(PostTerm, [row for post_id, file in files.items() for row in _term_rows(post_id, blog_id, file)])


def _text_row(post_id: int, file: ParsedFile) -> Row:
    return {
        "post_id": post_id,
        "body_start": file.reading.body_start,
        "content": file.content if file.reading.text else b"",
        "opening": b"" if file.reading.readable else file.content[:OPENING_BYTES],
    }


def _term_rows(post_id: int, blog_id: int, file: ParsedFile) -> Iterator[Row]:
    for taxonomy, names in (("tags", file.reading.tags), ("categories", file.reading.categories)):
        for name in names:
            yield {"post_id": post_id, "taxonomy": taxonomy, "name": name, "blog_id": blog_id}


def _post_row(post_id: int, blog_id: int, file: ParsedFile) -> Row:
    post = file.reading
    return {
        "id": post_id,
        "blog_id": blog_id,
        "path": file.path,
        "sha": file.blob,
        "is_page": post.verdict.role is Role.PAGE,
        "title": post.title,
        "titled": post.titled,
        "description": post.description,
        "day": post.date and post.date.date(),
        "published_at": post.date,
        "live_from": post.live_from,
        "tags": post.tags,
        "categories": post.categories,
        "draft": post.draft,
        "locale": post.locale[:40],
        "family": post.family[-MAX_NAME:],
        "url": post.url,
        "url_path": post.url_path,
        "url_source": post.url_source,
        "alias_words": url_words(aliases_in(post.facts.front_matter)) if post.facts else "",
        "canonical": post.canonical,
        "hero": post.hero,
        "problem": post.problem,
        "readable": post.readable,
        "sort_date": post.date.isoformat()[:19] if post.date else "",
        "sort_title": post.title[:100].casefold(),
        "has_tags": bool(post.tags),
        "has_hero": bool(post.hero),
    }
