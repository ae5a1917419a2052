"""Find front matter keys that are probably another key, spelt in a rare way."""

from collections.abc import Mapping

from webapp.blogs.key_index import KeyCount
from webapp.tags.duplicates import find_duplicates

RARER = 2  # How many times as many posts have the usual spelling, at least.
# Generators give each of these a meaning of its own.
_BOTH_MEANT = [{"category", "categories"}, {"author", "authors"}, {"image", "images"}]


def usual_spellings(counts: Mapping[str, KeyCount]) -> dict[str, str]:
    """Return the usual spelling of each key that has a rare one."""
    return {
        other: group.keep
        for group in find_duplicates({name: count.posts for name, count in counts.items()})
        for other in group.others
        if counts[other].posts * RARER <= counts[group.keep].posts and {other, group.keep} not in _BOTH_MEANT
    }
