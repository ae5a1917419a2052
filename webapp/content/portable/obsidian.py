"""Obsidian's links and embeds, which name a note or a file wherever in the vault it lies."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self
from urllib.parse import quote

from webapp.content import slugs
from webapp.content.paths import folder_of, join, name_of

# In a table the bar is escaped.
WIKILINK = re.compile(
    r"(?<!\\)(?P<embed>!)?\[\[(?!\]\])(?P<name>[^\[\]|#\\\n]{0,500}+)(?:#(?P<heading>[^\[\]|\\\n]{0,500}+))?"
    r"(?:\\?\|(?P<label>[^\[\]\n]{0,500}+))?\]\]"
)
IMAGE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp)$", re.I)
OTHER_FILE = re.compile(r"\.(?:pdf|mp[34]|webm|ogg|ogv|mov|mkv|wav|m4a|flac|zip|canvas)$", re.I)
SIZE = re.compile(r"(?:^|\\?\|)\s*\d+(?:x\d+)?\s*$")
IN_URL = str.maketrans({"&": "-and-", "%": "-percent", "?": "", "#": ""})


class Wikilink(NamedTuple):
    name: str
    heading: str
    label: str
    is_embed: bool

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        name, heading, label = ((found[part] or "").strip() for part in ("name", "heading", "label"))
        return cls(name, heading, label, bool(found["embed"]))

    @property
    def is_image(self) -> bool:
        return self.is_embed and bool(IMAGE.search(self.name))

    @property
    def is_note(self) -> bool:
        return not IMAGE.search(self.name) and not OTHER_FILE.search(self.name)

    @property
    def words(self) -> str:
        """What a reader sees of a link, or an image's alt text."""
        return SIZE.sub("", self.label) if self.is_image else self.label or self.name or self.heading

    @property
    def target(self) -> str:
        """The file and the place in it, as an ordinary link would name them."""
        file = self.name.removesuffix(".md") + ".md" if self.is_note and self.name else self.name
        is_heading = self.heading and self.is_note and not self.heading.startswith("^")
        return quote(file) + (f"#{slugs.github(self.heading)}" if is_heading else "")

    def markdown(self, target: str) -> str:
        words = self.words.replace("|", "\\|").removesuffix("\\")
        return f"{'!' if self.is_image else ''}[{words}](<{target}>)"


class Vault:
    """A repository's files, to be found by name as Obsidian finds them."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name = defaultdict(list)
        for path in paths:
            self._by_name[name_of(path).lower()].append(path)

    def find(self, note: str, name: str) -> str | None:
        """Return the file that `note` means by a name: the one beside it, or else the one nearest to the top."""
        beside, tail = join(folder_of(note), name).lower(), f"/{join(name)}".lower()
        namesakes = self._by_name.get(name_of(beside), [])
        fitting = [path for path in namesakes if path.lower() == beside or f"/{path}".lower().endswith(tail)]
        return min(fitting, key=lambda path: (path.lower() != beside, path.count("/"), path), default=None)


def published_path(path: str, *, lower_case: bool) -> str:
    """Return where Quartz publishes a file, given its path in the vault."""
    path = re.sub(r"\s", "-", path).translate(IN_URL)
    return path.lower() if lower_case else path
