from collections.abc import Iterable, KeysView
from functools import cached_property

from webapp.git.mirror import Mirror


class Snapshot:
    """A repository's files at one commit."""

    def __init__(self, mirror: Mirror, commit: str) -> None:
        self.mirror, self.commit = mirror, commit

    @cached_property
    def blobs(self) -> dict[str, str]:
        return self.mirror.files(self.commit)

    @property
    def paths(self) -> KeysView[str]:
        return self.blobs.keys()

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """The files that exist among `paths`. Ask for all at once: each call may go to the remote."""
        wanted = {path: self.blobs[path] for path in paths if path in self.blobs}
        contents = dict(self.mirror.blobs(set(wanted.values())))
        return {path: contents[blob] for path, blob in wanted.items()}
