"""The post that a broken link most likely meant."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz, process

from webapp.checks.posts import CheckedPost
from webapp.content import slugs
from webapp.content.paths import folder_of, name_of, stem_of
from webapp.content.urls.matching import loose, without_date

LIKENESS, LIKENESS_ON_THE_DAY = 85, 50  # Out of 100.

_ENDING = re.compile(r"\.(?:aspx|php)$", re.I)
_DAY = re.compile(r"(\d{4})[/-](\d\d)[/-](\d\d)")


class Near(NamedTuple):
    post: CheckedPost | None = None
    is_sure: bool = False  # It alone has the very name that the link has.


class Nearest:
    def __init__(self, posts: Sequence[CheckedPost]) -> None:
        self._posts = [post for post in posts if not post.draft]
        self._found: dict[tuple[str, str], Near] = {}

    def to_url(self, url: str) -> Near:
        return self._find(name_of(loose(url)), url)

    def to_name(self, name: str) -> Near:
        return self._find(name, name)

    def _find(self, name: str, whole: str) -> Near:
        day = _DAY.search(whole)
        asked = _key(name), "-".join(day.groups()) if day else ""
        if asked not in self._found:
            self._found[asked] = self._search(*asked)
        return self._found[asked]

    def _search(self, key: str, day: str) -> Near:
        on_the_day = self._by_day.get(day, [])
        namesakes = [] if key.isdigit() else self._by_key.get(key, [])
        if namesakes:
            likeliest = [post for post in namesakes if post in on_the_day] or namesakes
            return Near(likeliest[0], len(likeliest) == 1)
        names = {each: post for post in on_the_day for each in _keys(post)}
        if found := process.extractOne(key, list(names), scorer=fuzz.ratio, score_cutoff=LIKENESS_ON_THE_DAY):
            return Near(names[found[0]])
        for alike, _, _ in process.extract(key, list(self._by_key), scorer=fuzz.ratio, score_cutoff=LIKENESS):
            if re.sub(r"\D", "", alike) == re.sub(r"\D", "", key):  # Another part or version is another post.
                return Near(self._by_key[alike][0])
        return Near(on_the_day[0]) if len(on_the_day) == 1 else Near()

    @cached_property
    def _by_key(self) -> dict[str, list[CheckedPost]]:
        by_key = defaultdict(list)
        for post in self._posts:
            for key in _keys(post):
                by_key[key].append(post)
        return dict(by_key)

    @cached_property
    def _by_day(self) -> dict[str, list[CheckedPost]]:
        by_day = defaultdict(list)
        for post in self._posts:
            if post.day:
                by_day[post.day.isoformat()].append(post)
        return by_day


def _keys(post: CheckedPost) -> set[str]:
    file = name_of(stem_of(post.path))
    file = name_of(folder_of(post.path)) if file.lstrip("_").partition(".")[0] == "index" else file
    return set(map(_key, (name_of(loose(post.url_path or "")), file, post.title))) - {""}


def _key(name: str) -> str:
    """Return a name's letters and digits, on which the ways to make a slug agree."""
    name = _ENDING.sub("", name)
    return slugs.zola(without_date(name) or name).replace("-", "")
