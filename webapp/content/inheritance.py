"""Find the front matter that a site's config hands down to a file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase

from webapp.content.paths import folder_of, parents
from webapp.content.site_settings import Inherited, InheritedValue


class Inheritance:
    def __init__(self, inherited: Sequence[Inherited]) -> None:
        # By folder, since a site may have a data file for each post.
        self._by_folder: dict[str, list[tuple[int, Inherited]]] = defaultdict(list)
        for order, each in enumerate(inherited):
            self._by_folder[folder_of(re.split(r"[*?\[]", each.glob)[0])].append((order, each))

    def of(self, path: str, kind: str) -> list[dict[str, InheritedValue]]:
        """Return what a file of this kind inherits. Later values win."""
        near = sorted(found for folder in parents(path) for found in self._by_folder.get(folder, ()))
        return [each.values for _, each in near if each.kind in ("", kind) and fnmatchcase(path, each.glob)]
