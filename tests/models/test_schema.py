"""The migrations and the models describe the same tables."""

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from webapp.messaging import transaction
from webapp.models import db, storage
from webapp.models.base import Record


def test_the_migrations_build_the_tables_that_the_models_describe(app):
    def is_compared(name, kind, _):
        return not (name or "").startswith(("search_headings", "search_texts"))

    with db.engine.connect() as connection:
        differences = compare_metadata(
            MigrationContext.configure(connection, opts={"include_name": is_compared}), Record.metadata
        )
        if db.engine.name == "sqlite":
            # SQLAlchemy cannot read the options of a reference that was added to a table, so SQLite is asked.
            differences = [each for each in differences if each[0] not in ("add_fk", "remove_fk")]
            for table in Record.metadata.sorted_tables:
                found = connection.exec_driver_sql(f"PRAGMA foreign_key_list({table.name})").mappings()
                declared = {(key.parent.name, key.column.table.name, key.ondelete) for key in table.foreign_keys}
                assert {(key["from"], key["table"], key["on_delete"]) for key in found} == declared
    assert differences == []


def test_data_from_a_newer_version_is_left_alone(app, cli):
    db.session.execute(db.text("UPDATE alembic_version SET version_num = '9999'"))
    transaction.commit()
    assert "newer blog-manager" in cli("blogs", fails=True).stderr


@pytest.mark.postgres
def test_a_postgresql_that_is_away_or_emptied_is_named(client, cli, tmp_path):
    away = cli("blogs", fails=True, BLOG_MANAGER_DATABASE_URL=f"postgresql://nobody@/none?host={tmp_path}")
    assert storage.SERVER_AWAY in away.stderr
    db.session.execute(db.text("DROP SCHEMA public CASCADE; CREATE SCHEMA public"))
    transaction.commit()
    assert storage.SERVER_EMPTIED in client.get("/").text
    assert client.get("/healthz").json["status"] == "no storage"
    assert storage.SERVER_EMPTIED in cli("blogs", fails=True).stderr
