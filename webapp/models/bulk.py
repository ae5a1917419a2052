"""Thousands of rows at a time, without an object or a statement for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import TypeVar

from sqlalchemy import Boolean, Insert, Table, Update, bindparam, func, select, text

from webapp.models.base import Record, db
from webapp.models.columns import Choice

CHUNK = 5000  # Well under either database's limit on the values in one statement.

T = TypeVar("T")
Row = Mapping[str, object]


def in_chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    remaining = iter(items)
    while chunk := list(islice(remaining, size)):
        yield chunk


def expect_many_rows() -> None:
    """Tune this process's SQLite connection, for work that goes through all of a blog's posts."""
    if db.engine.name == "sqlite":
        db.session.execute(text("PRAGMA cache_size = -16384"))  # 16 MB, so that no page is handled twice.
        # 4 MB. Each batch then writes over the one before, which is quicker than making the log grow.
        db.session.execute(text("PRAGMA wal_autocheckpoint = 256"))


def new_ids(model: type[Record], count: int) -> list[int]:
    """Return ids for rows about to be inserted. On SQLite the transaction must hold the write lock already."""
    name = model.__tablename__
    if not count:
        return []
    if db.engine.name == "sqlite":
        last = db.session.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": name}) or 0
        return list(range(last + 1, last + 1 + count))
    return list(db.session.scalars(select(func.nextval(f"{name}_id_seq")).select_from(func.generate_series(1, count))))


def insert_rows(model: type[Record], rows: Sequence[Row]) -> None:
    if rows:
        _execute_for_each(model, _table(model).insert().inline(), rows)


def update_rows(model: type[Record], rows: Sequence[Row]) -> None:
    """Update the rows, each of which holds its `id` and the new values."""
    if rows:
        table = _table(model)
        changes = [{"key" if name == "id" else name: value for name, value in row.items()} for row in rows]
        _execute_for_each(model, table.update().where(table.c.id == bindparam("key")), changes)


def _execute_for_each(model: type[Record], statement: Insert | Update, rows: Sequence[Row]) -> None:
    """Run the statement with each row. Converting a column at a time takes half as long as SQLAlchemy's row by row."""
    dialect = db.engine.dialect
    compiled = statement.compile(dialect=dialect, column_keys=list(rows[0]))
    columns = {}
    for name in compiled.positiontup or compiled.params:
        if name in rows[0]:
            values: Iterable[object] = map(itemgetter(name), rows)
        else:
            values = [getattr(_table(model).c[name].default, "arg", None)] * len(rows)
        kind = compiled.binds[name].type
        convert = kind.dialect_impl(dialect).bind_processor(dialect)
        if convert and isinstance(kind, Boolean | Choice):
            convert = cache(convert)  # They have few values.
        columns[name] = map(convert, values) if convert else values
    tuples = zip(*columns.values(), strict=True)
    parameters = list(tuples) if dialect.positional else [dict(zip(columns, row, strict=True)) for row in tuples]
    db.session.connection().exec_driver_sql(str(compiled), parameters)


def _table(model: type[Record]) -> Table:
    return Record.metadata.tables[model.__tablename__]
