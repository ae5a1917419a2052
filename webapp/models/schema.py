"""Opening the database, and bringing its tables up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from flask import Flask
from sqlalchemy import event, inspect, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from webapp import settings
from webapp.errors import PermanentError, StorageError
from webapp.models import storage
from webapp.models.base import db
from webapp.models.locks import holding

MIGRATIONS = Path(__file__).parent / "migrations"
# A machine that vanishes must not keep its locks: PostgreSQL notices within half a minute.
KEEPALIVES = "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3"


def connect(app: Flask, before_migrating: Callable[[str], None]) -> None:
    """Open the app's database, and make or migrate its tables.

    `before_migrating` is given the version of tables that are about to change. If it raises, they stay as they are.
    """
    attach(app)
    with app.app_context():
        storage.watch(db.engine)
        try:
            _migrate(before_migrating)
            storage.mark_opened()
        except DBAPIError as error:
            raise PermanentError(f"The database could not be opened: {str(error.orig).splitlines()[0]}") from None


def attach(app: Flask, *, patience: int = 10) -> None:
    """Give the app its database, without opening it. `patience` is the seconds that a server has to answer."""
    url = settings.database_url()
    options: dict[str, object] = {"hide_parameters": True, "max_overflow": 40}
    if url.startswith("sqlite"):
        options["connect_args"] = {"timeout": 60}
    else:
        options |= {"pool_pre_ping": True, "connect_args": {"options": KEEPALIVES, "connect_timeout": patience}}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
    except (ArgumentError, ValueError):
        raise PermanentError("BLOG_MANAGER_DATABASE_URL is not a SQLite or PostgreSQL URL.") from None
    except ImportError:
        raise PermanentError("PostgreSQL needs its driver: install this package with the `postgres` extra.") from None
    with app.app_context():
        if db.engine.name == "sqlite":
            event.listen(db.engine, "connect", _tune_sqlite)


def latest_version() -> str:
    return _known_versions()[-1]


def checked_version() -> str | None:
    """Return the version of the tables, or None if there never were any. Raise if they cannot be brought up to date."""
    was_opened = storage.was_opened()  # Asked first, as another process may be setting it up right now.
    version = _version()
    if was_opened and not version:
        raise StorageError(storage.GONE if db.engine.name == "sqlite" else storage.SERVER_EMPTIED)
    if version and version not in _known_versions():
        raise PermanentError("This data was written by a newer blog-manager. Upgrade to open it.")
    return version


def _migrate(before_migrating: Callable[[str], None]) -> None:
    if checked_version() == latest_version():
        return
    with holding("migrate", patience=3600) as held:
        if not held:
            raise PermanentError("Another blog-manager is still upgrading the data. Try again when it has finished.")
        version = checked_version()  # Whoever had the lock before may have done it all.
        if version == latest_version():
            return
        if version:
            before_migrating(version)
        _upgrade()


def _upgrade() -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with db.engine.connect() as connection:
        if db.engine.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN")  # Python's driver would commit each CREATE by itself.
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()


def _known_versions() -> list[str]:
    # Alembic is slow to import, so the usual case, nothing to do, goes by the file names.
    return sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def _version() -> str | None:
    with db.engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            return None
        version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        return version


def _tune_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript(
        "PRAGMA page_size = 16384; PRAGMA foreign_keys = ON; PRAGMA journal_size_limit = 67108864;"
    )
