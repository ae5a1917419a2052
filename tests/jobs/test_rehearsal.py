"""Warming the process from which workers fork."""

import os
import threading

import pytest
from sqlalchemy import event, select
from sqlalchemy.engine.interfaces import CacheStats

from tasks import rehearsal
from webapp import settings
from webapp.messaging.broker import redis
from webapp.models import Blog, Job, db


def surroundings():
    rows = [db.session.execute(select(table)).all() for table in db.metadata.sorted_tables]
    return rows, set(redis().keys()), set(settings.home().rglob("*")), dict(os.environ), set(threading.enumerate())


def test_a_rehearsal_leaves_no_trace(app, caplog):
    before = surroundings()
    with caplog.at_level("INFO"):
        rehearsal.rehearse()
    assert surroundings() == before
    assert caplog.messages == []


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_job_finds_its_statements_compiled(app):
    rehearsal.rehearse()
    found = []

    def note(connection, cursor, statement, parameters, context, many):
        found.append(context.cache_hit)

    event.listen(db.engine, "before_cursor_execute", note)
    Job.next_for("blog-7")
    event.remove(db.engine, "before_cursor_execute", note)
    assert set(found) == {CacheStats.CACHE_HIT}


def test_a_rehearsal_that_fails_is_only_logged(app, caplog, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    home = settings.home()
    rehearsal.rehearse()
    assert "rehearsing them failed" in caplog.text
    assert (settings.home(), Blog.all()) == (home, [])
