"""Find out whether anything still refers to a file. Where that is in doubt, the file counts as used."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from sqlalchemy import select

from webapp.blogs.commit_log import commits_of
from webapp.blogs.write import Change
from webapp.content.media.mentions import Finder, plain
from webapp.content.media.text import Text
from webapp.content.paths import is_content, name_of
from webapp.errors import PermanentError
from webapp.git.committing import TreeEntry
from webapp.models import Autosave, Blog, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.models.commit import CommitState

MAX_TEXT_BYTES = 20 * 2**20
TEXT_FILE = re.compile(
    r"\.(md\w*|markdown|html?|ya?ml|toml|json|s?css|[jt]sx?|mjs|astro|vue|svelte|njk|liquid|rst|adoc|py)\Z", re.I
)

IsText = Callable[[str], object]


def users_of(paths: Collection[str], change: Change, since: str) -> dict[str, str]:
    """Return, for each of `paths` that is in use once `change` is made, the path of a file that uses it.

    All posts count, and so does text that is not in the branch yet. Other files count if they changed after `since`.
    """
    users: dict[str, str] = {}
    if paths:
        deleted = {path for path, content in change.written.items() if content is None}
        names = {plain(name_of(path)) for path in paths}
        present = (change.files.paths | change.written.keys()) - deleted
        namesakes = {*paths, *(path for path in present if plain(name_of(path)) in names)}
        finder, wanted = Finder(change.blog.site, namesakes), set(paths)
        for user, text in _texts(change, since):
            for path in wanted.intersection(finder.may_mean(user, text)):
                users.setdefault(path, user)
    return users


def _texts(change: Change, since: str) -> Iterator[tuple[str, str]]:
    files, mirror = change.files, change.files.mirror
    changed = mirror.changes(since, files.commit) if mirror.descends(files.commit, since) else files.paths
    for each in chain(committed_texts(change, changed, TEXT_FILE.search), waiting_texts(change, TEXT_FILE.search)):
        yield each.path, each.text


def committed_texts(change: Change, others: Iterable[str], is_text: IsText) -> Iterator[Text]:
    """Yield every post, and the text files among `others`, as `change` leaves them."""
    files = change.files
    unread = set(filter(is_text, others))
    for path, content in _posts(change.blog):
        if not content:
            unread.add(path)  # The index keeps no text of a post that is too large or not UTF-8.
        elif path not in change.written:
            unread.discard(path)
            yield _text(path, content)

    blobs = {path: files.blobs[path] for path in unread.difference(change.written) if path in files.blobs}
    for path, written in change.written.items():
        if isinstance(written, bytes) and (is_text(path) or is_content(path)):
            yield _text(path, written)
        elif isinstance(written, TreeEntry) and is_text(path):
            blobs[path] = written.blob
    yield from read_texts(change, blobs)


def _posts(blog: Blog) -> Iterator[tuple[str, bytes]]:
    """Yield each post's path and content. No cursor stays open, since the reader may commit to report progress."""
    for ids in in_chunks(db.session.scalars(select(Post.id).where(Post.blog_id == blog.id)).all(), 500):
        rows = db.session.execute(select(Post.path, PostText.content).join(PostText).where(Post.id.in_(ids))).all()
        yield from ((path, content) for path, content in rows)


def waiting_texts(change: Change, is_text: IsText) -> Iterator[Text]:
    """Yield the text that is not in the branch yet. A closed pull request may be reopened."""
    for commit in commits_of(change.blog, CommitState.PROPOSED, CommitState.CLOSED):
        waiting = {path: file.after for path, file in commit.files.items() if file.after and is_text(path)}
        with suppress(PermanentError):  # Its branch has been deleted since the last sync.
            yield from read_texts(change, waiting, "a pull request")
    for autosave in db.session.scalars(select(Autosave).where(Autosave.blog_id == change.blog.id)).all():
        fields = autosave.fields
        yield Text(autosave.current_path, f"---\n{fields.front_matter}\n---\n{fields.body}", "an autosave")
    if checkout := change.files.mirror.checkout:
        for path in filter(is_text, change.uncommitted):
            with suppress(OSError), (checkout.folder / path).open("rb") as file:
                yield _text(path, file.read(MAX_TEXT_BYTES + 1), "the local checkout")


def read_texts(change: Change, blobs: dict[str, str], waits_in: str = "") -> Iterator[Text]:
    paths = defaultdict(list)
    for path, blob in blobs.items():
        paths[blob].append(path)
    for blob, content in change.files.mirror.blob_starts(paths.keys(), MAX_TEXT_BYTES + 1):
        yield from (_text(path, content, waits_in) for path in paths[blob])


def _text(path: str, content: bytes, waits_in: str = "") -> Text:
    text = content.replace(b"\0", b"").decode(errors="replace")  # Dropping NULs makes UTF-16 searchable.
    return Text(path, text, waits_in, len(content) <= MAX_TEXT_BYTES)
