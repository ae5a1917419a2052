"""New databases for tests."""

import secrets
from contextlib import contextmanager

import pytest
from sqlalchemy import create_engine, make_url

from webapp.app import create_core
from webapp.models import db


class SharedStatements(dict):
    """Compiled SQL, kept from test to test. SQLAlchemy's own cache goes by the engine, and each test has a new one."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((key[0].name, *key[1:]), statement)


STATEMENTS = SharedStatements()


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
