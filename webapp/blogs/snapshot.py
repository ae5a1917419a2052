"""A repository's files at one commit."""

from collections.abc import Iterable, KeysView
from functools import cached_property

from webapp.git.committing import Tree, read_tree
from webapp.git.mirror import FileTooLarge, Mirror


class Snapshot:
    def __init__(self, mirror: Mirror, commit: str) -> None:
        self.mirror = mirror
        self.commit = commit

    @cached_property
    def blobs(self) -> dict[str, str]:
        return self.mirror.files(self.commit)

    @cached_property
    def tree(self) -> Tree:
        """Every file with its mode, and symlinks and submodules too."""
        return read_tree(self.mirror, self.commit)

    @property
    def paths(self) -> KeysView[str]:
        return self.blobs.keys()

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Return the whole files that exist among `paths`. Ask for all at once: each call may go to the remote."""
        wanted = {path: self.blobs[path] for path in paths if path in self.blobs}
        try:
            contents = dict(self.mirror.blobs(set(wanted.values())))
        except FileTooLarge as error:
            name = next(path for path, blob in wanted.items() if blob == error.blob)
            raise FileTooLarge(error.blob, error.limit, name) from None
        return {path: contents[blob] for path, blob in wanted.items()}

    def read_starts(self, paths: Iterable[str], limit: int) -> dict[str, bytes]:
        """Like `read`, but return at most the first `limit` bytes of each file."""
        wanted = {path: self.blobs[path] for path in paths if path in self.blobs}
        contents = dict(self.mirror.blob_starts(set(wanted.values()), limit))
        return {path: contents[blob] for path, blob in wanted.items()}
