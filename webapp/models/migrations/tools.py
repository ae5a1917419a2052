"""Steps that migrations share. SQLite alters tables in place here: rebuilding one would delete what refers to it."""

from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op


def rename_column(table: str, old: str, new: str) -> None:
    op.execute(f'ALTER TABLE {table} RENAME COLUMN "{old}" TO "{new}"')


def add_reference(table: str, column: str, target: str, on_delete: str) -> None:
    """Add a nullable column that refers to the id of `target`."""
    reference = f"CONSTRAINT fk_{table}_{column} REFERENCES {target} (id) ON DELETE {on_delete}"
    op.execute(f"ALTER TABLE {table} ADD COLUMN {column} INTEGER {reference}")


def replace_values(table: str, column: str, replacements: dict[str, str]) -> None:
    rows = sa.table(table, sa.column(column))
    for old, new in replacements.items():
        op.execute(rows.update().where(rows.c[column] == old).values({column: new}))


def rewrite_json(table: str, column: str, rewrite: Callable[[Any], Any], where: str = "true") -> None:
    """Pass each stored value that is not null through `rewrite`."""
    rows = sa.table(table, sa.column("id"), sa.column(column, sa.JSON(none_as_null=True)))
    connection = op.get_bind()
    for row_id, value in connection.execute(sa.select(rows).where(sa.text(where))).all():
        if value is not None:
            connection.execute(rows.update().where(rows.c.id == row_id).values({column: rewrite(value)}))
