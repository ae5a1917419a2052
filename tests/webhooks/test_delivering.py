"""Delivering to webhooks, whatever goes wrong, and their settings."""

import json
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from sqlalchemy import select, text

from tests.standins.receiver import PATHS, SECRET, TOKEN, Receiver
from tests.standins.server import Reply
from tests.support.jobs import (
    kill_the_work_horse,
    last_job,
    open_jobs,
    run_due,
    run_jobs,
    run_jobs_and_rescue,
    skip_waits,
)
from tests.support.processes import PASSWORD
from tests.support.repos import post
from webapp.automation import receiver as calling
from webapp.models import Job, Webhook, db
from webapp.models.webhook import Style

GLAZE = post("Glaze", body="All about glaze.")
DAYS = timedelta(days=9)
NASTY = "@everyone <!channel> <@123> **bold** _a_ ~~b~~ `c` ||d|| [e](f) \\* & <b>"


def retry(client):
    client.submit(f"/activity/{last_job().id}/retry")
    run_jobs()


@pytest.mark.parametrize("chat", ["discord", "slack"])
def test_a_title_stays_text_in_a_chat_and_the_link_stays_whole(hooks, desk, chat):
    receiver = hooks.add(chat)
    hooks.write(glaze=post(json.dumps(NASTY), extra="permalink: /@me/a_b_c/\n"))
    [message] = receiver.messages
    assert message.replace("\u200b", "") == f"New post: {NASTY}\n{desk.site.url}/@me/a_b_c/"
    assert message.endswith("/@me/a_b_c/") and receiver.mishaps == []


def test_no_text_becomes_markup_or_too_long_for_a_chat(app):
    pieces = st.sampled_from([*"\\*_~`|[]()<>#@-& \na🏺", "@here", "<!here>", "&lt;", "*" * 1500])
    with Receiver() as receiver:

        @settings(max_examples=25, deadline=None, derandomize=True)
        @given(st.lists(pieces, min_size=1, max_size=20).map("".join), st.sampled_from(["discord", "slack"]))
        def check(words, chat):
            calling.Receiver(receiver.url + PATHS[chat], Style.CHAT, SECRET).post(calling.Message(words, "msg_1"))
            assert receiver.mishaps == []
            assert len(words) > 700 or receiver.messages.pop().replace("\u200b", "") == words

        check()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["n8n", "discord"])
@pytest.mark.parametrize("fault", ["lost reply", "500 after acting", "timeout", "429", "503", "kill"])
def test_one_fault_never_shows_a_message_twice_nor_loses_it_unseen(hooks, client, kind, fault, request, monkeypatch):
    receiver = hooks.add(kind)
    monkeypatch.setattr(calling, "TIMEOUT", 2)
    if fault == "kill":
        request.getfixturevalue("forking")
    receiver.fail({"503": Reply(503), "kill": kill_the_work_horse}.get(fault, fault))
    hooks.push_and_try_once(glaze=GLAZE)
    run_jobs_and_rescue()
    if kind == "discord" and fault not in ("429", "503"):
        assert len(receiver.calls) == 1
        assert "Unconfirmed New post: Glaze" in hooks.page and "may have arrived" in client.read("/")
        if receiver.messages:
            return
        retry(client)
    assert len(receiver.messages) + len(receiver.events) == 1
    assert len({(call.headers["webhook-id"], call.body) for call in receiver.calls}) == 1
    assert "Delivered New post: Glaze" in hooks.page


@pytest.mark.slow
def test_a_receiver_that_is_down_is_tried_for_days_and_then_shows_as_a_failure(hooks, client):
    receiver = hooks.add()
    receiver.fail(Reply(503), times=99)
    hooks.push_and_try_once(glaze=GLAZE)
    assert "Retrying New post: Glaze" in hooks.page and "HTTP 503" in hooks.page
    waited = 0
    while jobs := open_jobs():
        waited += jobs[0].seconds_to_go
        skip_waits(DAYS)
        run_due()
    assert timedelta(days=2.5) < timedelta(seconds=waited) < timedelta(days=3.5)
    assert "Failed New post: Glaze" in hooks.page and "HTTP 503" in client.read("/")
    receiver.recover()
    retry(client)
    assert len(receiver.events) == 1 and "HTTP 503" not in client.read("/")


@pytest.mark.slow
@pytest.mark.parametrize("meanwhile", ["locked", "deleted", "removed", "restored", "cancelled"])
def test_a_delivery_that_waits_stops_for_what_happens_meanwhile(hooks, desk, client, monkeypatch, meanwhile):
    receiver = hooks.add("slack")
    receiver.fail(Reply(429, "", {"Retry-After": 7200}))
    hooks.push_and_try_once(glaze=GLAZE)
    if meanwhile == "removed":
        client.submit(f"/settings/webhooks/{Webhook.all()[0].id}/remove")
    elif meanwhile == "restored":
        monkeypatch.setattr("webapp.installation.seal.is_broken", lambda: True)  # The delivery is first to notice.
    elif meanwhile == "cancelled":
        client.submit(f"/activity/{last_job().id}/cancel")
    else:
        hooks.write(glaze=post("Glaze", extra="password: x\n") if meanwhile == "locked" else None)
    run_jobs(DAYS)
    assert not receiver.messages
    client.submit("/login", {"password": PASSWORD})  # A restore logs everyone out.
    shown = {"removed": "Add a webhook", "restored": "Unconfirmed New post"}.get(meanwhile, "Not sent New post")
    assert shown in hooks.page
    assert ("may have been done since. Look before you retry" in client.read("/")) == (meanwhile == "restored")


def test_two_webhooks_at_one_host_can_be_told_apart(hooks, client):
    hooks.add("slack")
    assert "127.0.0.1 #" not in hooks.page
    hooks.add("discord")
    hooks.write(glaze=GLAZE)
    for webhook in Webhook.all():
        assert f"127.0.0.1 #{webhook.id} Every blog" in hooks.page
        assert f"Tell 127.0.0.1 #{webhook.id} “New post: Glaze”" in client.read("/activity")


@pytest.mark.slow
def test_a_webhook_that_is_gone_is_turned_off_until_it_is_saved_again(hooks, client):
    receiver = hooks.add("slack")
    receiver.fail(Reply(410, "channel_is_archived"))
    hooks.write(glaze=GLAZE)
    hooks.write(slip=post("Slip", body="All about slip."))
    assert len(receiver.calls) == 1 and "This webhook is off" in hooks.page and "HTTP 410" in client.read("/")
    client.submit(f"/settings/webhooks/{Webhook.all()[0].id}", {"event": "post.published"})
    hooks.write(wax=post("Wax", body="All about wax."))
    assert [each.split("\n")[0] for each in receiver.messages] == ["New post: Wax"]


def test_a_test_is_tried_once_follows_no_redirect_and_gives_no_secret_away(hooks, client, caplog):
    receiver = hooks.add()
    receiver.fail(Reply(307, f"No such webhook: {TOKEN}", {"Location": PATHS["n8n"]}))
    receiver.fail(Reply(503))
    for _ in range(3):
        client.submit(f"/settings/webhooks/{Webhook.all()[0].id}/test")
        run_jobs()
    assert len(receiver.calls) == 3 and receiver.heard == [("webhook.test", "A test")]
    assert all(each in hooks.page for each in ("HTTP 307", "HTTP 503", "answered 200"))
    stored = db.session.execute(text("SELECT * FROM webhooks")).all(), db.session.scalars(select(Job.params)).all()
    pages = [client.get(page).text for page in ("/", "/settings/webhooks", "/activity")]
    everything = f"{stored} {pages} {[each.getMessage() for each in caplog.records if each.name != 'httpx']}"
    assert TOKEN not in everything and SECRET[6:] not in everything


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"url": ""}, "must look like"),
        ({"secret": "hunter2"}, "24 to 64 random bytes"),
        ({"secret": "whsec_陶"}, "24 to 64 random bytes"),
        ({"event": "webhook.test"}, "at least one event"),
        ({"url": "https://pots.example/taken"}, "each message twice"),
    ],
)
def test_bad_settings_are_refused(client, form, reason):
    good = {"url": "https://pots.example/taken", "event": "post.published"}
    client.submit("/settings/webhooks", good)
    reply = client.submit("/settings/webhooks", good | {"url": "https://pots.example/other"} | form)
    assert reply.status_code == 422 and reason in reply.text
    assert len(Webhook.all()) == 1


@pytest.mark.parametrize(
    ("url", "style"),
    [
        ("https://discord.com/api/webhooks/1/a-b_c?thread_id=2", Style.CHAT),
        ("https://hooks.slack.com/services/T0/B0/x", Style.CHAT),
        (f"https://chat.example/hooks/{'a1' * 13}", Style.CHAT),
        ("https://ntfy.sh/pots", Style.TEXT),
        ("https://n8n.example/webhook/1234", Style.EVENT),
        ("https://hooks.zapier.com/hooks/catch/1/abc/", Style.EVENT),
    ],
)
def test_the_format_is_worked_out_from_the_url(url, style):
    assert calling.style_of(url, Style.EVENT) is style


@pytest.mark.slow
def test_in_a_browser_a_secret_is_made_and_a_test_shows_its_result(page):
    with Receiver() as receiver:
        page.goto("/settings")
        page.get_by_role("link", name="Set up webhooks").click()
        page.locator("[name=url]").fill(receiver.url + PATHS["discord"])
        page.get_by_role("button", name="Make a secret").click()
        receiver.secret = page.get_by_label("Signing secret").input_value()
        page.get_by_role("button", name="Add", exact=True).click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_label("Recent deliveries")).to_contain_text("Delivered")
        assert len(receiver.messages) == 1 and receiver.secret not in page.content()
