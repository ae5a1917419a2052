"""Git LFS. Commits are made without filters, so a file that belongs there cannot be added."""

import re
from fnmatch import fnmatchcase

from webapp.content.paths import below, join, name_of, parents
from webapp.content.repository import Files
from webapp.errors import PermanentError

POINTER = b"version https://git-lfs.github.com/spec/"


def refuse_lfs(files: Files, path: str) -> None:
    """Raise if the repository's attributes send `path` to LFS."""
    if source := lfs_rule(files, path):
        raise PermanentError(
            f"{source} keeps {path} in Git LFS, which blog-manager cannot write to. "
            "Add the image with git, or choose an image folder that LFS does not track."
        )


def lfs_rule(files: Files, path: str) -> str | None:
    """Return the file of attributes that sends `path` to LFS, if one does."""
    places = {join(folder, ".gitattributes"): folder for folder in reversed(parents(path))}
    found = files.read([place for place in places if place in files.paths])
    source = None
    for place, folder in places.items():  # The last line of the innermost file decides.
        for line in found.get(place, b"").decode("utf-8-sig", "replace").splitlines():
            pattern, *attributes = line.split() or ["#"]
            filters = [each for each in attributes if re.fullmatch(r"[-!]?filter(=.*)?", each)]
            if filters and not pattern.startswith("#") and _matches(pattern, below(path, folder)):
                source = place if filters[-1] == "filter=lfs" else None
    return source


def _matches(pattern: str, path: str) -> bool:
    if "/" not in pattern:
        return fnmatchcase(name_of(path), pattern)
    parts = path.split("/")
    reached = {0}  # How many of the path's parts the pattern can have used up so far.
    for glob in pattern.lstrip("/").split("/"):
        if glob == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fnmatchcase(parts[at], glob)}
    return len(parts) in reached
