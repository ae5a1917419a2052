"""Hearing of failure."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update

from tests.standins.server import Reply, StandIn, route
from tests.support.jobs import run_jobs
from webapp.crossposting import requests
from webapp.models import Alert, Job, Post, db, now

SECRET = "s3cret-topic"


class Hook(StandIn):
    @route("POST", f"/{SECRET}")
    def receive(self, call):
        return Reply(200, "ok")


@pytest.fixture
def hook(client):
    with Hook() as hook:
        client.submit("/settings/alerts", {"url": f"{hook.url}/{SECRET}"})
        yield hook


def sync(client, repo, *, reachable):
    away = repo.origin.with_name("away")
    if not reachable:
        repo.origin.rename(away)
    client.submit("/blogs/pots/scan")
    run_jobs()
    if not reachable:
        away.rename(repo.origin)


def test_many_failures_with_one_cause_are_told_once(hook, pots, connect):
    account, service = connect("mastodon")
    service.revoke()
    for post in db.session.scalars(select(Post)).all():
        requests.send_later(post, account)
    run_jobs()
    [call] = hook.calls
    assert "pots: Send “Old 1” to Mastodon failed." in call.json["text"]


def test_a_cause_is_told_again_only_after_a_recovery(client, hook, pots):
    sync(client, pots[1], reachable=False)
    db.session.execute(update(Alert).values(told_at=now() - timedelta(hours=2)))
    db.session.execute(update(Job).values(ended_at=now() - timedelta(hours=3)))
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 1
    sync(client, pots[1], reachable=True)
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 2


def test_a_webhook_that_fails_shows_as_a_failure_and_keeps_its_address_secret(client, hook, pots):
    hook.fail(Reply(404), times=9)
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 1
    assert "refused the message (HTTP 404)" in client.read("/")
    assert not any(SECRET in client.get(page).text for page in ("/", "/settings", "/activity"))
    assert SECRET not in str(db.session.scalars(select(Job.params)).all())
    hook.recover()
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 2


def test_the_test_button_sends_in_the_chosen_format_until_the_webhook_is_removed(client, hook, pots):
    client.submit("/settings/alerts", {"url": "", "style": "text"})
    client.submit("/settings/alerts/test")
    client.submit("/settings/alerts/remove")
    sync(client, pots[1], reachable=False)
    assert [call.body.decode() for call in hook.calls] == ["blog-manager · This is a test. Failures will be told here."]


@pytest.mark.parametrize("url", ["", "ftp://pots.example/a", "two words"])
def test_an_address_that_is_not_one_is_refused(client, url):
    assert client.submit("/settings/alerts", {"url": url}).status_code == 422
