"""Data is backed up before it is migrated."""

import sqlite3
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

pytestmark = pytest.mark.sqlite


@pytest.fixture
def old_home(home, monkeypatch):
    monkeypatch.delenv("BLOG_MANAGER_BACKUPS")
    with tarfile.open(Path(__file__).parent / "release_1/backup.tar.gz") as archive:
        archive.extractall(home, filter="data")
    return home


def contents(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def test_nothing_is_migrated_if_the_backup_fails(old_home, cli):
    before = contents(old_home / "blog-manager.db")
    (old_home / "backups").write_text("A file is in the way.")
    assert "was not upgraded, as it could not be backed up" in cli("blogs", fails=True).stderr
    assert contents(old_home / "blog-manager.db") == before


@pytest.mark.slow
def test_processes_that_start_at_once_take_one_which_holds_the_old_data(old_home, cli_process, tmp_path):
    before = contents(old_home / "blog-manager.db")
    with ThreadPoolExecutor() as pool:
        assert all("pots" in done.stdout for done in pool.map(cli_process, ["blogs"] * 3))
    [archive] = (old_home / "backups").iterdir()
    assert archive.name.endswith("-before-upgrade-0001.tar.gz")
    with tarfile.open(archive) as opened:
        opened.extractall(tmp_path / "unpacked", filter="data")
    assert contents(tmp_path / "unpacked/blog-manager.db") == before

    cli_process("restore", archive, "--yes")
    assert "pots" in cli_process("blogs").stdout and list((old_home / "backups").iterdir()) == [archive]


@pytest.mark.slow
def test_a_new_data_folder_needs_none(home, cli, tmp_path):
    cli("blogs", BLOG_MANAGER_HOME=tmp_path / "new", BLOG_MANAGER_BACKUPS=None)
    assert not (tmp_path / "new/backups").exists()
