"""Data that comes back from a backup sends nothing that may have been sent since."""

import shutil
import subprocess
from datetime import timedelta

import pytest
from sqlalchemy import make_url, update

from tests.support.jobs import run_due, run_jobs
from tests.support.processes import PASSWORD
from tests.support.scheduling import FOREVER, plan
from tests.support.writer import DRAFT, new
from webapp.automation import restored
from webapp.crossposting import actions
from webapp.messaging import transaction
from webapp.models import Crosspost, Post, db, now

sqlite = pytest.mark.sqlite
slow = pytest.mark.slow


def close_database():
    transaction.commit()
    db.session.close()
    db.engine.dispose()


@pytest.fixture
def back_up(cli, client, home, tmp_path, database_url):
    """Back up in one of several ways. Returns a function that puts the data back and opens it."""
    saved = tmp_path / "saved"

    def run(way="archive"):
        if way != "unsealed file":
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
            elif way in ("file", "unsealed file"):
                shutil.copy2(saved / "blog-manager.db", home)
            else:
                shutil.rmtree(home)
                shutil.copytree(saved, home, symlinks=True)
            cli("blogs")
            assert client.get("/").status_code != 200, "A login from the backup still works."
            client.submit("/login", {"password": PASSWORD})

        return put_back

    return run


@slow
@pytest.mark.parametrize(
    "way",
    [
        pytest.param("archive", marks=sqlite),
        pytest.param("folder", marks=[sqlite, slow]),
        pytest.param("file", marks=[sqlite, slow]),
        pytest.param("unsealed file", marks=[sqlite, slow]),
        pytest.param("dump", marks=[pytest.mark.postgres, slow]),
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


@slow
def test_data_from_a_disk_snapshot_is_settled_in_place(writer, cli):
    writer.turn_on()
    writer.repo.push(new("kiln"))
    cli("restore", "--in-place")
    writer.client.submit("/login", {"password": PASSWORD})
    writer.sync()
    assert writer.sent == [] and "Kiln" in writer.questions
    assert "either" in cli("restore", fails=True).stderr


@sqlite
def test_scheduled_sends_stay_on_the_calendar_and_are_paused_until_one_resume(writer, back_up):
    client = writer.client
    plan(client, writer.account)[1]()
    dates = [each.send_at for each in Crosspost.where()]
    back_up()()
    run_jobs(within=FOREVER)
    assert writer.service.delivered == [] and "failed" not in client.read("/").lower()
    assert client.read("/calendar").count("Paused Old") == 3
    for page in ("/", "/calendar"):
        assert "3 scheduled sends came back from a backup" in client.read(page)

    for _ in ("click", "double click"):
        client.submit("/calendar/resume")
    assert [each.job.run_at for each in Crosspost.where()] == dates and "backup" not in client.read("/")
    run_jobs(within=FOREVER)
    assert len(writer.service.delivered) == 3


@sqlite
@slow
def test_sends_that_fell_due_while_paused_are_spaced_out(writer, back_up):
    plan(writer.client, writer.account)[1]()
    back_up()()
    db.session.execute(update(Crosspost).values(send_at=now() - timedelta(days=1)))
    writer.client.submit("/calendar/resume")
    run_due()
    assert writer.sent == ["Old 1", ("Old 2", "scheduled"), ("Old 3", "scheduled")]


@sqlite
def test_sends_that_were_under_way_or_due_are_asked_about_and_no_retry_repeats_them(writer, back_up):
    plan(writer.client, writer.account, posts=str(Post.named(writer.blog, "2020-01-01-old-1").id))[1]()
    db.session.execute(update(Crosspost).values(send_at=now()))
    actions.send_later(Post.named(writer.blog, "2020-01-02-old-2"), writer.account)
    put_back = back_up()
    run_jobs(within=FOREVER)
    writer.service.posted.clear()

    put_back()
    run_jobs(within=FOREVER)
    assert writer.client.read("/").count("may have been sent after the backup") == 2
    for crosspost in Crosspost.where():
        writer.client.submit(f"/copies/{crosspost.id}/retry")
    run_jobs()
    assert writer.sent == [("Old 1", "unconfirmed"), ("Old 2", "unconfirmed")]
    writer.client.submit(f"/copies/{crosspost.id}/again")
    run_jobs()
    assert writer.sent == [("Old 1", "unconfirmed"), "Old 2"]
