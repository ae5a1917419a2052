"""How alike two texts are, going by the pairs of neighbouring words that they share.

Case, punctuation, line breaks and the order of paragraphs count for little or nothing. The work is linear.
"""

import re
from collections.abc import Set
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from webapp.content.words import fold, space_out

MOSTLY = 0.5  # The likeness from which two texts say mostly the same. Git draws the line for a rename here too.
MAX_CHARACTERS = 200_000
SKETCH_PAIRS = 256
_WORD = re.compile(r"[^\W_]+")

# The lowest hashes of a text's pairs, in order. They are a fair sample of it, and small enough to store.
Sketch = list[int]


class Overlap(NamedTuple):
    likeness: float  # From 0 to 1.
    shared: int  # How many pairs that rests on. A handful proves little.


def likeness(one: str, other: str) -> float:
    """Return the share of their wording that two texts have in common, from 0 to 1. Empty texts have none."""
    return overlap(sketch(one), sketch(other)).likeness


def mostly_same(one: str, other: str) -> bool:
    return likeness(one, other) >= MOSTLY


def word_pairs(text: str) -> set[int]:
    """Return a hash of each pair of neighbouring words. The hashes are the same in every process."""
    words = _WORD.findall(fold(space_out(text[:MAX_CHARACTERS])))
    pairs = map(" ".join, pairwise(words)) if len(words) > 1 else words
    return {crc32(pair.encode()) for pair in pairs}


def sketch(text: str) -> Sketch:
    return sorted(word_pairs(text))[:SKETCH_PAIRS]


def overlap(one: Sketch, other: Sketch, ignoring: Set[int] = frozenset()) -> Overlap:
    """Compare two sketches, leaving out the pairs in `ignoring`."""
    # A full sketch says nothing about hashes above its last, so both are compared only that far.
    ceiling = min((each[-1] for each in (one, other) if len(each) == SKETCH_PAIRS), default=2**32)
    ours = {pair for pair in one if pair <= ceiling and pair not in ignoring}
    theirs = {pair for pair in other if pair <= ceiling and pair not in ignoring}
    shared = len(ours & theirs)
    return Overlap(2 * shared / (len(ours) + len(theirs)) if shared else 0.0, shared)
