"""A send never goes by an index that is known to be behind."""

from datetime import timedelta

import pytest
import time_machine

from tasks.runner import perform
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs.sync import sync_later
from webapp.messaging import transaction
from webapp.models import now

LOCKING_CONFIG = {"_config.yml": "permalink: /:title/\ndefaults: [{values: {password: swordfish}}]\n"}


def be_upgraded(blog):
    blog.detected_with = None


def have_been_stopped(blog):
    blog.synced_at = now() - timedelta(hours=3)


@pytest.mark.slow
@pytest.mark.parametrize("fall_behind", [be_upgraded, have_been_stopped, sync_later])
def test_a_send_that_is_due_before_the_next_sync_does_not_miss_a_lock(desk, fall_behind):
    service = desk.connect("devto")
    crosspost = desk.ask()
    desk.repo.push(LOCKING_CONFIG)
    fall_behind(desk.blog)
    transaction.commit()
    perform(crosspost.job)
    run_jobs()
    assert service.copies == [] and "The post is locked" in desk.crosspost().error


@pytest.mark.slow
def test_an_update_does_not_miss_a_lock_either(desk, client):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", "Some private words."))
    client.submit(f"/copies/{crosspost.id}/update")
    desk.repo.push(LOCKING_CONFIG)
    have_been_stopped(desk.blog)
    run_jobs()
    assert "private" not in service.copies[0]["body_markdown"] and "The post is locked" in desk.crosspost().error


def test_a_send_fails_with_the_reason_if_the_blog_cannot_be_synced_and_can_be_retried(desk, client):
    service = desk.connect("mastodon")
    away = desk.repo.origin.rename(desk.repo.origin.with_name("away"))
    have_been_stopped(desk.blog)
    assert "while pots cannot be synced" in desk.send().error and service.copies == []
    away.rename(desk.repo.origin)
    with time_machine.travel(now() + timedelta(minutes=2)):
        client.submit(f"/copies/{desk.crosspost().id}/retry")
        run_jobs()
    assert len(service.delivered) == 1


def test_a_command_that_waits_long_runs_the_sync_itself(desk, cli, monkeypatch):
    service = desk.connect("mastodon")
    monkeypatch.setattr("webapp.crossposting.freshness.SYNC_WAIT", 0.01)
    verdicts = iter([True])
    monkeypatch.setattr("webapp.crossposting.freshness._is_behind", lambda blog: next(verdicts, False))
    cli("publish", "pots", desk.path("kiln"), "--to", "mastodon")
    assert len(service.delivered) == 1
