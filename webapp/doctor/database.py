"""Checking the database without making, migrating or marking it, as every other way of opening it may."""

import os
import sqlite3
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask
from sqlalchemy import event
from sqlalchemy.exc import DBAPIError

from webapp.doctor import machine
from webapp.doctor.findings import Verdict, fault, ok, warning
from webapp.errors import PermanentError, StorageError
from webapp.models import db, schema, storage

NOT_SET_UP = warning("Nothing is set up yet.", "Run `blog-manager serve`, and open the link that it prints.")
OLDER = warning(
    "The data is from an earlier version, so its blogs and accounts were not checked.",
    "Start the app, which upgrades it, then run this again.",
)


class State(NamedTuple):
    verdict: Verdict
    has_data: bool = False
    is_readable: bool = False  # By this version's models.


def check(app: Flask, patience: int) -> State:
    """Give the app a database that refuses every write, and say how that is."""
    try:
        schema.attach(app, patience=patience)
    except PermanentError as error:
        return State(fault(error, "Write it as in postgresql://user:password@host/name, or unset it to use SQLite."))
    with app.app_context():
        event.listen(db.engine, "connect", _refuse_writes)
        try:
            return _read()
        except DBAPIError as error:
            return State(_explain(error))
        except StorageError as error:
            return State(fault(error, machine.how_to_restore()))
        except PermanentError as error:
            return State(fault(error, "Or restore the backup that was taken before that upgrade."), has_data=True)
        finally:
            db.session.remove()
            db.engine.dispose()


def _read() -> State:
    file = Path(str(db.engine.url.database)) if db.engine.name == "sqlite" else None
    is_absent = file and not file.exists()
    if is_absent and storage.was_opened():
        raise StorageError(storage.GONE)
    version = None if is_absent else schema.checked_version()
    if not version:
        return State(NOT_SET_UP)
    if storage.is_damaged():
        raise StorageError(storage.DAMAGED)
    if file and not os.access(file, os.W_OK):
        return State(fault(f"{file} is read-only.", "Let the app's user write to it."), has_data=True)
    if version != schema.latest_version():
        return State(OLDER, has_data=True)
    found = "The SQLite database is sound" if file else "PostgreSQL answers"
    return State(ok(f"{found}, and its tables are up to date."), has_data=True, is_readable=True)


def _explain(error: DBAPIError) -> Verdict:
    """Never in the driver's own words, which may quote the URL."""
    known = storage.explain(error.orig) if error.orig else None
    sentence = str(known or (storage.FAILING if db.engine.name == "sqlite" else storage.SERVER_AWAY))
    if db.engine.name == "sqlite" and sentence != storage.DAMAGED:
        return fault(sentence, f"Check the disk, owner and permissions of {db.engine.url.database}.")
    return fault(sentence, machine.how_to_restore())


def _refuse_writes(connection: Any, _: object) -> None:
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA query_only = ON")
    else:
        connection.read_only = True
