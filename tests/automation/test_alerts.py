"""Failure alerts."""

from datetime import timedelta

import pytest
from sqlalchemy import select, update

from tests.standins.server import Reply, StandIn, route
from tests.support.jobs import last_job, run_jobs
from tests.support.processes import eventually
from webapp.automation import alert_webhook
from webapp.crossposting import actions, bulk, refreshing
from webapp.models import Job, PendingAlert, Post, SentAlert, db, now

SECRET = "s3cret-topic"


class Hook(StandIn):
    @route("POST", f"/{SECRET}")
    def receive(self, call):
        is_text = call.headers["Content-Type"].startswith("text/plain")
        too_long = len(call.body) >= 4096 if is_text else len(call.json["content"]) > 2000  # ntfy, and Discord
        return Reply(413) if too_long else Reply(200, "ok")


@pytest.fixture
def hook(client, monkeypatch):
    monkeypatch.setattr("webapp.automation.alerts.TIME_TO_BE_SEEN", timedelta())
    with Hook() as hook:
        client.submit("/settings/alerts", {"url": f"{hook.url}/{SECRET}"})
        yield hook


@pytest.fixture
def patient(hook, monkeypatch):
    """Alerts wait for as long as a test may need to see a failure."""
    monkeypatch.setattr("webapp.automation.alerts.TIME_TO_BE_SEEN", timedelta(days=1))


def stop_waiting():
    db.session.execute(update(PendingAlert).values(due_at=now()))
    run_jobs(within=timedelta(days=2))


def sync(client, repo, *, reachable):
    away = repo.origin.with_name("away")
    if not reachable:
        repo.origin.rename(away)
    client.submit("/blogs/pots/scan")
    run_jobs()
    if not reachable:
        away.rename(repo.origin)


def let_hours_pass():
    db.session.execute(update(SentAlert).values(sent_at=now() - timedelta(hours=2)))
    db.session.execute(update(Job).values(ended_at=now() - timedelta(hours=3)))


def publish(account, title):
    actions.send_later(db.session.scalar(select(Post).where(Post.title == title)), account)
    run_jobs()


@pytest.mark.slow
def test_a_revoked_key_is_reported_once_whatever_fails_for_it(hook, pots, connect):
    account, service = connect("mastodon")
    publish(account, "Old 3")
    service.revoke()
    publish(account, "Old 1")
    let_hours_pass()
    refreshing.refresh_later(account)
    bulk.send_many_later(pots[0], account, list(db.session.scalars(select(Post.id))))
    run_jobs()
    [call] = hook.calls
    assert "pots: Send “Old 1” to Mastodon failed." in call.json["text"]


@pytest.mark.slow
def test_failures_of_other_posts_are_one_alert_within_an_hour_and_another_after_it(hook, pots, connect):
    account, service = connect("mastodon")
    service.fail(Reply(422, {"error": "No."}), on="POST", times=9)
    publish(account, "Old 1")
    publish(account, "Old 2")
    assert len(hook.calls) == 1
    let_hours_pass()
    publish(account, "Old 3")
    assert len(hook.calls) == 2


def test_the_same_failure_is_reported_again_only_after_a_recovery(client, hook, pots):
    sync(client, pots[1], reachable=False)
    let_hours_pass()
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 1
    sync(client, pots[1], reachable=True)
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 2


def test_a_failure_that_a_command_printed_is_not_reported(hook, patient, pots, connect, cli):
    connect("mastodon")[1].revoke()
    cli("publish", "pots", "2020-01-01-old-1", "--to", "mastodon", fails=True)
    assert last_job().remedy == "fix_credentials"
    stop_waiting()
    assert hook.calls == []


def test_a_failure_that_a_page_showed_is_not_reported_and_hides_no_other(client, hook, patient, pots, connect):
    account, service = connect("mastodon")
    service.revoke()
    publish(account, "Old 1")
    seen = last_job().id
    publish(account, "Old 2")
    assert f'data-failed-job="{seen}"' in client.get("/activity").text
    assert client.submit("/settings/alerts/seen", {"job": [seen, 2**70, "x"]}).status_code == 204
    stop_waiting()
    [call] = hook.calls
    assert "Old 2" in call.json["text"]


@pytest.mark.slow
def test_a_browser_says_which_failures_it_has_shown(client, hook, patient, pots, request):
    sync(client, pots[1], reachable=False)
    assert db.session.scalar(select(PendingAlert))
    request.getfixturevalue("page").goto("/activity")
    eventually(lambda: db.session.rollback() or not db.session.scalar(select(PendingAlert.job_id)))


def test_a_webhook_that_fails_shows_as_a_failure_and_keeps_its_url_secret(client, hook, pots):
    hook.fail(Reply(404), times=9)
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 1
    assert "refused the message (HTTP 404)" in client.read("/")
    assert not any(SECRET in client.get(page).text for page in ("/", "/settings", "/activity"))
    assert SECRET not in str(db.session.scalars(select(Job.params)).all())
    hook.recover()
    sync(client, pots[1], reachable=False)
    assert len(hook.calls) == 2


def test_the_test_button_sends_to_what_is_typed_and_saves_nothing(client, hook):
    with Hook() as typed:
        client.submit("/settings/alerts/test", {"url": f"{typed.url}/{SECRET}", "style": "text"})
    client.submit("/settings/alerts/test", {"url": "", "style": ""})
    [to_typed], [to_saved] = typed.calls, hook.calls
    assert (
        to_typed.body.decode()
        == to_saved.json["text"]
        == "blog-manager · This is a test. Failure alerts will arrive here."
    )


def test_a_blank_url_keeps_the_saved_one_until_the_webhook_is_removed(client, hook, pots):
    client.submit("/settings/alerts", {"url": "", "style": "text"})
    sync(client, pots[1], reachable=False)
    client.submit("/settings/alerts/remove")
    db.session.execute(SentAlert.__table__.delete())
    sync(client, pots[1], reachable=False)
    [call] = hook.calls
    assert call.body.decode().startswith("blog-manager · pots: Sync failed.")


@pytest.mark.parametrize("style", alert_webhook.STYLES)
def test_a_long_message_is_cut_to_what_the_service_takes(hook, style):
    for letter in "a陶🏺":
        alert_webhook.post(alert_webhook.from_form("", style), letter * 5000)
        body = hook.calls[-1].body.decode() if style == "text" else hook.calls[-1].json["content"]
        assert body.endswith(f"{letter}…")


@pytest.mark.parametrize("url", ["", "ftp://pots.example/a", "two words"])
def test_a_url_that_is_not_one_is_refused(client, url):
    assert client.submit("/settings/alerts", {"url": url}).status_code == 422
