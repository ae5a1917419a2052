"""Finding images by their names, in any syntax, with the exact place of each mention."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content.paths import folder_of, is_markdown, join, name_of, parents
from webapp.content.site import Site

LONGEST_NAME = 800  # As it may be spelt, with every letter encoded.

_NOTHING: Mapping[str, str] = MappingProxyType({})
_IMAGE_KINDS = ("png", "jpg", "jpeg", "gif", "webp", "avif", "svg")
# Some themes take an image's name without its extension, or with a wildcard.
_BARE_NAME = re.compile(
    r"""(?:image|img|cover|hero|thumbnail|banner|src)["']? ?[:=] ?["']?([^\s"'*]+?)[.*]*["'\s]""", re.I
)
_START = re.compile(r"(?<![^\W_])|(?<=%2[0fF])|(?<=\\[nt])")
_OPENS = "/ \t\r\n\"'`(<[=:,|{}>\ufeff"
_SLASH = re.compile(r"\\(?!u[0-9a-fA-F]{4})")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_LEAD = re.compile(r"""(?:\}(?:citats|hcatta|emanelif)\{|[^\s"'`()<>\[\]{}=,|])*""")  # Matched backwards.
_BASE = re.compile(r"\{\{-? *(?:site\.(?:base)?url|\.?site\.baseurl) *-?\}\}$", re.I)
_HOST = re.compile(r"(?:https?:)?//[^/]*", re.I)
_REFERS = re.compile(r"""(?:\]\(\s*<?|\]:\s*<?|=\s*["']?|\[\[|url\(["']?|(?:\{[{%]|\b(?:import|require)\b)[^}\n]*)$""")
_HEADER = re.compile(r"\ufeff?\s*(?:(---|\+\+\+).*?\n\1|\{\s*\".*?\n\}|(?:\w+:[^\n]*\n)+)", re.S)


class Way(Enum):
    """How a mention leads to an image."""

    PATH = auto()
    URL = auto()  # By the URL of the post whose folder holds it.
    NAME = auto()  # No other image has a path that ends so, and a template supplies the rest.
    UNSURE = auto()
    ASIDE = auto()  # It is a word in a sentence, or the end of a URL on another host.


class Mention(NamedTuple):
    """`text[start:end]` spells `tail`, which is how the paths of some images end. `text[lead:start]` is before it."""

    lead: int
    start: int
    end: int
    tail: str
    way: Way
    path: str = ""  # The image, unless that is not sure.
    others: tuple[str, ...] = ()  # Those that it may lead to as well.


def plain(spelling: str) -> str:
    """Return a name without its escapes and its case."""
    if "%" in spelling or "&" in spelling or "\\" in spelling:
        spelling = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), spelling)
        spelling = unquote(html.unescape(spelling)).replace("\\", "")
    return unicodedata.normalize("NFC", spelling).lower().replace("+", " ")


def tails_of(path: str) -> list[str]:
    """Return each way in which a path ends, from its name to all of it."""
    parts = plain(path).split("/")
    return ["/".join(parts[at:]) for at in reversed(range(len(parts)))]


def header_end(text: str) -> int:
    """Return about where a post's front matter ends, without parsing it."""
    found = _HEADER.match(text)
    return found.end() if found else 0


class Finder:
    """Finds some images, or other files with an extension.

    `bundles` has the folder of each post that has one, by its URL without the last slash.
    """

    def __init__(self, site: Site, images: Collection[str], bundles: Mapping[str, str] = _NOTHING) -> None:
        self._site = site
        self._bundles = bundles
        self._images = set(images)
        self._spelt = {plain(path): path for path in images}
        self._kinds = {name_of(path).rpartition(".")[2].lower() for path in images}
        endings = "|".join(map(re.escape, sorted(self._kinds.union(_IMAGE_KINDS))))
        self._ending = re.compile(rf"(?:\.|%2e)(?:{endings})(?![a-z0-9])", re.I)
        self._by_tail: defaultdict[str, list[str]] = defaultdict(list)
        for path in images:
            for tail in tails_of(path):
                self._by_tail[tail].append(path)

    def mentions(self, user: str, text: str) -> Iterator[Mention]:
        """Yield the mentions in the file at `user`, in order."""
        prose = header_end(text) if is_markdown(user) else len(text)
        for ending in self._ending.finditer(text):
            end = ending.end()
            yield from self._folded(text, end)
            names = self._parts(text, end, "")
            if not names:
                continue
            start, tail = names[0]
            while text[start - 1 : start] == "/" and (folders := self._parts(text, start - 1, "/" + tail)):
                if text[folders[0][0] - 1 : folders[0][0]] not in _OPENS + "@~":
                    break
                start, tail = folders[0]
            yield self._resolve(user, text, start, end, tail, is_prose=start >= prose)
            # In "my pot.png", the file may be pot.png.
            yield from (Mention(at, at, end, name, Way.ASIDE) for at, name in names[1:] if text[at - 1] == " ")

    def may_mean(self, user: str, text: str) -> Iterator[str]:
        """Yield each file that a text may refer to. Where that is not sure, it is all whose paths end alike."""
        completed = "".join(f"\nsrc={bare}.{kind}" for bare in _BARE_NAME.findall(text) for kind in self._kinds)
        for mention in self.mentions(user, text + completed):
            yield from (mention.path, *mention.others) if mention.path else self._by_tail[mention.tail]

    def strays(self, user: str, text: str, mentions: Iterable[Mention]) -> Iterator[str]:
        """Yield each name on this site that is like an image's, and is none of the text's `mentions`."""
        for end in sorted({ending.end() for ending in self._ending.finditer(text)} - {each.end for each in mentions}):
            reference = text[_lead_of(text, end) : end]
            if not _HOST.match(reference) or self._site.file_candidates(user, reference):
                yield name_of(reference)

    def _folded(self, text: str, end: int) -> Iterator[Mention]:
        """Yield a name that goes on from the line before, as YAML writers break a long value at a space."""
        first = max(0, end - LONGEST_NAME)
        line = text.rfind("\n", first, end) + 1
        if line and text[line] in " \t" and "/" not in text[line:end]:
            before = text[first:line].rstrip()
            joined = f"{before} {text[line:end].lstrip()}"
            names = self._parts(joined, len(joined), "")
            yield from (
                Mention(first + at, first + at, end, name, Way.UNSURE) for at, name in names if at < len(before)
            )

    def _parts(self, text: str, end: int, rest: str) -> list[tuple[int, str]]:
        """Return each start from which the text up to `end`, and then `rest`, is a tail. The longest is first."""
        first = max(0, end - LONGEST_NAME)
        first = max(first, text.rfind("/", first, end) + 1, text.rfind("\n", first, end) + 1)
        starts = (found.start() for found in _START.finditer(text, first, end))
        tails = ((at, plain(text[at:end]) + rest) for at in starts if at < end and not _SLASH.match(text, at))
        return [(at, tail) for at, tail in tails if tail in self._by_tail and not self._is_part(text, at)]

    @staticmethod
    def _is_part(text: str, at: int) -> bool:
        """Say whether what starts here is only the end of a longer name, as in `old-pot.png`."""
        return at > 1 and text[at - 1] in "-_" and text[at - 2].isalnum()

    def _resolve(self, user: str, text: str, start: int, end: int, tail: str, is_prose: bool) -> Mention:
        lead = _lead_of(text, start)
        unsure = Mention(lead, start, end, tail, Way.UNSURE)
        before = text[max(0, lead - 200) : lead]
        is_whole = text[start - 1 : start] in _OPENS + "@~" and not re.match(r"[._-]\w", text[end : end + 2])
        if not is_whole:
            return unsure
        reference = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), html.unescape(text[lead:end])).replace("\\", "")
        if is_prose and "/" not in reference and not _REFERS.search(before):
            return unsure._replace(way=Way.ASIDE)
        is_built = before.endswith("}")
        if is_built and not _BASE.search(before):
            return unsure
        candidates = self._site.file_candidates(user, "/" + reference.lstrip("/") if is_built else reference)
        spelt = (each if each in self._images else self._spelt.get(plain(each), "") for each in candidates)
        found = [path for path in spelt if tail in tails_of(path)] if candidates else []
        if found:
            # Unless the file is beside its user, a template may put any folder before the reference.
            is_beside = folder_of(user) and found[0] == join(folder_of(user), unquote(reference))
            others = (path for path in (found if is_beside else self._by_tail[tail]) if path != found[0])
            return unsure._replace(way=Way.PATH, path=found[0], others=tuple(others))
        if not candidates:
            return unsure._replace(way=Way.ASIDE if _HOST.match(reference) else Way.UNSURE)
        url = unquote(_HOST.sub("", reference, 1) if _HOST.match(reference) else reference)
        for folder in parents(url) if url.startswith("/") else ():
            own = self._bundles.get(folder) or self._bundles.get(self._site.base_path + folder)
            if own and (path := join(own, url[len(folder) :])) in self._images:
                return unsure._replace(way=Way.URL, path=path)
        fitting = self._by_tail[tail]
        if len(fitting) == 1 and not text[lead:start].strip("./@~"):
            return unsure._replace(way=Way.NAME, path=fitting[0])
        return unsure


def _lead_of(text: str, at: int) -> int:
    """Return where the reference starts that goes on to this place."""
    backwards = _LEAD.match(text[max(0, at - LONGEST_NAME) : at][::-1])
    return at - (backwards.end() if backwards else 0)


def bundle_folders(urls: Mapping[str, str | None]) -> dict[str, str]:
    """Return what a `Finder` wants as `bundles`, given each post's URL by its path."""
    return {
        unquote(url).rstrip("/"): folder_of(path)
        for path, url in urls.items()
        if url and name_of(path).partition(".")[0] in ("index", "_index")
    }
