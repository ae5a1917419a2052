"""Thousands of rows at a time, without an object or a statement for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from sqlalchemy import Table, bindparam, func, select, text

from webapp.models.base import Record, db

CHUNK = 5000  # Well under either database's limit on the values in one statement.

T = TypeVar("T")


def in_chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def new_ids(model: type[Record], count: int) -> list[int]:
    """Return ids for rows about to be inserted. On SQLite the transaction must hold the write lock already."""
    name = model.__tablename__
    if not count:
        return []
    if db.engine.name == "sqlite":
        last = db.session.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": name}) or 0
        return list(range(last + 1, last + 1 + count))
    return list(db.session.scalars(select(func.nextval(f"{name}_id_seq")).select_from(func.generate_series(1, count))))


def insert_rows(model: type[Record], rows: Sequence[Mapping[str, object]]) -> None:
    """Insert the rows. Converting a column at a time takes half as long as SQLAlchemy's row by row."""
    if not rows:
        return
    table = _table(model)
    dialect = db.engine.dialect
    statement = table.insert().inline().compile(dialect=dialect, column_keys=list(rows[0]))
    columns = {}
    for name in statement.params:
        column = table.c[name]
        default = getattr(column.default, "arg", None)
        values = [row[name] for row in rows] if name in rows[0] else [default] * len(rows)
        convert = column.type.dialect_impl(dialect).bind_processor(dialect)
        columns[name] = map(convert, values) if convert else values
    tuples = zip(*columns.values(), strict=True)
    parameters = list(tuples) if dialect.positional else [dict(zip(columns, row, strict=True)) for row in tuples]
    db.session.connection().exec_driver_sql(str(statement), parameters)


def update_rows(model: type[Record], rows: Sequence[Mapping[str, object]]) -> None:
    """Update the rows, each of which holds its `id` and the new values."""
    if rows:
        table = _table(model)
        changes = [{"key" if name == "id" else name: value for name, value in row.items()} for row in rows]
        db.session.connection().execute(table.update().where(table.c.id == bindparam("key")), changes)


def _table(model: type[Record]) -> Table:
    return Record.metadata.tables[model.__tablename__]
