"""Refuse a permalink pattern that cannot give each post its URL, and say why."""

import re
from collections.abc import Collection, Iterable, Mapping
from difflib import get_close_matches

from webapp.content.permalinks import TOKEN
from webapp.errors import PermanentError

EXAMPLE = "/blog/:year/:slug/"
# How other tools write a token: {slug}, {{ slug }}, [...slug], <slug>, %postname%, $slug.
_FOREIGN_TOKEN = re.compile(r"\$?\{+[^{}]*\}+|\[+[^\[\]]*\]+|<[^<>]*>|%[a-z_]{3,}%|\$[a-z]\w*")
_STRAY = re.compile(r"[{}\[\]<>:?#*\\\s]")


def check_pattern(pattern: str, tokens: Collection[str], front_matters: Iterable[Mapping[str, object]] | None) -> None:
    """Raise a `PermanentError` unless each name in the pattern is a token, or a key that some post has.

    `front_matters` is read only as far as needed. None means that the posts are not known yet.
    """
    if re.match(r"[A-Za-z]+://", pattern):
        raise PermanentError(f"A permalink pattern is only what follows the site's URL, such as {EXAMPLE}")
    fixed_text = TOKEN.sub("", pattern)
    if foreign := _FOREIGN_TOKEN.search(fixed_text):
        names = [name for name in re.findall(r"\w+", foreign[0]) if name in tokens]
        raise PermanentError(
            f"{foreign[0]} is not filled in. In a permalink pattern a token starts with a colon: "
            f"write :{names[0] if names else 'slug'}."
        )
    if stray := _STRAY.search(fixed_text):
        raise PermanentError(f"A permalink pattern cannot have “{stray[0]}” there. It looks like {EXAMPLE}")
    names = [token[1] for token in TOKEN.finditer(pattern)]
    if not names:
        raise PermanentError(
            f"With the pattern {pattern} every post would have the same URL. Add a token, such as :slug."
        )
    _check_names([name for name in names if name not in tokens], tokens, front_matters)


def _check_names(
    unknown: list[str], tokens: Collection[str], front_matters: Iterable[Mapping[str, object]] | None
) -> None:
    remaining = iter(front_matters or ())
    while unknown and (values := next(remaining, None)) is not None:
        unknown = [name for name in unknown if not values.get(name)]
    for name in unknown:
        meant = get_close_matches(name.lower(), tokens, n=1, cutoff=0.75)
        if meant or front_matters is not None:
            advice = f"Did you mean :{meant[0]}?" if meant else f"A pattern looks like {EXAMPLE}"
            raise PermanentError(f":{name} is not a permalink token, and no post has it in its front matter. {advice}")
