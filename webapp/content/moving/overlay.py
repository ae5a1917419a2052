"""A repository's files as they will be after a change that is not committed yet."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType

from webapp.content.repository import Files


class Overlay:
    """`moved` gives each moved file's new path by its old one. What is `written` counts over that; None deletes."""

    def __init__(
        self, files: Files, written: Mapping[str, bytes | None], moved: Mapping[str, str] = MappingProxyType({})
    ) -> None:
        self._files = files
        self._written = {**dict.fromkeys(moved.keys() - set(moved.values())), **written}
        self._sources = {new: old for old, new in moved.items()}

    @cached_property
    def paths(self) -> Collection[str]:
        gone = {path for path, data in self._written.items() if data is None}
        return {*self._files.paths, *self._sources, *self._written} - gone

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        return self._read(paths, self._files.read, None)

    def read_starts(self, paths: Iterable[str], size: int, /) -> dict[str, bytes]:
        return self._read(paths, lambda stored: self._files.read_starts(stored, size), size)

    def _read(
        self, paths: Iterable[str], read: Callable[[Iterable[str]], dict[str, bytes]], size: int | None
    ) -> dict[str, bytes]:
        wanted = list(paths)
        stored = {self._sources.get(path, path): path for path in wanted if path not in self._written}
        found = {stored[path]: data for path, data in read(stored).items()} if stored else {}
        return found | {path: data[:size] for path in wanted if (data := self._written.get(path)) is not None}
