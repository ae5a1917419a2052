"""The backups that the app takes by itself."""

import tarfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine
from hypothesis import given, settings
from hypothesis import strategies as st

from tasks.clock import Clock
from tasks.runner import perform
from tests.support.jobs import open_jobs, run_jobs
from tests.support.processes import PASSWORD
from tests.support.repos import JEKYLL, post
from webapp.installation import backup, kept_backups
from webapp.installation.daily_backup import back_up_when_due
from webapp.installation.kept_backups import Kept, surplus
from webapp.messaging import transaction
from webapp.models import db, now

sqlite = pytest.mark.sqlite
FILES = {**JEKYLL, "_posts/2020-01-01-a.md": post("A")}
START = datetime(2031, 5, 4, 9, tzinfo=UTC)


@pytest.fixture
def folder(home, monkeypatch):
    monkeypatch.delenv("BLOG_MANAGER_BACKUPS")
    return home / "backups"


def tick(**later):
    with time_machine.travel(now() + timedelta(**later)):
        back_up_when_due()
        run_jobs()


@sqlite
def test_one_is_taken_each_day_and_holds_no_other(folder, client, make_blog):
    tick()
    assert not folder.exists() and "None yet" in client.read("/settings")
    make_blog(FILES)
    Clock().tick()
    run_jobs()
    [first] = folder.iterdir()
    assert f"Checked The latest was taken just now {first.name}" in client.read("/settings")
    assert "Back up" not in client.read("/activity")
    tick(hours=23)
    assert list(folder.iterdir()) == [first]
    tick(hours=25)
    [second] = set(folder.iterdir()) - {first}
    with tarfile.open(second) as archive:
        assert archive.getnames() == ["blog-manager.db", "secret-key"]
    assert (folder.stat().st_mode & 0o777, second.stat().st_mode & 0o777) == (0o700, 0o600)


@sqlite
def test_rotation_deletes_only_its_own_old_files(folder, client):
    folder.mkdir()
    old = [folder / f"2020{month:02}01-000000-daily.tar.gz" for month in range(1, 13)]
    others = [folder / name for name in ("mine.tar.gz", "20200199-000000-daily.tar.gz", "29990101-000000-daily.tar.gz")]
    (folder / ".backup-killed").mkdir()
    for file in (*old, *others, folder / ".backup-killed/archive"):
        file.touch()
    client.submit("/settings/backups")
    run_jobs()
    assert "Wrote and checked" in client.read("/activity") and "7 backups in" in client.read("/settings")
    assert set(folder.iterdir()) == {*old[-6:], *others, kept_backups.kept()[0].file}


@sqlite
def test_a_failure_shows_until_one_succeeds_and_deletes_nothing(folder, client, make_blog, monkeypatch):
    make_blog(FILES)
    tick(days=-2)
    before = list(folder.iterdir())
    with monkeypatch.context() as patch:
        patch.setattr(kept_backups, "SPARE_BYTES", 10**18)
        tick()
    tick(minutes=30)
    assert list(folder.iterdir()) == before
    for page in ("/", "/settings"):
        assert "A backup needs" in client.read(page)
    tick(minutes=61)
    assert len(list(folder.iterdir())) == 2
    for page in ("/", "/settings"):
        assert "A backup needs" not in client.read(page)


@sqlite
def test_an_archive_that_cannot_be_read_back_is_not_kept(folder, client, monkeypatch):
    pack = backup._pack

    def pack_badly(archive, *files):
        pack(archive, *files)
        archive.write_bytes(archive.read_bytes()[:-100])

    monkeypatch.setattr(backup, "_pack", pack_badly)
    client.submit("/settings/backups")
    run_jobs()
    assert "could not be read back" in client.read("/settings") and list(folder.iterdir()) == []


@sqlite
def test_they_can_be_kept_elsewhere_or_turned_off(client, make_blog, home, tmp_path, monkeypatch):
    make_blog(FILES)
    tick()
    assert "turned off" in client.read("/settings") and not (home / "backups").exists()
    monkeypatch.setenv("BLOG_MANAGER_BACKUPS", str(tmp_path / "disk/backups"))
    tick()
    assert "cannot be kept in" in client.read("/")
    (tmp_path / "disk").mkdir()
    tick(hours=2)
    assert len(list(tmp_path.glob("disk/backups/*.tar.gz"))) == 1


@pytest.mark.postgres
@pytest.mark.slow
def test_on_postgresql_none_is_taken_and_settings_says_so(folder, client, make_blog):
    make_blog(FILES)
    tick()
    assert "pg_dump" in client.read("/settings") and "Back up" not in client.read("/") and not folder.exists()


@sqlite
@pytest.mark.slow
def test_restoring_one_sends_nothing_twice(folder, desk, client, cli):
    service = desk.connect("medium")  # It cannot be asked what it has.
    desk.ask(at=now() + timedelta(days=1))
    client.submit("/settings/backups")
    run_jobs()
    [archive] = folder.iterdir()
    run_jobs(within=timedelta(days=2))
    assert len(service.delivered) == 1

    transaction.commit()
    db.session.close()
    db.engine.dispose()
    cli("restore", archive, "--yes")
    [taking] = [job for job in open_jobs() if job.state == "running"]
    perform(taking)  # As the clock has it done, on finding that no process has the job in hand.
    run_jobs(within=timedelta(days=2))
    client.submit("/login", {"password": PASSWORD})
    home = client.read("/")
    assert len(service.delivered) == 1 and "came back from a backup" in home and "Back up the data" not in home
    assert list(folder.iterdir()) == [archive] and taking.state == "done"


def add(backups, hours, version=None, size=1, free=10**9):
    new = Kept(Path(str(hours)), START + timedelta(hours=hours), size, version)
    gone = surplus([new, *backups], free)
    return [each for each in (new, *backups) if each not in gone]


def test_a_week_of_days_and_a_month_of_weeks_stay_however_many_are_taken_today():
    backups = add([], -1, "0001")
    for day in range(64):
        backups = add(backups, 24 * day)
    for hour in range(1, 11):
        backups = add(backups, 24 * 63 + hour, "0002" if hour > 5 else None)
    days_old = [63 - (each.taken_at - START).days for each in backups if not each.version]
    assert days_old == [0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 13, 20, 27]
    assert [each.version for each in backups if each.version] == ["0002", "0001"]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 400), st.sampled_from([None, None, "0001", "0002"]), st.integers(1, 40))))
def test_they_take_at_most_half_of_the_room_and_the_latest_of_each_kind_stays(steps):
    backups, hours, latest, room = [], 0, {}, 200
    for wait, version, size in steps:
        hours += wait
        backups = add(backups, hours, version, size, free=room - size - sum(each.size for each in backups))
        latest[bool(version)] = Path(str(hours))
        assert set(latest.values()) <= {each.file for each in backups}
        assert sum(each.size for each in backups) <= room / 2
