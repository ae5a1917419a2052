"""Which post a file is. This is the only place that decides, for the index and for history alike.

A post is the same post while its words are mostly the same, wherever its file goes. Only when no file has its words
does it go by its path, its URL, its date with its title or file name, or what git would call a rename.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from rapidfuzz import fuzz

from webapp.content.likeness import MOSTLY, overlap, word_pairs
from webapp.content.site import Reading
from webapp.models.deleted_post import Traits

NEARLY_ALL = 0.8
SOMEWHAT = 0.4
ALIKE_LABELS = 80  # Of 100: a title or a file name with a typo mended.
# Shared pairs of words that are more than chance, with and without a date in common.
FEW_PAIRS = 5
ENOUGH_PAIRS = 12
TEMPLATE_USES = 3  # Wording that this many posts have is the blog's, and says nothing about any one post.

# These keep the work linear: a file is compared with the few posts that share most of its rarer clues.
CLUE_PAIRS = 24
MAX_HOLDERS = 20
MAX_COMPARED = 8

_DATE_PREFIX = re.compile(r"^\d{4}-\d\d-\d\d-")
_NUMBER = re.compile(r"\d+")


class Claim(NamedTuple):
    """How well a file answers to a post. Claims compare field by field, and the greater wins."""

    stays: bool  # It has the post's words and is where the post was, so it beats even an exact copy.
    same_bytes: bool
    same_words: bool
    same_path: bool
    likeness: float
    path_likeness: float


def traits_of(path: str, blob: str, post: Reading, sketch: list[int]) -> Traits:
    day = post.date.date() if post.date else None
    return Traits(path, blob, post.title, day, post.locale, post.url_path, sketch)


def template_of(texts: Iterable[str]) -> set[int]:
    """Return the wording that several of these posts share: front matter keys, a footer, a series' outline."""
    uses = Counter(pair for text in texts for pair in word_pairs(text))
    return {pair for pair, count in uses.items() if count >= TEMPLATE_USES}


def match(
    before: Sequence[Traits], after: Sequence[Traits], template: Set[int] = frozenset(), deleted: Sequence[Traits] = ()
) -> dict[int, int]:
    """Map the position of each file in `after` to that of the post that it is. New posts are left out.

    Positions run on from `before` into `deleted`, the posts that went earlier. Of equal claims, the first is taken.
    """
    posts = [*before, *deleted]
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for old, post in enumerate(posts):
        for clue in (*_landmarks(post), *_rare_pairs(post, template)):
            holders[clue].append(old)

    claims = [
        (claim, old, new)
        for new, file in enumerate(after)
        for old in _likeliest(file, holders, template)
        if (claim := _claim(posts[old], file, template, old < len(before)))
    ]
    claims.sort(key=lambda each: (each[0], -each[1]), reverse=True)
    matched: dict[int, int] = {}
    taken = set()
    for _, old, new in claims:
        if new not in matched and old not in taken:
            matched[new] = old
            taken.add(old)
    return matched


def has_same_words(old: Traits, new: Traits, template: Set[int] = frozenset()) -> bool:
    """Say whether two files tell the same story. Posts that only follow one template do not, nor do translations."""
    own = overlap(old.sketch, new.sketch, ignoring=template)
    is_translation = bool(old.locale and new.locale) and old.locale != new.locale
    if is_translation or (_differ_in_number(old.title, new.title) and old.day != new.day):
        # Such posts have much in common without being one: code, names, or the outline of a series.
        return own.likeness >= NEARLY_ALL and own.shared >= ENOUGH_PAIRS
    same_day = old.day is not None and old.day == new.day
    if own.likeness >= MOSTLY and own.shared >= (FEW_PAIRS if same_day else ENOUGH_PAIRS):
        return True
    # With too few words of its own to tell by, its title or file name has to agree as well.
    is_named_alike = _are_alike(old.title, new.title) or _are_alike(_name(old.path), _name(new.path))
    if not is_named_alike:
        return False
    if old.day and new.day and not same_day:
        return own.likeness >= MOSTLY
    return overlap(old.sketch, new.sketch).likeness >= SOMEWHAT


def _claim(old: Traits, new: Traits, template: Set[int], has_just_left: bool) -> Claim | None:
    same_bytes = old.blob == new.blob
    same_words = same_bytes or has_same_words(old, new, template)
    shares_a_mark = not set(_marks(old)).isdisjoint(_marks(new))
    if not (same_words or shares_a_mark or (has_just_left and _is_rename_to_git(old, new))):
        return None
    same_path = old.path == new.path
    stays = same_path and same_words and (old.title == new.title or old.day == new.day)
    likeness = overlap(old.sketch, new.sketch).likeness
    return Claim(stays, same_bytes, same_words, same_path, likeness, fuzz.ratio(old.path, new.path))


def _is_rename_to_git(old: Traits, new: Traits) -> bool:
    """Say whether most of the whole file stayed, front matter included, which is all that a very short post has.

    Git asks no more. Here the date and the language must stay too, or one stub would pass for the next.
    """
    if (old.day, old.locale) != (new.day, new.locale) or _differ_in_number(old.title, new.title):
        return False
    return overlap(old.sketch, new.sketch).likeness >= MOSTLY


def _marks(post: Traits) -> Iterator[Hashable]:
    """Yield what makes a file the same post even when it was wholly rewritten."""
    yield "path", post.path
    if post.url_path:
        yield "url", post.url_path
    if post.day:
        yield "title", post.title, post.day, post.locale
        yield "name", _name(post.path), post.day, post.locale


def _landmarks(post: Traits) -> Iterator[Hashable]:
    """Yield what makes two files worth comparing, whatever their words."""
    yield from _marks(post)
    yield "blob", post.blob
    yield "any title", post.title
    yield "any name", _name(post.path)
    yield "day", post.day


def _rare_pairs(post: Traits, template: Set[int]) -> list[int]:
    return [pair for pair in post.sketch if pair not in template][:CLUE_PAIRS]


def _likeliest(file: Traits, holders: dict[Hashable, list[int]], template: Set[int]) -> set[int]:
    def holding(clues: Iterable[Hashable]) -> Iterator[int]:
        for clue in clues:
            if len(posts := holders.get(clue, ())) <= MAX_HOLDERS:
                yield from posts

    by_words = Counter(holding(_rare_pairs(file, template))).most_common(MAX_COMPARED)
    by_landmarks = Counter(holding(_landmarks(file))).most_common(MAX_COMPARED)
    return {old for old, _ in by_words + by_landmarks} | set(holders.get(("path", file.path), ())[:1])


def _name(path: str) -> str:
    """Return a file's name without its date and extension, or the folder's name for a bundle."""
    folder, _, file = path.rpartition("/")
    stem = file.rpartition(".")[0]
    name = folder.rpartition("/")[2] if stem.partition(".")[0] == "index" else stem
    return _DATE_PREFIX.sub("", name)


def _are_alike(one: str, other: str) -> bool:
    if _NUMBER.findall(one) != _NUMBER.findall(other):
        return False
    return fuzz.ratio(_NUMBER.sub("", one).casefold(), _NUMBER.sub("", other).casefold()) >= ALIKE_LABELS


def _differ_in_number(one: str, other: str) -> bool:
    return one != other and _NUMBER.sub("", one) == _NUMBER.sub("", other)
