"""What reading an account finds out, and taking a finding back."""

import pytest

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting.listeners import refresh_when_due
from webapp.crossposting.refreshing import EAGER_INTERVAL
from webapp.models import now
from webapp.models.crosspost import Goal


def test_a_revoked_key_shows_on_the_account_until_it_is_replaced(desk, client):
    service = desk.connect("devto")
    service.revoke()
    desk.refresh()
    assert "Not working" in client.read("/settings")
    client.submit("/connect/devto", service.settings)
    assert "Not working" not in client.read("/settings")


@pytest.mark.parametrize("proof", ["read", "send"])
def test_an_account_that_did_not_answer_is_seen_to_be_back(desk, client, proof):
    service = desk.connect("mastodon")
    service.fail("500")
    client.submit(f"/accounts/{desk.account.id}/test")
    assert "Not working" in client.read("/settings")
    if proof == "read":
        desk.account.refreshed_at = now() - 2 * EAGER_INTERVAL
        refresh_when_due()
        run_jobs()
    else:
        desk.send()
    assert "Not working" not in client.read("/settings")


def test_a_draft_that_was_deleted_on_the_platform_is_no_longer_shown_as_one(desk, client):
    service = desk.connect("devto")
    crosspost = desk.send(goal=Goal.DRAFT)
    service.articles.clear()
    desk.refresh()
    assert (crosspost.status, crosspost.url) == ("unsent", None)
    assert "The draft was deleted on Dev.to" in client.read(desk.page())


@pytest.mark.slow
def test_a_waiting_campaign_that_was_started_on_the_platform_is_followed(desk):
    service = desk.connect("listmonk")
    crosspost = desk.send(approved=False)
    service.copies[0]["status"] = "running"
    desk.refresh()
    assert (crosspost.status, len(service.delivered)) == ("published", 1)


@pytest.mark.slow
def test_a_hand_written_draft_can_be_published_as_it_is_and_is_then_never_updated_unasked(desk, client, press):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    service.add(title="Mine", canonical_url=desk.url(), body_markdown="By hand.")
    desk.refresh()
    press(desk.page(), "Share…")
    assert ("-By hand. +Some words." in client.read(desk.page()), service.delivered) == (True, [])
    press(desk.page(), "Keep it as it is")
    desk.write(kiln=post("Kiln", "clay", "Second."))
    assert [each["body_markdown"] for each in service.delivered] == ["By hand."]


@pytest.mark.slow
def test_overwrite_replaces_only_the_version_that_was_shown(desk, press):
    service = desk.connect("devto")
    service.add(title="Mine", canonical_url=desk.url(), body_markdown="By hand.")
    crosspost = desk.send()
    service.copies[0]["body_markdown"] = "By hand, and more."
    press(desk.page(), "Overwrite")
    assert (crosspost.remedy, service.copies[0]["body_markdown"]) == ("overwrite", "By hand, and more.")


@pytest.mark.slow
def test_publish_overwrites_a_hand_written_draft_only_when_told(desk, cli):
    service = desk.connect("devto")
    service.add(title="Mine", canonical_url=desk.url(), body_markdown="By hand.")
    assert "--overwrite" in cli("publish", "pots", desk.path("kiln"), "--to", "devto", fails=True).stderr
    cli("publish", "pots", desk.path("kiln"), "--to", "devto", "--overwrite")
    assert [each["title"] for each in service.delivered] == ["Kiln"]


def test_a_match_can_be_taken_back_and_is_not_made_again(desk, press):
    service = desk.connect("medium")
    service.add("Kiln")
    service.feed_lags = False
    crosspost = desk.send()
    assert (crosspost.note, len(service.copies)) == ("It was already there.", 1)
    press(desk.page(), "That is not this post")
    desk.refresh()
    assert (crosspost.status, crosspost.url) == ("unsent", None)
    press(desk.page(), "Share…")
    assert (crosspost.status, crosspost.unmatched_status, len(service.copies)) == ("published", None, 2)


def test_a_mark_needs_a_url_and_can_be_taken_back_to_the_doubt_that_it_ended(desk, client, press):
    desk.connect("medium").fail("500", on="POST")
    crosspost = desk.send()
    mark = f"/posts/{crosspost.post_id}/accounts/{crosspost.account_id}/address"
    assert [client.submit(mark, {"url": typed}).status_code for typed in ("done", "medium.com", "n/a")] == [422] * 3
    client.submit(mark, {"url": "https://medium.com/@potter/other-a1"})
    press(desk.page(), "That is not this post")
    assert (crosspost.status, crosspost.url) == ("unconfirmed", None)
