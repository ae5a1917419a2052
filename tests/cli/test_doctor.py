"""`blog-manager doctor`."""

import json
import socket
import sqlite3
import tarfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from tests.standins.server import Reply
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.sample import add_sample
from webapp.installation import kept_backups
from webapp.messaging import transaction
from webapp.models import Blog, db, now
from webapp.platforms import NAMES
from webapp.published.verify import verify_later

sqlite = pytest.mark.sqlite
slow = pytest.mark.slow
FILES = {**JEKYLL, "_posts/2020-01-01-a.md": post("A")}


@pytest.fixture
def doctor(cli):
    """Returns each check's status, message and remedy as one text."""

    def run(*options, fails=False, way=cli, **variables):
        found = json.loads(way("doctor", "--json", *options, fails=fails, **variables).stdout)
        assert all(bool(each["remedy"]) == (each["status"] != "ok") for each in found)
        return {
            f"{each['check']} {each['subject']}".strip(): f"{each['status']}: {each['message']} {each['remedy']}"
            for each in found
        }

    return run


def close_database():
    transaction.commit()
    db.session.close()
    db.engine.dispose()


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@slow
def test_all_is_well_and_nothing_is_changed_or_sent(desk, doctor, cli, home):
    services = [desk.connect(name) for name in NAMES]
    add_sample()
    run_jobs()
    close_database()
    before = files_in(home), files_in(desk.repo.origin)
    found = doctor()
    assert (files_in(home), files_in(desk.repo.origin)) == before
    assert not any(service.delivered for service in services)
    assert {name for name, text in found.items() if not text.startswith("ok")} == {"queue", "backups"}
    assert len([name for name in found if name.startswith("account")]) == len(NAMES)
    assert "ok       Repository (pots): It answers, has the branch main, and accepts pushes." in cli("doctor").stdout


@sqlite
def test_where_nothing_is_set_up_nothing_is_made(doctor, tmp_path):
    new = tmp_path / "new"
    assert "Nothing is set up" in doctor(BLOG_MANAGER_HOME=new)["database"] and not new.exists()
    new.mkdir()
    assert "Nothing is set up" in doctor(BLOG_MANAGER_HOME=new)["database"] and list(new.iterdir()) == []
    (tmp_path / "file").touch()
    for bad in ("file", "file/home"):
        assert "BLOG_MANAGER_HOME" in doctor(fails=True, BLOG_MANAGER_HOME=tmp_path / bad)["disk"]


@sqlite
def test_a_broken_database_is_told_the_latest_whole_backup(app, doctor, cli, home, monkeypatch):
    monkeypatch.delenv("BLOG_MANAGER_BACKUPS")
    whole = kept_backups.take().rename(home / "backups/20200101-000000-daily.tar.gz")
    close_database()
    assert doctor()["backups"].startswith("warning: The latest backup is from Wed 1 Jan 2020")
    (home / "backups/20200102-000000-daily.tar.gz").write_bytes(whole.read_bytes()[:-9])
    database = home / "blog-manager.db"
    for content, problem in ((b"rubbish" * 999, "is damaged"), (b"", "emptied or deleted"), (None, "or deleted")):
        database.unlink() if content is None else database.write_bytes(content)
        before = files_in(home)
        found = doctor(fails=True)
        assert problem in found["database"] and found["database"].endswith(f"blog-manager restore {whole}")
        assert "20200102-000000-daily.tar.gz is damaged" in found["backups"] and files_in(home) == before


@sqlite
def test_data_of_another_version_is_left_as_it_is(doctor, home):
    with tarfile.open(Path(__file__).parents[1] / "upgrade/release_1/backup.tar.gz") as archive:
        archive.extractall(home, filter="data")
    before = files_in(home)
    assert "earlier version" in doctor()["database"] and files_in(home) == before
    with closing(sqlite3.connect(home / "blog-manager.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer blog-manager" in doctor(fails=True)["database"]


@sqlite
@pytest.mark.parametrize("harm", ["DROP TABLE accounts", "UPDATE blogs SET detected = '{'"])
def test_a_sound_file_whose_tables_cannot_be_read_is_a_fault(make_blog, doctor, harm):
    make_blog(FILES)
    db.session.connection().exec_driver_sql(harm)
    assert "cannot be read" in doctor(fails=True)["database"]


@sqlite
def test_a_failed_backup_is_a_fault(client, doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("BLOG_MANAGER_BACKUPS", str(tmp_path / "disk/backups"))
    assert "cannot be written" in doctor(fails=True)["backups"]
    client.submit("/settings/backups")
    run_jobs()
    (tmp_path / "disk").mkdir()
    assert "The latest backup failed" in doctor(fails=True)["backups"]
    client.submit("/settings/backups")
    run_jobs()
    assert doctor()["backups"].startswith("ok: The latest is whole")


@slow
def test_a_repository_that_cannot_be_pushed_to(served, git_server, doctor):
    repo = served(FILES)
    blog = Blog.named("pots")
    assert doctor()["repository pots"].startswith("ok")
    blog.token = git_server.read_only_token
    assert "not pushed to" in doctor(fails=True)["repository pots"]
    echo = b"The token read-only-token is suspended.", {"Content-Type": "text/plain"}
    git_server.before = lambda request: request.answer(403, *echo) or True
    assert "The token … is suspended" in doctor(fails=True)["repository pots"]
    git_server.before = lambda request: False
    blog.token = "an expired token"
    assert "enter a token that may push" in doctor(fails=True)["repository pots"]
    blog.token, git_server.is_public = None, True
    assert doctor()["repository pots"].startswith("warning: It has no token")
    git(repo.origin, "branch", "-m", "main", "trunk")
    assert "no branch “main”. It has: trunk" in doctor(fails=True)["repository pots"]


def test_a_site_that_is_down_or_no_longer_shows_the_blog(desk, doctor):
    desk.site.status = 503
    assert "answers 503" in doctor(fails=True)["site pots"]
    desk.site.status = 200
    verify_later(desk.blog)
    run_jobs()
    assert f"{desk.url()} shows its post" in doctor()["site pots"]
    desk.site.has_posts, desk.site.catch_all = False, "<title>This domain is for sale</title>"
    assert "shows another page" in doctor(fails=True)["site pots"]


def test_a_refused_account_is_named_without_its_key_and_one_that_is_held_is_not_called(desk, doctor):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": f"No such key: {service.key}", "status": 422}))
    said = doctor(fails=True)["account Dev.to"]
    assert "No such key: …" in said and "In Settings" in said
    desk.account.held_until, calls = now() + timedelta(hours=1), len(service.calls)
    assert "was not tried" in doctor()["account Dev.to"] and len(service.calls) == calls


def test_a_lost_key_is_not_made_anew(desk, doctor, home):
    desk.connect("devto")
    (home / "secret-key").unlink()
    found = doctor(fails=True)
    assert "is missing" in found["key"] and "another key" in found["account Dev.to"]
    assert found["repository pots"].startswith("ok") and not (home / "secret-key").exists()


@slow
def test_silent_hosts_do_not_keep_the_rest_from_being_told(desk, doctor, cli_process):
    desk.connect("mastodon")
    desk.connect("devto").fail("timeout")
    desk.site.fail("timeout")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        desk.blog.url = f"http://127.0.0.1:{silent.getsockname()[1]}/pots.git"
        found = doctor("--timeout", 3, fails=True, way=cli_process)
    for name in ("repository pots", "site pots", "account Dev.to"):
        assert "No answer came within 3 seconds" in found[name]
    assert found["account Mastodon"].startswith("ok")


@slow
def test_without_git_or_servers_no_password_is_printed(doctor, cli_process):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = f"blog:s3cret@127.0.0.1:{closed.getsockname()[1]}"
        urls = {
            "BLOG_MANAGER_DATABASE_URL": f"postgresql://{server}/blog",
            "BLOG_MANAGER_REDIS_URL": f"redis://{server}",
        }
        found = doctor(fails=True, way=cli_process, PATH="/nowhere", **urls)
    assert "not installed" in found["git"] and "PostgreSQL cannot be reached" in found["database"]
    assert "Valkey does not answer" in found["queue"] and "s3cret" not in str(found)
    for url in ("s3cret", "postgresql://blog:s3cret@host:port/blog", "mysql://blog:s3cret@127.0.0.1/blog"):
        said = doctor(fails=True, BLOG_MANAGER_DATABASE_URL=url)["database"]
        assert said.startswith("fault") and "s3cret" not in said
