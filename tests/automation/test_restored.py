"""Data that comes back from a backup sends nothing that may have been sent since."""

import shutil
import subprocess

import pytest
from sqlalchemy import make_url

from tests.support.writer import DRAFT, new
from webapp.automation import restored
from webapp.messaging import transaction
from webapp.models import db

sqlite = pytest.mark.sqlite


def close_database():
    transaction.commit()
    db.session.close()
    db.engine.dispose()


@pytest.fixture
def back_up(cli, home, tmp_path, database_url):
    """Back up in one of several ways. Returns a function that puts the data back and opens it."""
    saved = tmp_path / "saved"

    def run(way="archive"):
        restored.check_and_reseal()  # As the clock does when it starts.
        close_database()
        if way == "archive":
            cli("backup", saved)
        elif way == "dump":
            url = make_url(database_url).set(drivername="postgresql").render_as_string(hide_password=False)
            subprocess.run(["pg_dump", "--format=custom", f"--file={saved}", url], check=True)
        else:
            shutil.copytree(home, saved, symlinks=True)

        def put_back():
            close_database()
            if way == "archive":
                cli("restore", saved, "--yes")
            elif way == "dump":
                subprocess.run(["pg_restore", "--clean", f"--dbname={url}", saved], check=True)
            elif way == "file":
                shutil.copy2(saved / "blog-manager.db", home)
            else:
                shutil.rmtree(home)
                shutil.copytree(saved, home, symlinks=True)
            cli("blogs")

        return put_back

    return run


@pytest.mark.parametrize(
    "way",
    [
        pytest.param("archive", marks=sqlite),
        pytest.param("folder", marks=sqlite),
        pytest.param("file", marks=sqlite),
        pytest.param("dump", marks=[pytest.mark.postgres, pytest.mark.slow]),
    ],
)
def test_what_auto_share_sent_since_the_backup_is_asked_about(writer, back_up, way):
    writer.turn_on()
    writer.push(new("glaze", extra=DRAFT))
    put_back = back_up(way)
    writer.push(new("kiln") | new("glaze"))
    assert len(writer.service.delivered) == 2
    writer.service.posted.clear()  # So that no look-up could find them.

    put_back()
    writer.sync()
    assert writer.sent == [] and writer.questions.count("may have been sent after the backup") == 2
    writer.push(new("slip"))
    assert writer.sent == ["Slip"]


def test_data_that_stays_where_it_is_is_never_taken_for_a_copy(writer, cli):
    writer.turn_on()
    writer.push(new("kiln") | new("glaze", extra=DRAFT))
    close_database()
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM" if db.engine.name == "sqlite" else "VACUUM (FULL, FREEZE) settings")
    cli("blogs")
    writer.push(new("glaze"))
    assert writer.sent == ["Kiln", "Glaze"]


def test_data_from_a_disk_snapshot_is_settled_in_place(writer, cli):
    writer.turn_on()
    writer.repo.push(new("kiln"))
    cli("restore", "--in-place")
    writer.sync()
    assert writer.sent == [] and "Kiln" in writer.questions
    assert "either" in cli("restore", fails=True).stderr
