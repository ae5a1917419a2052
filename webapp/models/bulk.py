"""Thousands of rows at a time, without an object or a statement for each."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Table, bindparam, func, select, text

from webapp.models.base import Record, db

CHUNK = 5000  # Well under either database's limit on the values in one statement.

T = TypeVar("T")


def in_chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def new_ids(model: type[Record], count: int) -> list[int]:
    """Ids for rows about to be inserted. On SQLite the transaction must have written already, to hold the lock."""
    name = model.__tablename__
    if not count:
        return []
    if db.engine.name == "sqlite":
        last = db.session.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": name}) or 0
        return list(range(last + 1, last + 1 + count))
    return list(db.session.scalars(select(func.nextval(f"{name}_id_seq")).select_from(func.generate_series(1, count))))


def insert_rows(model: type[Record], rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        db.session.connection().execute(_table(model).insert(), rows)


def update_rows(model: type[Record], rows: Sequence[dict[str, Any]]) -> None:
    """Each row holds the `id` to change."""
    if rows:
        table = _table(model)
        changes = [{"key" if name == "id" else name: value for name, value in row.items()} for row in rows]
        db.session.connection().execute(table.update().where(table.c.id == bindparam("key")), changes)


def _table(model: type[Record]) -> Table:
    return Record.metadata.tables[model.__tablename__]
