"""A move of a URL, and what is done to keep the old one working. URLs are paths from the top of the host."""

from enum import StrEnum
from typing import NamedTuple


class Move(NamedTuple):
    old_url: str
    new_url: str  # "" if it is not known. For a deleted post, it may be a whole URL on another site.
    path: str = ""  # The file that is published at the new URL, if one is.
    old_path: str = ""  # Where that file was, if it has moved too.
    may_pin: bool = True  # False where the new URL is what the owner asked for.


class Way(StrEnum):
    ALIAS = "alias"  # The generator makes a page that redirects.
    HOST = "host"  # The host redirects.
    PIN = "pin"  # The front matter holds the post at its old URL.
    NONE = "none"


class Kept(NamedTuple):
    move: Move
    way: Way
    sentence: str

    @property
    def url(self) -> str:
        """Where the page ends up."""
        return self.move.old_url if self.way is Way.PIN else self.move.new_url


class Keeping(NamedTuple):
    edits: dict[str, bytes | None]  # Each file's whole new content. None deletes it.
    kept: list[Kept]
