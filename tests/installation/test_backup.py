"""Writing and restoring archives."""

import errno
import sqlite3
import tarfile
from contextlib import closing

import pytest

from tests.support.repos import JEKYLL, post

pytestmark = pytest.mark.sqlite
FRESH = {"BLOG_MANAGER_REDIS_URL": None, "BLOG_MANAGER_PASSWORD": None}


@pytest.fixture
def archive(cli, make_repo, tmp_path):
    """Where to write a backup of the blog `pots`, in a folder of its own."""
    cli("add", make_repo({**JEKYLL, "_posts/2020-01-01-a.md": post("A")}).origin)
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "backup.tar.gz"


def execute(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchone()


@pytest.mark.slow
def test_a_backup_made_while_running_restores_elsewhere_with_its_token(
    server, cli_process, make_repo, git_server, tmp_path
):
    repo = make_repo({**JEKYLL, "_posts/2020-01-01-a.md": post("A", "tea")})
    cli_process("add", git_server.url_of(repo), "--token", stdin=git_server.token + "\n")
    cli_process("rename-tag", "pots", "--from", "tea", "--to", "chai")
    archive = tmp_path / "backup.tar.gz"
    cli_process("backup", archive)
    assert archive.stat().st_mode & 0o777 == 0o600
    assert "already running" in cli_process("restore", archive, "--yes", fails=True).stderr

    elsewhere = {**FRESH, "BLOG_MANAGER_HOME": tmp_path / "elsewhere"}
    cli_process("restore", archive, **elsewhere)
    whole = archive.read_bytes()
    for damaged in (whole[:2000], whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:]):
        archive.write_bytes(damaged)
        assert "not a whole" in cli_process("restore", archive, "--yes", fails=True, **elsewhere).stderr
    cli_process("undo", "pots", **elsewhere)
    assert repo.text("_posts/2020-01-01-a.md") == post("A", "tea")


def test_a_damaged_database_is_not_backed_up(cli, home, archive):
    database = home / "blog-manager.db"
    [size], [page] = (
        execute(database, "PRAGMA page_size"),
        execute(database, "SELECT rootpage FROM sqlite_master WHERE name = 'post_texts'"),
    )
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "is damaged" in cli("backup", archive, fails=True).stderr
    database.write_bytes(b"")
    assert "is damaged" in cli("backup", archive, fails=True).stderr
    database.unlink()
    assert "no data to back up" in cli("backup", archive, fails=True).stderr
    assert list(archive.parent.iterdir()) == [] and not database.exists()


def test_an_empty_key_is_not_backed_up(cli, home, archive):
    (home / "secret-key").write_text("")
    assert "missing or empty" in cli("backup", archive, fails=True).stderr


def test_a_full_disk_leaves_no_archive_and_an_earlier_one_is_never_replaced(cli, archive, monkeypatch):
    def fill_up(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(tarfile.TarFile, "add", fill_up)
        assert "No space left" in cli("backup", archive, fails=True).stderr
    assert list(archive.parent.iterdir()) == []
    cli("backup", archive)
    assert "already exists" in cli("backup", archive, fails=True).stderr


def test_a_backup_restores_over_data_that_cannot_be_opened(cli, home, archive):
    cli("backup", archive)
    key = (home / "secret-key").read_text()
    (home / "blog-manager.db").write_bytes(b"rubbish" * 1000)
    (home / "secret-key").write_text("")
    cli("restore", archive, "--yes")
    assert "pots" in cli("blogs").stdout and (home / "secret-key").read_text() == key


def test_an_archive_without_a_key_leaves_the_present_one(cli, home, archive):
    key = (home / "secret-key").read_text()
    assert "It lacks the key" in cli("backup", archive, BLOG_MANAGER_SECRET_KEY=key).stdout
    cli("restore", archive, "--yes")
    assert (home / "secret-key").read_text() == key


def test_an_archive_with_no_database_or_from_a_newer_version_changes_nothing(cli, home, archive):
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(home / "secret-key", "secret-key")
    assert "not a whole" in cli("restore", archive, "--yes", fails=True).stderr

    archive.unlink()
    [version] = execute(home / "blog-manager.db", "SELECT version_num FROM alembic_version")
    execute(home / "blog-manager.db", "UPDATE alembic_version SET version_num = '9999'")
    cli("backup", archive)
    execute(home / "blog-manager.db", f"UPDATE alembic_version SET version_num = '{version}'")
    assert "newer blog-manager" in cli("restore", archive, "--yes", fails=True).stderr
    assert "pots" in cli("blogs").stdout


def test_a_restore_that_is_interrupted_before_its_data_is_safe_changes_nothing(cli, archive, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    cli("backup", archive)
    cli("remove", "pots", stdin="y\n")
    monkeypatch.setattr("webapp.automation.restored.settle", interrupt)
    cli("restore", archive, "--yes", fails=True)
    assert "pots" not in cli("blogs").stdout
