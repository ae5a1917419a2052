"""Make a commit in a mirror, with no working copy, so that no filter or line-end setting touches the bytes."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webapp.errors import PermanentError
from webapp.git.mirror import PATH_COLUMN, Mirror
from webapp.git.names import encode_name

PLAIN_FILE = "100644"
IMPORTING = [("fastimport.unpackLimit", "0"), ("core.ignoreCase", "false")]


class TreeEntry(NamedTuple):
    """A file that git already has, known by its mode and its blob's id."""

    mode: str
    blob: str

    @property
    def is_file(self) -> bool:
        """Say whether this is a regular file, not a symlink or a submodule."""
        return self.mode.startswith("100")


Tree = dict[str, TreeEntry]
Content = bytes | TreeEntry | None  # None deletes the file.


def blob_id(content: bytes) -> str:
    """Return the id that git gives to a file with this content."""
    return hashlib.sha1(b"blob %d\0%s" % (len(content), content)).hexdigest()


def read_tree(mirror: Mirror, commit: str) -> Tree:
    """Return every file, symlink and submodule of a commit, by path."""
    return _tree_of(mirror.listing(commit))


def _tree_of(listing: Iterable[str]) -> Tree:
    tree = {}
    for line in listing:
        facts, _, path = line.partition("\t")
        tree[path] = TreeEntry(facts[:6], facts[-40:])
    return tree


def make_commit(mirror: Mirror, parent: str, files: Mapping[str, Content], message: str, author: str) -> str:
    """Make one commit on `parent` and return its id. No branch is moved."""
    listing = mirror.listing(parent)
    reused = {path: content for path, content in files.items() if isinstance(content, TreeEntry)}
    # Changing or deleting regular files that are there harms no other path, so the rest of the tree is not looked at.
    tree = _tree_of(line for line in listing if line[PATH_COLUMN:] in files and line.startswith("100"))
    if reused or len(tree) < len(files):
        tree = _tree_of(listing)
        _check_paths(tree, files)
    stream = [
        f"commit refs/outgoing\nmark :1\ncommitter {author} {int(time.time())} {time.strftime('%z')}\n".encode(),
        *_data(message.strip().encode() + b"\n"),
        f"from {parent}\n".encode(),
    ]
    # Deletions go first, because a deleted file may make way for a folder.
    stream += [b"D %s\n" % _quoted(path) for path, content in files.items() if content is None and path in tree]
    for path, content in files.items():
        if isinstance(content, bytes):
            mode = tree[path].mode if path in tree else PLAIN_FILE
            stream += [b"M %s inline %s\n" % (mode.encode(), _quoted(path)), *_data(content)]
    if reused:
        # A push has to send the blobs that the parent lacks, and would otherwise fetch them one at a time.
        mirror.require_blobs({entry.blob for entry in reused.values()} - {entry.blob for entry in tree.values()})
        stream += _place_by_id(mirror, reused)
    stream.append(b"\nget-mark :1\ndone\n")
    # A push sends the objects as they are stored, and compressing them pays only over the internet.
    config = [*IMPORTING, ("pack.compression", "0" if mirror.remote.is_nearby else "1")]
    with mirror.guard():
        arguments = ("fast-import", "--quiet", "--force", "--done", "--depth=0")
        return mirror.git(*arguments, stdin=stream, config=config).decode().strip()


def _place_by_id(mirror: Mirror, entries: Tree) -> list[bytes]:
    """Return the commands that put blobs at their paths, whether or not the mirror holds them.

    `fast-import` refuses a blob that it cannot find, but moves one out of a tree without looking.
    """
    lines = [f"{entry.mode} blob {entry.blob}\t{number}\n" for number, entry in enumerate(entries.values())]
    with mirror.guard():
        holder = mirror.git("mktree", "--missing", stdin="".join(lines).encode()).strip()
    commands = [b"M 040000 %s %s\n" % (holder, holder)]
    commands += [b"C %s/%d %s\n" % (holder, number, _quoted(path)) for number, path in enumerate(entries)]
    return [*commands, b"D %s\n" % holder]


def _check_paths(tree: Tree, files: Mapping[str, Content]) -> None:
    """Refuse a path that git could not check out, or whose writing would silently remove something else."""
    deleted = {path for path, content in files.items() if content is None}
    remaining = (tree.keys() | files.keys()) - deleted
    folders = {parent for folder in {_folder_of(path) for path in remaining} for parent in _with_parents(folder)}
    for path in files:
        parts = path.lower().split("/")
        if {"", ".", "..", ".git"}.intersection(parts) or "\0" in path:
            raise PermanentError(f"“{path}” is not a path that can be written to a repository.")
        if any(step in tree and not tree[step].is_file for step in _with_parents(path)):
            raise PermanentError(f"“{path}” leads through a symlink or submodule, which is not followed.")
        if path in deleted:
            continue
        if path in folders:
            raise PermanentError(f"“{path}” is a folder, so no file can have that name.")
        for folder in _with_parents(_folder_of(path)):
            if folder in remaining:
                raise PermanentError(f"“{folder}” is a file, so “{path}” cannot be put inside it.")


def _folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def _with_parents(path: str) -> list[str]:
    found = []
    while path:
        found.append(path)
        path = _folder_of(path)
    return found


def _quoted(path: str) -> bytes:
    return b'"%s"' % encode_name(path).replace(b"\\", b"\\\\").replace(b'"', b'\\"').replace(b"\n", b"\\n")


def _data(content: bytes) -> list[bytes]:
    return [b"data %d\n" % len(content), content, b"\n"]
