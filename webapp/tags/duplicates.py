"""Find tags that are probably one tag, spelt in several ways."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from webapp.blogs.counts import all_term_counts
from webapp.content.words import fold
from webapp.models import Blog

# Shorter words that differ by a letter are mostly different words: rust and rest, linux and linus.
MIN_TYPO_LENGTH = 6
# A replaced letter makes another word even more often: testing and texting, design and resign.
MIN_REPLACED_LENGTH = 9
# Only punctuation that joins words is ignored. Any other makes a name: C, C++ and C#; net and .NET; 1.10 and 11.0.
SEPARATORS = re.compile(r"[\s_/,-]+(?!\d)|(?<!\d)[\s_/,-]+|(?<=[^\W\d])\.")
NOT_PLURALS = {"news", "windows", "https", "rails", "canvas", "ios", "less", "sass", "teams", "pandas", "redis", "cors"}


class SpellingDifference(StrEnum):
    CASE = "case"
    ACCENTS = "accents"
    SEPARATORS = "separators"
    PLURAL = "plural"
    SPELLING = "spelling"


IN_WORDS = {
    SpellingDifference.CASE: "in case",
    SpellingDifference.ACCENTS: "in accents",
    SpellingDifference.SEPARATORS: "in hyphens or spaces",
    SpellingDifference.PLURAL: "as singular and plural",
    SpellingDifference.SPELLING: "by one letter",
}


@dataclass(frozen=True)
class Duplicates:
    keep: str  # The most used spelling.
    others: list[str]
    differences: list[SpellingDifference]

    @property
    def reason(self) -> str:
        """Return the differences as the command's JSON names them."""
        return ", ".join(self.differences)

    @property
    def explanation(self) -> str:
        return "Differs only " + " and ".join(IN_WORDS[difference] for difference in self.differences)


def duplicates_in(blog: Blog, taxonomy: str) -> list[Duplicates]:
    """Return the likely duplicates, less those that the owner has said are none. A new spelling is still offered."""
    groups = _remembered(tuple(all_term_counts(blog, taxonomy).items()))
    apart = [set(names) for names in blog.not_duplicates.get(taxonomy, [])]
    remaining = []
    for group in groups:
        others = [other for other in group.others if not any({group.keep, other} <= names for names in apart)]
        if others:
            remaining.append(group if others == group.others else _group(group.keep, others))
    return remaining


def keep_apart(blog: Blog, taxonomy: str, names: Iterable[str], *, is_apart: bool = True) -> None:
    """Remember that these names are no duplicates of each other, or forget that."""
    group = sorted(set(names))
    others = [each for each in blog.not_duplicates.get(taxonomy, []) if each != group]
    blog.not_duplicates = blog.not_duplicates | {taxonomy: [*others, group] if is_apart and group[1:] else others}


@lru_cache(maxsize=16)
def _remembered(counts: tuple[tuple[str, int], ...]) -> list[Duplicates]:
    return find_duplicates(dict(counts))


def find_duplicates(counts: Mapping[str, int]) -> list[Duplicates]:
    groups: dict[str, list[str]] = defaultdict(list)
    for name in counts:
        groups[_plain(name)].append(name)
    for word in list(groups):
        if singular := next((form for form in _singulars(word) if form in groups), None):
            groups[singular] += groups.pop(word)

    # A near spelling joins a more used one, and nothing joins it in turn: chains would link unrelated words.
    by_use = sorted(groups, key=lambda word: -sum(counts[name] for name in groups[word]))
    kept: dict[str, list[str]] = defaultdict(list)
    for word in by_use:
        if len(word) < MIN_TYPO_LENGTH or not word.isascii():
            continue
        shortened = [word, *(word[:place] + word[place + 1 :] for place in range(len(word)))]
        if near := next((other for key in shortened for other in kept.get(key, ()) if _is_typo(word, other)), None):
            groups[near] += groups.pop(word)
        else:
            for key in shortened:
                kept[key].append(word)

    found = []
    for names in (groups[word] for word in by_use if len(groups.get(word, ())) > 1):
        keep, *others = sorted(names, key=lambda name: (-counts[name], name != name.strip().lower(), name))
        found.append(_group(keep, others))
    return found


def _group(keep: str, others: list[str]) -> Duplicates:
    return Duplicates(keep, others, list(dict.fromkeys(_difference(keep, other) for other in others)))


def _plain(name: str) -> str:
    return SEPARATORS.sub("", fold(name)) or name


def _singulars(word: str) -> Iterator[str]:
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss") and word not in NOT_PLURALS:
        yield word[:-1]
        if word.endswith("ies"):
            yield word[:-3] + "y"
        if word.endswith(("ses", "xes", "ches", "shes", "oes")):
            yield word[:-2]


def _is_typo(one: str, other: str) -> bool:
    """Say whether a letter was dropped, added, swapped with the next or replaced: not the first, nor a digit."""
    short, long = sorted((one, other), key=len)
    place = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    if place == 0 or not long[place].isalpha():
        return False
    if len(short) < len(long):
        # At the end, a letter makes a new word (docker, dockerd) unless the word is long.
        fits = short[place:] == long[place + 1 :] and long not in NOT_PLURALS
        return fits and (place < len(short) or len(short) >= MIN_REPLACED_LENGTH)
    if not short[place].isalpha():
        return False
    swapped = short[place : place + 2] == long[place : place + 2][::-1] and short[place + 2 :] == long[place + 2 :]
    return swapped or (len(short) >= MIN_REPLACED_LENGTH and short[place + 1 :] == long[place + 1 :])


def _difference(keep: str, other: str) -> SpellingDifference:
    if keep.lower() == other.lower():
        return SpellingDifference.CASE
    if fold(keep) == fold(other):
        return SpellingDifference.ACCENTS
    short, long = sorted((_plain(keep), _plain(other)), key=len)
    if short == long:
        return SpellingDifference.SEPARATORS
    return SpellingDifference.PLURAL if short in _singulars(long) else SpellingDifference.SPELLING
