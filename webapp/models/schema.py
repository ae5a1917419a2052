"""Opening the database, and bringing its tables up to date."""

import sqlite3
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


def connect(app: Flask) -> None:
    """Open the app's database, and make or migrate its tables."""
    url = settings.database_url()
    options: dict[str, object] = {"hide_parameters": True, "max_overflow": 40}
    if url.startswith("sqlite"):
        options["connect_args"] = {"timeout": 60}
    else:
        options |= {"pool_pre_ping": True, "connect_args": {"options": KEEPALIVES, "connect_timeout": 10}}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    try:
        db.init_app(app)
    except ArgumentError:
        raise PermanentError("BLOG_MANAGER_DATABASE_URL is not a SQLite or PostgreSQL URL.") from None
    except ImportError:
        raise PermanentError("PostgreSQL needs its driver: install this package with the `postgres` extra.") from None
    with app.app_context():
        if db.engine.name == "sqlite":
            event.listen(db.engine, "connect", _tune_sqlite)
        storage.watch(db.engine)
        try:
            migrate()
            storage.mark_opened()
        except DBAPIError as error:
            raise PermanentError(f"The database could not be opened: {str(error.orig).splitlines()[0]}") from None


def migrate() -> None:
    # Alembic is slow to import, so the usual case, nothing to do, goes by the file names.
    known = sorted(file.name[:4] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
    was_opened = storage.was_opened()  # Asked first, as another process may be setting it up right now.
    version = _version()
    if version == known[-1]:
        return
    if was_opened and not version:
        raise StorageError(storage.GONE if db.engine.name == "sqlite" else storage.SERVER_EMPTIED)
    if version and version not in known:
        raise PermanentError("This data was written by a newer blog-manager. Upgrade to open it.")

    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with holding("migrate", patience=600), db.engine.connect() as connection:
        if db.engine.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN")  # Python's driver would commit each CREATE by itself.
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()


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
