"""A disk or a database that fails is named in one sentence with its remedy, wherever it is met."""

import errno
import logging
import os
import re
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import event

from tasks.clock import Clock
from tests.support.client import visible
from tests.support.jobs import open_jobs, run_jobs
from tests.support.processes import COMMAND, environment
from tests.support.repos import JEKYLL, post
from webapp.git.diagnosis import GitError
from webapp.messaging import broker
from webapp.models import Job, db, storage

pytestmark = pytest.mark.sqlite

BLOG = {**JEKYLL, "_posts/2020-01-01-kiln.md": post("Kiln", "clay")}


def close_database():
    db.session.remove()
    db.engine.dispose()


def zero_page(file, table):
    with closing(sqlite3.connect(file)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    with file.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(bytes(size))


def is_healthy(client):
    broker.vouch_for_workers()
    return client.get("/healthz").status_code == 200


def set_pragma(pragma):
    close_database()
    event.listen(db.engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {pragma}"))


MISHAPS = {
    "deleted": (lambda file: file.unlink(), storage.GONE),
    "emptied": (lambda file: file.write_bytes(b""), storage.GONE),
    "overwritten": (lambda file: file.write_bytes(b"not a database " * 2000), storage.DAMAGED),
    "a page is lost": (lambda file: zero_page(file, "blogs"), storage.DAMAGED),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_lost_database_is_named_and_never_set_up_afresh(client, cli, make_blog, home, mishap):
    make_blog(BLOG)
    happen, sentence = MISHAPS[mishap]
    file = home / "blog-manager.db"
    assert is_healthy(client)
    close_database()
    happen(file)
    left = file.exists() and file.read_bytes()

    reply = client.get("/")
    assert reply.status_code == 503
    assert sentence in visible(reply.text)
    assert not is_healthy(client)
    said = cli("blogs", fails=True).stderr
    assert sentence in said
    assert said.count("\n") == 1
    assert (file.exists() and file.read_bytes()) == left


def test_a_database_deleted_while_it_is_open_takes_no_more_changes(client, home):
    client.get("/")
    (home / "blog-manager.db").unlink()
    assert storage.GONE in visible(client.submit("/blogs/sample").text + client.get("/").text)
    assert not is_healthy(client)


def test_a_folder_with_mirrors_but_no_database_is_not_taken_for_a_new_one(cli, home):
    (home / "blog-manager.db").unlink()
    (home / "mirrors").mkdir()
    assert storage.GONE in cli("blogs", fails=True).stderr


def test_damage_is_found_before_a_page_needs_it_and_forgotten_after_a_restore(client, home, caplog, monkeypatch):
    monkeypatch.setattr(storage, "REMEMBERED_SECONDS", 0)
    file = home / "blog-manager.db"
    close_database()
    whole = file.read_bytes()
    zero_page(file, "findings")
    Clock().tick()
    assert not is_healthy(client)
    assert storage.DAMAGED in client.read("/")
    assert not any(record.exc_info for record in caplog.records)

    close_database()
    file.write_bytes(whole)
    Clock().tick()
    assert is_healthy(client)


@pytest.mark.parametrize(
    ("pragma", "sentence"), [("query_only = 1", storage.READ_ONLY), ("max_page_count = 1", storage.FULL)]
)
def test_what_cannot_be_saved_stays_in_its_form(client, make_blog, pragma, sentence):
    make_blog(BLOG)
    set_pragma(pragma)
    title = "Glaze " * 20_000
    reply = client.submit("/blogs/pots/new", {"title": title, "path": "_posts/2021-01-01-glaze.md"})
    assert reply.status_code == 503
    assert sentence in visible(reply.text)
    assert title in reply.text
    assert not is_healthy(client)


@pytest.mark.parametrize("mishap", ["deleted", "overwritten"])
def test_the_editor_hands_its_text_back_when_the_database_is_lost(client, make_blog, home, mishap):
    make_blog(BLOG)
    token = re.search('name="csrf_token" value="([^"]+)"', client.get("/").text)[1]
    happen, sentence = MISHAPS[mishap]
    close_database()
    happen(home / "blog-manager.db")
    typed = {"csrf_token": token, "body": "Hours of work."}
    reply = client.post("/blogs/pots/edit?path=_posts/2020-01-01-kiln.md", data=typed)
    assert reply.status_code == 503
    assert sentence in visible(reply.text)
    assert "Hours of work." in reply.text


def test_a_full_disk_is_named_before_anything_fails(client, cli, make_blog, monkeypatch):
    make_blog(BLOG)
    disk = list(os.statvfs("."))
    disk[4] = 0  # The blocks that are available.
    monkeypatch.setattr(os, "statvfs", lambda _: os.statvfs_result(disk))
    assert storage.FULL in client.read("/")
    assert storage.FULL in cli("rename-tag", "pots", "--from", "clay", "--to", "ash", fails=True).stderr
    assert not open_jobs()
    assert str(storage.explain(GitError("fatal: unpack-objects failed"))) == storage.FULL
    assert not is_healthy(client)


def test_a_job_that_meets_a_full_disk_says_so_and_waits(client, make_blog, monkeypatch, caplog):
    make_blog(BLOG)

    def fill(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("webapp.checks.inspection.inspect", fill)
    client.get("/blogs/pots/checks")
    with caplog.at_level(logging.INFO):
        run_jobs()
    assert db.session.query(Job).filter_by(kind="check").one().message == storage.FULL
    assert not any(record.exc_info for record in caplog.records)


def test_a_command_that_cannot_write_says_one_sentence(home, make_repo):
    done = subprocess.run(
        [*COMMAND, "add", make_repo(BLOG).origin],
        env=environment(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert done.returncode == 1
    assert storage.FAILING in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("content", [b"", b"\n", bytes(64), b"\xff\xfe"])
def test_an_empty_secret_key_stops_everything(cli, home, content):
    (home / "secret-key").write_bytes(content)
    assert "secret-key is empty or unreadable: put it back from a backup" in cli("blogs", fails=True).stderr
    assert (home / "secret-key").read_bytes() == content
