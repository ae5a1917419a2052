"""Telling a moved post from a new one, so that it keeps its drafts and its copies elsewhere."""

from collections.abc import Iterator
from datetime import date
from posixpath import basename, splitext

from sqlalchemy import select

from webapp.content.site import Reading
from webapp.models import Post, db
from webapp.models.bulk import in_chunks


class Departures:
    """Posts whose files are gone from where they were. A new file that shares a mark with one is that post."""

    def __init__(self, post_ids: list[int]) -> None:
        self._left = set(post_ids)
        self._by_mark: dict[tuple[object, ...], int] = {}
        columns = select(Post.id, Post.path, Post.sha, Post.url_path, Post.title, Post.day, Post.locale)
        for chunk in in_chunks(post_ids):
            for post in db.session.execute(columns.where(Post.id.in_(chunk))):
                marks = _marks(post.path, post.sha, post.url_path, post.title, post.day, post.locale)
                self._by_mark.update(dict.fromkeys(marks, post.id))

    def claim(self, path: str, blob: str, post: Reading) -> int | None:
        if self._left:
            for mark in _marks(path, blob, post.url_path, post.title, post.date and post.date.date(), post.locale):
                if (post_id := self._by_mark.get(mark)) and post_id in self._left:
                    self._left.remove(post_id)
                    return post_id
        return None

    def unclaimed(self) -> list[int]:
        return sorted(self._left)


def _marks(
    path: str, blob: str, url_path: str | None, title: str, day: date | None, locale: str
) -> Iterator[tuple[object, ...]]:
    yield "blob", blob
    if url_path:
        yield "url", url_path
    yield "title", title, day, locale
    name = splitext(basename(path))[0]
    if not name.startswith("index"):
        yield "name", name, day, locale
