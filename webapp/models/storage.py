"""Faults of the disk and of the database, each as one sentence with its remedy.

Anyone may see these sentences on the login page, so they name no path.
"""

import errno
import hashlib
import logging
import math
import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from flask import current_app
from sqlalchemy import Engine, event, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import ConnectionPoolEntry

from webapp import settings
from webapp.errors import StorageError
from webapp.git.diagnosis import GitError
from webapp.models.base import db

RESTORE = "stop blog-manager and run `blog-manager restore` with a backup, or move the data folder away to start afresh"
FULL = "The disk is full, so nothing can be saved: free some space, then try again."
READ_ONLY = "The data folder is read-only, so nothing can be saved: make it writable, then try again."
FAILING = "The database could not be read or written: check that its disk has room and is writable, then try again."
DAMAGED = f"The database is damaged: {RESTORE}."
GONE = f"The database has been emptied or deleted: {RESTORE}."
REPLACED = "The database file was replaced while it was open: restart blog-manager."
SERVER_AWAY = "PostgreSQL cannot be reached, or refuses the login: start it, or correct BLOG_MANAGER_DATABASE_URL."
SERVER_READ_ONLY = "PostgreSQL is read-only, so nothing can be saved: make it writable, then try again."
SERVER_DAMAGED = "The PostgreSQL database is damaged: restore it from a dump."
SERVER_EMPTIED = (
    "The PostgreSQL database is empty: restore it from a dump, or move the data folder away to start afresh."
)

BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EFBIG: FULL, errno.EROFS: READ_ONLY}
BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_CANTOPEN: FAILING,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
}
BY_SQLSTATE = {"53100": FULL, "25006": SERVER_READ_ONLY, "42P01": SERVER_EMPTIED, "XX001": SERVER_DAMAGED}

MIN_FREE_BYTES = 2**20
LATEST_FAULT = "latest storage fault"
REMEMBERED_SECONDS = 5  # For how long a failed write counts against health.

log = logging.getLogger(__name__)


def explain(error: BaseException) -> StorageError | None:
    """Return the error in the owner's words if the disk or the database is at fault, and otherwise None."""
    if isinstance(error, StorageError):
        return error
    if isinstance(error, GitError):  # git has many ways to say it, so the disk is asked instead.
        sentence = _disk_problem()
    elif isinstance(error, OSError):
        sentence = BY_ERRNO.get(error.errno or 0)
    elif isinstance(error, sqlite3.Error):
        sentence = BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    else:
        sentence = BY_SQLSTATE.get(getattr(error, "sqlstate", None) or "")
    if sentence == FAILING:  # SQLite says no more than that, but the disk may.
        sentence = _disk_problem() or FAILING
    return StorageError(sentence) if sentence else None


def problem() -> str | None:
    """Return what is known to be wrong with the disk or the database. It is cheap enough for every page."""
    if _damage_mark().exists():
        return DAMAGED
    sentence, until = current_app.extensions.get(LATEST_FAULT, (None, 0))
    return sentence if time.monotonic() < until else _disk_problem()


def require_room() -> None:
    """Raise if the disk is full or read-only."""
    if sentence := _disk_problem():
        raise StorageError(sentence)


def probe() -> str | None:
    """Like `problem`, but also ask the database."""
    try:
        db.session.execute(text("SELECT version_num FROM alembic_version"))
    except StorageError as error:
        return str(error)
    return problem()


def look_for_damage() -> None:
    """Read all of a SQLite database, so that damage is noticed before a page needs that part."""
    if db.engine.name != "sqlite":
        return
    if is_damaged():
        _remember(DAMAGED)
        raise StorageError(DAMAGED)
    _damage_mark().unlink(missing_ok=True)


def is_damaged() -> bool:
    return db.engine.name == "sqlite" and db.session.scalar(text("PRAGMA quick_check(1)")) != "ok"


def free_bytes(folder: Path) -> float:
    disk = os.statvfs(folder)
    return disk.f_bavail * disk.f_frsize if disk.f_blocks else math.inf  # Some network disks tell no size.


def watch(engine: Engine) -> None:
    """Have the engine raise `StorageError`, and never make a new file in the place of a lost database."""
    event.listen(engine, "handle_error", _translate)
    if engine.name == "sqlite":
        file = Path(str(engine.url.database))
        event.listen(engine, "do_connect", lambda *_: _require_file(file))
        event.listen(engine, "checkout", lambda _, connection, __: _require_same_file(file, connection))


def was_opened() -> bool:
    """Say whether this data folder has had this database before, which must then not be set up afresh."""
    # Only a database can have asked for mirrors. They tell of one that was last opened before there were marks.
    return _opened_mark().exists() or (not settings.external_database_url() and (settings.home() / "mirrors").exists())


def mark_opened() -> None:
    if not _opened_mark().exists():
        _opened_mark().touch()


def _remember(sentence: str) -> None:
    current_app.extensions[LATEST_FAULT] = (sentence, time.monotonic() + REMEMBERED_SECONDS)
    if sentence == DAMAGED:
        with suppress(OSError):
            _damage_mark().touch()


def _translate(context: ExceptionContext) -> StorageError | None:
    if context.is_pre_ping:  # The pool makes a new connection by itself.
        return None
    error = explain(context.original_exception)
    is_unreachable = context.is_disconnect or context.connection is None
    if not error and is_unreachable and isinstance(context.sqlalchemy_exception, OperationalError):
        log.warning("The database said: %s", str(context.original_exception).partition("\n")[0])
        error = StorageError(SERVER_AWAY if context.dialect.name == "postgresql" else FAILING)
    if error:
        _remember(str(error))
    return error


def _require_file(file: Path) -> None:
    if not (file.exists() and file.stat().st_size) and was_opened():
        raise StorageError(GONE)


def _require_same_file(file: Path, connection: ConnectionPoolEntry) -> None:
    """Refuse a connection whose file was deleted. It would go on working, and all that it saved would be lost."""
    _require_file(file)
    inode = file.stat().st_ino
    if connection.info.setdefault("inode", inode) != inode:
        raise StorageError(REPLACED)


def _disk_problem() -> str | None:
    folder = settings.home()
    if not os.access(folder, os.W_OK):
        return READ_ONLY
    return FULL if free_bytes(folder) < MIN_FREE_BYTES else None


def _opened_mark() -> Path:
    name = hashlib.sha256((settings.external_database_url() or "").encode()).hexdigest()[:12]
    return settings.home() / f"database-{name}.opened"


def _damage_mark() -> Path:
    return settings.home() / "database.damaged"
