"""Finding the permalink patterns that could have given a post its URL."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice
from urllib.parse import unquote

from msgspec.structs import replace

from webapp.content import slugs
from webapp.content.permalinks import TOKEN, TOKENS, PostFacts, Token, split_pattern, url_path
from webapp.content.urls.matching import without_date

MAX_PATTERNS = 60  # For one URL.
MAX_URL = 500

_DAY = re.compile(r"(\d{4})[-_/]?(\d\d)[-_/]?(\d\d)")
_PIECE = re.compile(r"[^\W_]+|.", re.DOTALL)


def _bare_name(post: PostFacts) -> str:
    name = without_date(post.name)
    return without_date(post.folder.rpartition("/")[2]) if name in ("index", "page", "+page") else name


def _path(post: PostFacts) -> str:
    return post.stem.removesuffix("/page").removesuffix("/+page")


def _bare_path(post: PostFacts) -> str:
    return "/".join(filter(None, map(without_date, _path(post).split("/")))).removesuffix("/index")


def _spelt(token: Token, spell: Callable[[str], str]) -> Token:
    return lambda post: _spell_path(token(post) or "", spell)


@lru_cache(maxsize=64)  # Most of a post's names are one and the same.
def _spell_path(path: str, spell: Callable[[str], str]) -> str:
    return "/".join(map(spell, path.split("/")))


def _day_in_path(post: PostFacts) -> datetime | None:
    if found := _DAY.search(post.inner):
        with suppress(ValueError):
            return datetime(int(found[1]), int(found[2]), int(found[3]), tzinfo=UTC)
    return post.date


def _day_in_utc(post: PostFacts) -> datetime | None:
    with suppress(OverflowError, ValueError):
        return post.date and post.date.astimezone(UTC) if post.date and post.date.tzinfo else post.date
    return None


def _on(day: Callable[[PostFacts], datetime | None], token: Token) -> Token:
    return lambda post: token(post if (date := day(post)) is post.date else replace(post, date=date))


def _date_tokens(*names: str) -> list[str]:
    return [prefix + name for prefix in ("", "file_", "utc_") for name in names]


_FILE_NAMES: dict[str, Token] = {
    "file_name": lambda post: post.name,
    "bare_name": _bare_name,
    "bare_slug": lambda post: post.get("slug") or _bare_name(post),
    "file_path": _path,
    "bare_path": _bare_path,
}
_NAMES = {
    **_FILE_NAMES,
    **{f"lower_{name}": _spelt(token, slugs.github) for name, token in _FILE_NAMES.items()},
    **{f"plain_{name}": _spelt(token, slugs.zola) for name, token in _FILE_NAMES.items()},
}
_TITLES: dict[str, Token] = {
    "plain_title": lambda post: slugs.zola(post.title),
    "lower_title": lambda post: slugs.github(post.title),
    "short_title": lambda post: slugs.pelican(post.title),
    "dotted_title": lambda post: slugs.hugo(post.title).lower(),
    "cased_title": lambda post: slugs.hexo(post.title),
    "slug_or_title": lambda post: post.get("slug") or slugs.zola(post.title),
}
_DATES = [["year"], ["month", "i_month"], ["day", "i_day"]]
_EXTRA_TOKENS: dict[str, Token] = {
    **_NAMES,
    **_TITLES,
    **{f"file_{name}": _on(_day_in_path, TOKENS[name]) for names in _DATES for name in names},
    **{f"utc_{name}": _on(_day_in_utc, TOKENS[name]) for names in _DATES for name in names},
    "own_path": lambda post: post.get("path") or None,
    "own_id": lambda post: post.get("id") or None,
    "lower_folder": _spelt(TOKENS["folder"], slugs.github),
}

# The tokens of a family often have one value, so that evidence may not tell them apart. The likeliest comes first.
_NAME_FAMILY = ["slug", *_NAMES]
_TITLE_FAMILY = ["title", *_TITLES]
OWN_URL_TOKENS = ("permalink", "url", "own_path")
_KEY_FAMILIES = [[key] for key in (*OWN_URL_TOKENS, "abbrlink", "own_id")]
_DATE_FAMILIES = [_date_tokens(*names) for names in _DATES]
_NAMING = [_NAME_FAMILY, _TITLE_FAMILY, *_KEY_FAMILIES]
_FAMILIES = [*_NAMING, *_DATE_FAMILIES, ["folder", "lower_folder", "section"], ["category", "categories"]]
_FAMILIES += [["short_month"], ["short_year"]]
_FAMILY_OF = {name: family for family in _FAMILIES for name in family}
NAMING_TOKENS = [name for family in _NAMING for name in family]
DATE_TOKENS = [name for family in _DATE_FAMILIES for name in family]


class Values(dict[str, str | None]):
    """A post's value for each token, worked out when it is first asked for."""

    def __init__(self, post: PostFacts, generators_tokens: Mapping[str, Token]) -> None:
        self.post = post
        self._tokens = generators_tokens

    def __missing__(self, name: str) -> str | None:
        token = _EXTRA_TOKENS.get(name) or self._tokens.get(name) or TOKENS.get(name)
        value = token(self.post) if token else self.post.get(name) or None
        if not (value or "").strip("/") and name in NAMING_TOKENS:
            value = None
        self[name] = value
        return value

    def fill(self, pattern: str) -> str | None:
        """Return the URL that a pattern gives the post, or None if the post lacks a part."""
        start, parts = split_pattern(pattern)
        for name, _, after in parts:
            if (value := self[name]) is None:
                return None
            start += value + after
        return url_path(start)


def patterns_for(values: Values, url: str) -> list[str]:
    """Return the patterns that give a post this URL and that name it, the likeliest first."""
    url = unquote(url)
    if len(url) > MAX_URL:
        return []
    spellings: dict[tuple[str, str], str] = {}
    for family in _FAMILIES:
        for name in family:
            if (value := (values[name] or "").strip("/")) and value in url:
                spellings.setdefault((family[0], value), name)
    tokens = [(name, value) for (_, value), name in spellings.items()]
    found = islice(_Search(url, tokens).patterns(0, frozenset()), MAX_PATTERNS)
    return [pattern for pattern in found if unquote(values.fill(pattern) or "").rstrip("/") == url.rstrip("/")]


def variants(pattern: str) -> Iterator[str]:
    """Yield the pattern with one token replaced by another of its family."""
    for found in TOKEN.finditer(pattern):
        for other in _FAMILY_OF.get(found[1], ()):
            if other != found[1]:
                yield f"{pattern[: found.start()]}:{other}{pattern[found.end() :]}"


def uses_title(pattern: str) -> bool:
    return any(found[1] in _TITLE_FAMILY for found in TOKEN.finditer(pattern))


class _Search:
    """Spells a URL from left to right with tokens and literal text, using each family at most once."""

    def __init__(self, url: str, tokens: Sequence[tuple[str, str]]) -> None:
        self.url = url
        self.tokens = tokens
        self.steps_left = 5000

    def patterns(self, at: int, used: frozenset[str]) -> Iterator[str]:
        self.steps_left -= 1
        if at == len(self.url):
            yield from [""] if "name" in used else []
        elif self.steps_left > 0:
            for text, end, role in self._steps(at, used):
                yield from (text + rest for rest in self.patterns(end, used | {role}))

    def _steps(self, at: int, used: frozenset[str]) -> Iterator[tuple[str, int, str]]:
        url = self.url
        is_date = False
        for name, value in self.tokens:
            role = "name" if name in NAMING_TOKENS else _FAMILY_OF[name][0]
            end = at + len(value)
            if role not in used and url.startswith(value, at):
                is_whole = not url[end : end + 1].isalnum()
                if is_whole or (name in DATE_TOKENS and url[end].isdigit()):
                    is_date = is_date or (is_whole and name in DATE_TOKENS)
                    yield f":{name}", end, role
        # A number that is the post's date is not there by chance, and a token cannot run into a word.
        if not is_date and not (at and url[at - 1].isalnum() and url[at].isalnum()):
            piece = _PIECE.match(url, at)
            assert piece
            yield piece[0].replace("%", "%25").replace(":", "%3A"), piece.end(), ""
