"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL. Both are given the same words."""

import re
from collections.abc import Sequence

from sqlalchemy import Select, TableClause, column, delete, func, literal_column, select, table, text

from webapp.content.words import fold, space_out
from webapp.models.base import db

MAX_WORDS = 12
MIN_PREFIX = 2
# A tsvector holds at most a megabyte.
POSTGRES_MAX_CHARACTERS = 250_000

_index: TableClause = table("post_search", column("rowid"), column("words"))


def store(posts: Sequence[tuple[int, str, str]]) -> None:
    """Index each (post id, title and tags, body)."""
    forget([post_id for post_id, _, _ in posts])
    if db.engine.name == "sqlite":
        rows = [(post_id, space_out(heading), space_out(body)) for post_id, heading, body in posts]
        db.session.connection().exec_driver_sql("INSERT INTO post_search (rowid, heading, body) VALUES (?, ?, ?)", rows)
    else:
        vector = "setweight(to_tsvector('simple', :heading), 'A') || to_tsvector('simple', :body)"
        values = [
            {
                "id": post_id,
                "heading": " ".join(_words(heading)),
                "body": " ".join(_words(body[:POSTGRES_MAX_CHARACTERS])),
            }
            for post_id, heading, body in posts
        ]
        db.session.execute(text(f"INSERT INTO post_search (rowid, words) VALUES (:id, {vector})"), values)


def forget(post_ids: Sequence[int] | Select[int]) -> None:
    db.session.execute(delete(_index).where(_index.c.rowid.in_(post_ids)))


def phrases(typed: str) -> list[list[str]]:
    """Any typed text as runs of words that must all be found. Nothing in it is syntax, except "quoted phrases"."""
    return [words for part in re.findall(r'"[^"]*"|[^\s"]+', typed)[:MAX_WORDS] if (words := _words(part))]


def matching(wanted: list[list[str]], *, heading_only: bool = False) -> Select[int]:
    """Ids of the posts that hold every phrase. Each phrase's last word may still be half typed."""
    ids = select(_index.c.rowid)
    open_ended = [(words, len(words[-1]) >= MIN_PREFIX) for words in wanted]
    if db.engine.name == "sqlite":
        query = " ".join(f'"{" ".join(words)}"{"*" * prefix}' for words, prefix in open_ended)
        return ids.where(literal_column("post_search").op("MATCH")(f"heading : ({query})" if heading_only else query))
    weight = "A" * heading_only
    query = " & ".join(
        " <-> ".join(
            f"'{word}':{'*' * (prefix and place == len(words))}{weight}" for place, word in enumerate(words, 1)
        )
        for words, prefix in open_ended
    )
    return ids.where(_index.c.words.op("@@")(func.to_tsquery("simple", re.sub(r":(?![*A])", "", query))))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(space_out(text)))
