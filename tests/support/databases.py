"""New databases for tests."""

import secrets
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url

from webapp.app import create_core
from webapp.models import db


def migrate(home, url):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLOG_MANAGER_HOME", str(home))
        patch.setenv("BLOG_MANAGER_DATABASE_URL", url)
        with create_core().app_context():
            db.engine.dispose()


class Postgres:
    """A PostgreSQL server."""

    def __init__(self, url):
        self._url = make_url(url).set(drivername="postgresql+psycopg")
        self._engine = create_engine(self._url, isolation_level="AUTOCOMMIT")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._engine.dispose()

    @contextmanager
    def database(self, template="template1"):
        """Yield the URL of a new database, which is dropped afterwards."""
        name = f"test_{secrets.token_hex(6)}"
        with self._engine.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
            yield self._url.set(database=name).render_as_string(hide_password=False)
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
