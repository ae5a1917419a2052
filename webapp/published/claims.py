"""Which post an entry of a sitemap, a feed or an index page may be."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webapp.content.urls.matching import Named, Names, loose
from webapp.models.site_visit import Entry
from webapp.published.recognising import Titles
from webapp.published.sought import Sought


class Claim(NamedTuple):
    """A post may be at this path."""

    post: Sought
    url_path: str


class Matcher:
    """Says which of some posts an entry may be, by its title and date or by the name in its URL."""

    def __init__(self, posts: Sequence[Sought]) -> None:
        self.titles = Titles(posts)
        self._by_path = {post.path: post for post in posts}
        self._names = Names(Named(post.path, post.title, post.day, post.url_path) for post in posts)
        self._seen: set[Entry] = set()

    def claims(self, entries: Iterable[Entry]) -> list[Claim]:
        """Return a claim for each entry that means one post, and was not offered before."""
        new = [entry for entry in dict.fromkeys(entries) if entry not in self._seen]
        self._seen.update(new)
        claims = (Claim(post, entry.url_path) for entry in new if (post := self._meant_by(entry)))
        return [claim for claim in claims if not claim.post.left or loose(claim.url_path) != loose(claim.post.left)]

    def _meant_by(self, entry: Entry) -> Sought | None:
        titled = self.titles.named(entry.title) if entry.title else []
        if len(titled) > 1:
            titled = [post for post in titled if str(post.day) == entry.day]
        return titled[0] if len(titled) == 1 else self._by_path.get(self._names.find(entry.url_path) or "")


def sample_of(claims: list[Claim], size: int) -> list[Claim]:
    """Return the newest, which a deploy is likeliest to lack, and others from all over."""
    if len(claims) <= size:
        return claims
    half = size // 2
    return claims[:half] + claims[: half - 1 : -((len(claims) - half) // half)][:half]


def contested(claims: list[Claim]) -> set[int]:
    """Return the posts that have several claims, or a claim to a path that another has too."""
    posts, paths = Counter(post.id for post, _ in claims), Counter(url_path for _, url_path in claims)
    return {post.id for post, url_path in claims if posts[post.id] > 1 or paths[url_path] > 1}
