"""Adding a row that two requests may add at once."""

from importlib import import_module

from webapp.models.base import Record, db


def insert_if_missing(model: type[Record], **values: object) -> None:
    """Insert a row, unless a unique index says that it is there already."""
    insert = import_module(f"sqlalchemy.dialects.{db.engine.name}").insert
    db.session.execute(insert(model).values(**values).on_conflict_do_nothing())
