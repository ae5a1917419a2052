"""Finding the pattern that fits most of the URLs at which posts were seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from webapp.content.permalinks import Basis
from webapp.content.urls.patterns import OWN_URL_TOKENS, Values, patterns_for, uses_title, variants

SAMPLE = 60  # Sightings on which patterns are compared. Only the best one meets them all.
MAX_EXAMPLES = 8
MAX_RIVALS = 40

T = TypeVar("T")
Spelling = Callable[[str], str]  # Gives what is equal for URLs that count as the same.


@dataclass(frozen=True, eq=False)
class Sighting:
    """A URL at which a post was seen."""

    values: Values
    url_path: str
    stated: str | None  # What the settings give the post.
    basis: Basis | None
    age: int = 0  # For a link, how many posts are newer than the one that holds it.

    @property
    def path(self) -> str:
        return self.values.post.path


class Fit(NamedTuple):
    pattern: str
    rivals: list[str]
    sightings: list[Sighting]  # Those that it explains.


def count_posts(sightings: Sequence[Sighting]) -> int:
    return len({each.path for each in sightings})


def best_fit(sightings: Sequence[Sighting], spelling: Spelling) -> Fit | None:
    """Return the pattern that explains most posts, with the others that the evidence cannot tell from it."""

    def explained(pattern: str, among: Sequence[Sighting]) -> list[Sighting]:
        return [each for each in among if spelling(each.values.fill(pattern) or "?") == spelling(each.url_path)]

    def score(pattern: str, among: Sequence[Sighting]) -> tuple[int, bool, int]:
        found = explained(pattern, among)
        exact = sum(each.values.fill(pattern) == each.url_path for each in found)
        # Files are often named after their titles, and sites that could use either use the name.
        return count_posts(found), not uses_title(pattern), exact

    sample = _spread(sightings, SAMPLE)
    scores: dict[str, tuple[int, bool, int]] = {}
    unexplained = list(sample)
    for _ in range(MAX_EXAMPLES):
        if not unexplained:
            break
        example = unexplained.pop(len(unexplained) // 2)
        if found := patterns_for(example.values, example.url_path):
            scores |= {pattern: score(pattern, sample) for pattern in found if pattern not in scores}
            done = set(explained(max(found, key=scores.__getitem__), unexplained))
            unexplained = [each for each in unexplained if each not in done]
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    tied = [pattern for pattern in scores if scores[pattern][:2] == scores[best][:2]]

    # The few posts that the sample missed may be the ones that tell two tokens apart.
    fitting = explained(best, sightings)
    for _ in range(3):
        known = set(fitting)
        missed = _spread([each for each in sightings if each not in known], SAMPLE)
        trial = [*_spread(fitting, SAMPLE), *missed]
        better = max([best, *tied, *variants(best)], key=lambda pattern: score(pattern, trial)[0]) if missed else best
        if better == best or len(wider := explained(better, sightings)) <= len(fitting):
            break
        best, fitting = better, wider

    witnesses = _spread(fitting, SAMPLE * 3)
    # Links are written with and without the last slash, and the example may have been one of the few.
    best = max(best, best[:-1] if best.endswith("/") else best + "/", key=lambda pattern: score(pattern, witnesses))
    others = dict.fromkeys([*tied, *variants(best), *(f"/:{name}" for name in OWN_URL_TOKENS)])
    rivals = [other for other in others if other != best and not _contradicted(other, witnesses, spelling)]
    return Fit(best, rivals[:MAX_RIVALS], fitting)


def _contradicted(pattern: str, sightings: Sequence[Sighting], spelling: Spelling) -> bool:
    urls = ((each.values.fill(pattern), each.url_path) for each in sightings)
    return any(url and spelling(url) != spelling(seen) for url, seen in urls)


def _spread(items: Sequence[T], count: int) -> Sequence[T]:
    """Return at most `count` of the items, from all over."""
    return items[:: -(-len(items) // count) or 1]
