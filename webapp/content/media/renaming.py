"""Rewriting the mentions of an image that is renamed or moved, each in the form in which it is written."""

import posixpath
import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from webapp.content.front_matter.spans import Splice, spliced
from webapp.content.media.mentions import Finder, Mention, Way, header_end, plain, tails_of
from webapp.content.moving.links import places_in_code
from webapp.content.paths import below, folder_of, is_markdown, join, name_of, parents, within
from webapp.content.portable.origin import ADD_BASE, BUNDLERS
from webapp.content.site import Site
from webapp.errors import PermanentError

_SAFE = re.compile(r"\w[\w.@-]*")  # What needs no escape in Markdown, HTML, CSS, YAML or a template.
_IN_A_LINK = re.compile(r"""(?:\]\(\s*<?|\]:\s*<?|<(?:img|a)\b[^<>]*\s(?:src|href)=["']?)$""", re.I)


class Renamed(NamedTuple):
    splices: list[Splice]
    left: str = ""  # Why some mention stays as it is, though the move may go ahead.


def check_destination(old: str, new: str) -> None:
    """Refuse a path that references could not spell, or that the site would not serve."""
    if new == old:
        raise PermanentError("That is where the image is now.")
    kinds = [plain(path).rpartition(".")[2].replace("jpeg", "jpg") for path in (old, new)]
    if kinds[0] != kinds[1]:
        raise PermanentError(f"The name must still end in .{old.rpartition('.')[2]}.")
    check_parts(set(new.split("/")) - set(old.split("/")))


def check_parts(parts: Collection[str]) -> None:
    for part in sorted(parts):
        if not _SAFE.fullmatch(part) or part.startswith("_") or part.endswith(".") or len(part.encode()) > 200:
            raise PermanentError(
                f"“{part}” cannot be a name. Start with a letter or a digit, and use only those, -, _, . and @."
            )


class Renamer:
    def __init__(self, site: Site, images: Collection[str], bundles: Mapping[str, str], old: str, new: str) -> None:
        self._site = site
        self._old = old
        self._new = new
        self._bundles = set(bundles.values())
        names = {plain(name_of(old)), plain(name_of(new))}
        alike = {path for path in images if plain(name_of(path)).endswith(tuple(names))}
        self._before = Finder(site, alike, bundles)
        self._after = Finder(site, alike - {old} | {new}, bundles)

    def names(self, user: str, text: str) -> bool:
        """Say whether a text names the image, or may."""
        return any(map(self._concerns, self._before.mentions(user, text)))

    def rewrite(self, user: str, text: str) -> Renamed:
        """Return the edits to one file. Raise if it would be left with a reference that leads nowhere."""
        all_mentions = list(self._before.mentions(user, text))
        mentions = list(filter(self._concerns, all_mentions))
        starts = [mention.start for mention in mentions]
        in_code = places_in_code(self._site, user, text, starts) if starts and is_markdown(user) else set()
        splices, left = [], ""
        for mention in mentions:
            line = text.count("\n", 0, mention.start) + 1
            # Jekyll runs its link tag in code too, and fails on one that names no file.
            is_run = re.search(r"\{%-?\s*link\s+$", text[max(0, mention.lead - 20) : mention.lead])
            if mention.way is Way.ASIDE or (mention.start in in_code and not is_run):
                left = left or f"Line {line} has its name in a sentence, in code or on another host."
            elif splice := mention.path and self._respelt(user, text, mention):
                splices.append(splice)
            else:
                raise PermanentError(f"Line {line} has {text[mention.lead : mention.end]}, which cannot be updated.")
        # Each mention must lead where it did, which also catches a new name that hides another image's.
        wanted = [self._new if each.path == self._old else each.path for each in all_mentions if each.path]
        wanted_count = len(wanted) - sum(each.path == self._old for each in mentions) + len(splices)
        found = [each.path for each in self._after.mentions(user, spliced(text, splices)) if each.path]
        others = [path for path in wanted if path != self._new]
        if len(found) < wanted_count or [path for path in found if path != self._new] != others:
            raise PermanentError(f"After the move, a reference there could mean another {name_of(self._new)}.")
        return Renamed([each for each in splices if text[each.start : each.end] != each.text], left)

    def _concerns(self, mention: Mention) -> bool:
        return mention.path == self._old if mention.path else mention.tail in tails_of(self._old)

    def _respelt(self, user: str, text: str, mention: Mention) -> Splice | None:
        site, new = self._site, self._new
        written = text[mention.start : mention.end].split("/")
        parts = self._old.split("/")
        unwritten = "/".join(parts[: len(parts) - len(written)])
        spellings = dict(zip(parts[len(parts) - len(written) :], written, strict=True))
        own = next((folder for folder in parents(self._old) if folder in self._bundles), "")
        if within(new, unwritten) and (mention.way is not Way.URL or within(new, own)):
            return _splice(mention.start, mention.end, below(new, unwritten), spellings)
        is_relative = join(folder_of(user), plain(text[mention.lead : mention.end])).lower() == plain(self._old)
        if is_relative and (site.generator in BUNDLERS or not is_markdown(user)):
            way = posixpath.relpath("/" + new, "/" + folder_of(user))
            return _splice(mention.lead, mention.end, way if way.startswith("../") else "./" + way, spellings)
        is_link = mention.start >= header_end(text) and _IN_A_LINK.search(text[: mention.lead][-500:])
        if is_link and site.static_folders and within(new, top := site.static_folders[0]):
            base = "" if site.generator in ADD_BASE else site.base_path
            return _splice(mention.lead, mention.end, f"{base}/{below(new, top)}", spellings)
        return None


def _splice(start: int, end: int, path: str, spellings: Mapping[str, str]) -> Splice | None:
    """Return the path with the parts that stay spelt as they were, or None if a new part would need escapes."""
    parts = path.split("/")
    if all(part in spellings or not part.strip(".") or _SAFE.fullmatch(part) for part in parts):
        return Splice(start, end, "/".join(spellings.get(part, part) for part in parts))
    return None
