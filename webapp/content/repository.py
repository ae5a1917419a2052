"""A repository's files as detection sees them: listed once, and read in batches."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Protocol

from webapp.content.configs import Config, parse_config
from webapp.content.front_matter import Dialect, FrontMatter, FrontMatterError
from webapp.content.paths import below, is_content, is_markdown, is_prose, join
from webapp.content.scripts import Script
from webapp.errors import PermanentError

MAX_CONFIG_BYTES = 2**20


class Files(Protocol):
    @property
    def paths(self) -> Collection[str]:
        """Every regular file."""

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Return these files' contents. Each call may be a network round trip."""

    def read_starts(self, paths: Iterable[str], size: int, /) -> dict[str, bytes]:
        """Return the first `size` bytes of each of these files."""


class Repository:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._read: dict[str, bytes] = {}
        self.paths = sorted(path for path in files.paths if "node_modules/" not in path)
        self.broken: dict[str, str] = {}  # The reason, by path.

    def under(self, folder: str) -> list[str]:
        return _under(self.paths, folder)

    def content(self, folder: str) -> list[str]:
        """Return the files below `folder` that can be posts or pages, HTML and templates among them."""
        return _under(self._content, folder)

    def prose(self, folder: str) -> list[str]:
        """Return the files below `folder` that are in Markdown, AsciiDoc or the like."""
        return _under(self._prose, folder)

    def markdown(self, folder: str) -> list[str]:
        return _under(self._markdown, folder)

    def sections(self, folder: str) -> list[str]:
        """Return the folders directly in `folder` that hold prose."""
        splits = (below(path, folder).partition("/") for path in self.prose(folder))
        return [join(folder, name) for name in sorted({name for name, slash, _ in splits if slash})]

    def has(self, path: str) -> bool:
        at = bisect_left(self.paths, path)
        return self.paths[at : at + 1] == [path]

    def first(self, folder: str, *names: str) -> str:
        """Return the path of the first of these files that `folder` holds, or ""."""
        return next((path for name in names if self.has(path := join(folder, name))), "")

    def fetch(self, paths: Iterable[str]) -> None:
        """Read these files in one batch, each only far enough to tell that it is too large."""
        wanted = [path for path in paths if path not in self._read and self.has(path)]
        if wanted:
            self._read |= dict.fromkeys(wanted, b"") | self._files.read_starts(wanted, MAX_CONFIG_BYTES + 1)

    def starts(self, paths: Collection[str], size: int) -> dict[str, bytes]:
        return self._files.read_starts(paths, size) if paths else {}

    def text(self, path: str) -> str:
        self.fetch([path])
        data = self._read.get(path, b"")
        if len(data) > MAX_CONFIG_BYTES:
            self.broken[path] = f"it is larger than {MAX_CONFIG_BYTES >> 20} MB"
            return ""
        if b"\0" in data:
            self.broken[path] = "it is not saved as UTF-8"
            return ""
        return data.decode("utf-8-sig", "replace")

    def exact_text(self, path: str) -> str:
        """Return a file's text for editing, or "" if there is none. The `PermanentError` follows "because"."""
        self.text(path)
        if path in self.broken:
            raise PermanentError(f"{path} cannot be read: {self.broken[path]}")
        try:
            return self._read.get(path, b"").decode()
        except UnicodeDecodeError:
            raise PermanentError(f"{path} is not saved as UTF-8") from None

    def config(self, path: str) -> Config:
        try:
            return parse_config(path, self.text(path))
        except ValueError as error:
            self.broken[path] = str(error)
            return Config()

    def script(self, *paths: str) -> Script:
        return Script(*map(self.text, paths))

    def front_matters(self, paths: Collection[str], dialect: Dialect) -> dict[str, Config]:
        """Return the front matter of each of these files that can be read."""
        self.fetch(paths)
        found = {}
        for path in paths:
            try:
                found[path] = Config(FrontMatter.parse(self._read[path].decode(errors="replace"), dialect).data)
            except FrontMatterError:
                continue
        return found

    @cached_property
    def _content(self) -> list[str]:
        return list(filter(is_content, self.paths))

    @cached_property
    def _prose(self) -> list[str]:
        return list(filter(is_prose, self._content))

    @cached_property
    def _markdown(self) -> list[str]:
        return list(filter(is_markdown, self._prose))


def _under(paths: list[str], folder: str) -> list[str]:
    # "0" follows "/" in sorted order.
    return paths[bisect_left(paths, folder + "/") : bisect_left(paths, folder + "0")] if folder else paths
