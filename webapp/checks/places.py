"""Where in a post's text the references are that its rendering has."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content.moving.links import Form, Link, find_links
from webapp.content.portable import Origin
from webapp.content.reading import Reading
from webapp.content.site import Site

# What follows a link's path: its query and fragment, or the brackets at which a bare URL was cut short.
_REST = re.compile(r"""(?:[^\s<>"'`()\[\]{}]|\([^\s<>"()]*+\))*+""")
_PUNCTUATION = ".,;:!?*_~"


class Place(NamedTuple):
    link: Link
    end: int  # Of its query and fragment.
    target: str  # The reference's.


def places(site: Site, path: str, text: str, reading: Reading, targets: Iterable[str]) -> list[Place]:
    """Return each place where one of these targets is written, in order."""
    origin = Origin.of(site, path, reading.url or "", reading)
    wanted = {spelling(target): target for target in targets}

    def place_of(link: Link) -> Place | None:
        found = (Place(link, end, wanted[name]) for end, name in _spellings(link, text, origin) if name in wanted)
        return next(found, None)

    return list(filter(None, map(place_of, find_links(site, path, text, reading, place_of, with_anchors=True))))


def spelling(target: str) -> str:
    """Return what a target's source and its rendering have in common."""
    # A query's `&copy=1` is no entity, so only whole ones are read.
    return unquote(re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), target)).replace("\\", "")


def _spellings(link: Link, text: str, origin: Origin) -> Iterator[tuple[int, str]]:
    if link.form is Form.WIKILINK:
        yield from ((link.end, spelling(link.target + ending)) for ending in ("", ".md"))
        return
    rest = next(_REST.finditer(text, link.end))[0]
    for ending in (rest, rest.rstrip(_PUNCTUATION)):
        written = link.target + ending
        yield link.end + len(ending), spelling(written)
        if link.is_image:
            yield link.end + len(ending), spelling(origin.completed(written))
