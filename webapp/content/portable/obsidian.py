"""Obsidian's links and embeds, which name a note or a file wherever in the vault it lies."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple, Self
from unicodedata import normalize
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
ASIDE = re.compile("%%.*?%%")
EXTENSION = re.compile(r"\.[A-Za-z0-9]+$")
IN_URL = str.maketrans({"&": "-and-", "%": "-percent", "?": "", "#": ""})


class Wikilink(NamedTuple):
    name: str
    heading: str
    label: str
    is_embed: bool

    @classmethod
    def of(cls, found: re.Match[str]) -> Self:
        name, heading, label = (ASIDE.sub("", found[part] or "").strip() for part in ("name", "heading", "label"))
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


class QuartzVault:
    """The files below Quartz's `content`, to be found as its links find them: by where they are published."""

    def __init__(self, paths: Iterable[str], *, lower_case: bool) -> None:
        self._lower_case = lower_case
        self._by_name: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for path in paths:
            key = self._key(path)
            self._by_name[name_of(key)][key] = path

    def find(self, note: str, name: str) -> str | None:
        """Return the file that `note` means: the one at that very path, or else in its folder, or else the shortest."""
        folder = folder_of(note)
        wanted = self._key(join(folder if name.startswith(("./", "../")) else "", name))
        own = self._key(join(folder, "index")).removesuffix("index")
        for tail in (wanted, join(wanted, "index")):
            namesakes = self._by_name.get(name_of(tail), {})
            if fitting := [key for key in namesakes if f"/{key}".endswith(f"/{tail}")]:
                return namesakes[min(fitting, key=lambda key: (key != tail, not key.startswith(own), len(key), key))]
        return None

    def _key(self, path: str) -> str:
        return normalize("NFC", published_path(path, lower_case=self._lower_case)).lower()


def quartz_slug(words: str, *, lower_case: bool) -> str:
    slug = re.sub(r"\s", "-", words).translate(IN_URL)
    return re.sub('[<>:"|*]', "", normalize("NFC", slug)).lower() if lower_case else slug


def published_path(path: str, *, lower_case: bool) -> str:
    """Return where Quartz publishes a file, given its path in the vault. A folder's own note is its `index`."""
    stem = EXTENSION.sub("", path)
    extension = path[len(stem) :]
    slug = re.sub("(?<![^/])_index$", "index", quartz_slug(stem, lower_case=lower_case))
    if lower_case and (folder := folder_of(slug)) and name_of(folder) == name_of(slug):
        slug = f"{folder}/index"
    return slug if extension in (".md", ".html") else slug + extension
