"""Whether a change would move a post's public URL. Every change that can do so asks here."""

from dataclasses import dataclass

from webapp.content.site import Site
from webapp.content.site_settings import Taxonomy
from webapp.errors import PermanentError


@dataclass(frozen=True)
class UrlMove:
    path: str
    old: str | None
    new: str | None


def urls_may_depend_on(site: Site, taxonomy: Taxonomy) -> bool:
    """Say whether changing these terms can move any URL. If not, no post needs to be read to find out."""
    # Categories can be in a generator's default pattern, or in one post's own.
    return taxonomy == "categories" or "tag" in (site.permalink or "")


def url_move(site: Site, path: str, url_path: str | None, content: bytes) -> UrlMove | None:
    """Return how the post that is at `url_path` would move if its file became `content`."""
    new = site.read(path, content).url_path
    return UrlMove(path, url_path, new) if new != url_path else None


def refuse(move: UrlMove | None) -> None:
    """Raise for a move that the owner has not agreed to."""
    if move:
        raise PermanentError(f"Its URL would move to {move.new or 'an unknown place'}, which was not confirmed.")
