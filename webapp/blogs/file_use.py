"""Find out whether anything still refers to a file. Where that is in doubt, the file counts as used."""

import html
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from urllib.parse import unquote

from sqlalchemy import select

from webapp.blogs.commit_log import commits_of
from webapp.blogs.write import Change
from webapp.content.media.text import Text
from webapp.content.paths import folder_of, is_content, name_of
from webapp.errors import PermanentError
from webapp.git.committing import TreeEntry
from webapp.models import Autosave, Blog, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.models.commit import CommitState

MAX_TEXT_BYTES = 20 * 2**20
LONGEST_REFERENCE = 1000
TEXT_FILE = re.compile(
    r"\.(md\w*|markdown|html?|ya?ml|toml|json|s?css|[jt]sx?|mjs|astro|vue|svelte|njk|liquid|rst|adoc|py)\Z", re.I
)
_FOLDERS = re.compile(r"""[^\s"'`()<>\[\]{}=,|]*""")
# Some themes take an image's name without its extension, or with a wildcard.
_BARE_NAME = re.compile(r"""(?:image|img|cover|hero|thumbnail|banner|src)["']? ?[:=] ?["']?([^\s"'*]+?)[.*]*["'\s]""")

IsText = Callable[[str], object]


def users_of(paths: Collection[str], change: Change, since: str) -> dict[str, str]:
    """Return, for each of `paths` that is in use once `change` is made, the path of a file that uses it.

    All posts count, and so does text that is not in the branch yet. Other files count if they changed after `since`.
    """
    users: dict[str, str] = {}
    if paths:
        deleted = {path for path, content in change.written.items() if content is None}
        finder = _Finder(paths, ((change.files.paths | change.written.keys()) - deleted) | set(paths))
        for user, text in _texts(change, since):
            for path in finder.files_in(user, text):
                users.setdefault(path, user)
    return users


class _Finder:
    """Finds files by their names, in any syntax, and tells files of one name apart by their folders."""

    def __init__(self, wanted: Collection[str], all_paths: Collection[str]) -> None:
        self._wanted = set(wanted)
        self._namesakes: dict[str, dict[str, str]] = {name_of(path).lower(): {} for path in wanted}
        for path in all_paths:
            if (name := name_of(path).lower()) in self._namesakes:
                self._namesakes[name][path] = path.lower()
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._namesakes:
            self._by_stem[posixpath.splitext(name)[0]].append(name)
        self._lengths = {len(name) for name in self._namesakes}
        endings = {re.escape(posixpath.splitext(name)[1] or name) for name in self._namesakes}
        self._ending = re.compile(rf"(?:{'|'.join(endings)})(?![a-z0-9])")
        self._paths = {path.lower() for paths in self._namesakes.values() for path in paths}

    def files_in(self, user: str, text: str) -> set[str]:
        meant = {path for folder, name in set(self._references(text)) for path in self._meanings(user, folder, name)}
        return meant & self._wanted

    def _references(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the folder, as it is written, and the name of each mention."""
        text = text.lower().replace("%2e", ".")
        for ending in self._ending.finditer(text):
            written = text[max(0, ending.end() - LONGEST_REFERENCE) : ending.end()]
            for spelling in {written, unquote(html.unescape(written)).replace("\\", "").lower()}:
                for length in self._lengths:
                    before, name = spelling[:-length], spelling[-length:]
                    if name in self._namesakes and not re.match(r"[\w-]", before[-1:]):
                        backwards = _FOLDERS.match(before[::-1])
                        yield backwards[0][::-1] if backwards else "", name
        for found in _BARE_NAME.finditer(text):
            stem = name_of(found[1])
            for name in self._by_stem.get(stem, ()):
                yield found[1].removesuffix(stem), name

    def _meanings(self, user: str, folder: str, name: str) -> list[str]:
        """Return the file beside `user` that is meant, or else all whose paths end most like the reference."""
        namesakes = self._namesakes[name]
        for base in (posixpath.splitext(user)[0], folder_of(user)):
            beside = posixpath.normpath(posixpath.join(base.lower(), folder, name))
            if beside in self._paths:
                return [path for path in self._wanted if path.lower() == beside]
        written = (folder + name).split("/")[::-1]
        fits = {path: len(posixpath.commonprefix([written, low.split("/")[::-1]])) for path, low in namesakes.items()}
        best = max(fits.values())
        return [path for path, fit in fits.items() if fit == best]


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
