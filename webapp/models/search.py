"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL. Both are given the same words."""

import re
from collections.abc import Iterable, Sequence
from math import inf

from sqlalchemy import Select, TableClause, Text, cast, column, delete, func, literal_column, select, table

from webapp.content.words import fold, space_out
from webapp.models.base import db

MAX_PHRASES = 12
# In whole texts, nearly every post has a word that starts with any two letters, and finding them all is slow.
MIN_PREFIX = 3
# A tsvector holds at most a megabyte.
POSTGRES_MAX_CHARACTERS = 100_000

HEADINGS = table("search_headings", column("rowid"), column("words"))
TEXTS = table("search_texts", column("rowid"), column("words"))


def store(posts: Sequence[tuple[int, str, str]]) -> None:
    """Index each (post id, title and tags, the rest)."""
    forget([post_id for post_id, _, _ in posts])
    _insert(HEADINGS, [(post_id, heading) for post_id, heading, _ in posts])
    _insert(TEXTS, [(post_id, f"{heading} {body}") for post_id, heading, body in posts])


def forget(post_ids: Sequence[int] | Select[int]) -> None:
    for index in (HEADINGS, TEXTS):
        db.session.execute(delete(index).where(index.c.rowid.in_(post_ids)))


def phrases(typed: str) -> list[list[str]]:
    """Return typed text as runs of words that must all be found. Nothing in it is syntax but "quoted phrases"."""
    parts = re.findall(r'"[^"]*"|[^\s"]+', typed)[:MAX_PHRASES]
    runs = [_words(part[:200]) for part in parts]
    return [words for words in runs if words]


def find(typed: str) -> tuple[set[int], set[int]]:
    """Return the ids of posts that hold every phrase: those that do in their title and tags, and the others."""
    wanted = phrases(typed)
    if not wanted:
        return set(), set()
    in_heading = in_headings(typed)
    return in_heading, _matching(TEXTS, wanted, MIN_PREFIX) - in_heading


def in_headings(typed: str) -> set[int]:
    """Return the ids of posts that hold every phrase in their title and tags."""
    wanted = phrases(typed)
    return _matching(HEADINGS, wanted, 1) if wanted else set()


def with_any(texts: Iterable[str]) -> set[int]:
    """Return the ids of posts that have the words of one of these texts, in a row."""
    return {post_id for text in texts for post_id in _matching(TEXTS, [_words(text)], inf)}


def has_words(text: str) -> bool:
    return bool(_words(text))


def _insert(index: TableClause, rows: list[tuple[int, str]]) -> None:
    if db.engine.name == "sqlite":
        values = "?, ?"
        rows = [(post_id, space_out(text)) for post_id, text in rows]
    else:
        values = "%s, to_tsvector('simple', %s)"
        rows = [(post_id, " ".join(_words(text[:POSTGRES_MAX_CHARACTERS]))) for post_id, text in rows]
    db.session.connection().exec_driver_sql(f"INSERT INTO {index.name} (rowid, words) VALUES ({values})", rows)


def _matching(index: TableClause, wanted: list[list[str]], min_prefix: float) -> set[int]:
    def ending(words: list[str], wildcard: str) -> str:
        return wildcard if len(words[-1]) >= min_prefix else ""  # The last word may still be half typed.

    if db.engine.name == "sqlite":
        query = " ".join(f'"{" ".join(words)}"' + ending(words, "*") for words in wanted)
        holds = literal_column(index.name).op("MATCH")(query)
    else:
        query = " & ".join(" <-> ".join(f"'{word}'" for word in words) + ending(words, ":*") for words in wanted)
        holds = index.c.words.op("@@")(func.to_tsquery("simple", query))
    # One value, because a row for each of 100,000 ids would take longer than the search.
    ids = db.session.scalar(select(func.aggregate_strings(cast(index.c.rowid, Text), " ")).where(holds))
    return set(map(int, (ids or "").split()))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(space_out(text)))
