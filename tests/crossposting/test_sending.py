from datetime import timedelta
from itertools import cycle

import pytest

from tests.standins.server import Reply
from tests.support.jobs import last_job, run_due, run_jobs, skip_waits
from tests.support.repos import post
from webapp import jobs
from webapp.crossposting import accounts, actions, confirming
from webapp.crossposting.refreshing import refresh_later
from webapp.models import Job, db, now


def test_a_send_waits_for_the_deploy_without_calling_the_platform(desk, client):
    service = desk.connect("devto")
    desk.site.status, calls = 404, len(service.calls)
    crosspost = desk.ask()
    for _ in range(7):
        skip_waits()
        run_due()
    assert "Waiting for the site to deploy" in client.read(desk.page())
    assert len(service.calls) == calls
    desk.site.status = 200
    run_jobs()
    assert crosspost.status == "published"


def test_a_site_that_turns_robots_away_can_be_overruled(desk, press):
    desk.connect("devto")
    desk.site.status = 403
    crosspost = desk.ask()
    run_due()
    assert "turning robots away" in crosspost.note
    press(desk.page(), "Send anyway")
    assert crosspost.status == "published"


def test_a_redirect_to_the_home_page_is_not_a_deploy(desk, press):
    service = desk.connect("devto")
    desk.site.fail(Reply(302, headers={"Location": "/"}), on="kiln", times=9)
    crosspost = desk.send(patience=0)
    assert (crosspost.status, service.copies) == ("failed", [])
    assert "leads to the home page" in crosspost.error
    press(desk.page(), "Send anyway")
    assert crosspost.status == "published"


def test_a_cancelled_send_goes_nowhere_and_can_be_asked_for_again(desk, press):
    service = desk.connect("devto")
    crosspost = desk.send(at=now() + timedelta(days=1))
    press(desk.page(), "Cancel")
    run_jobs(within=timedelta(days=2))
    assert (crosspost.status, service.copies) == ("unsent", [])
    press(desk.page(), "Share…")
    assert crosspost.status == "published"


def test_the_owner_can_stop_at_a_draft_and_keeps_edits_made_to_it(desk, press):
    service = desk.connect("devto")
    press(desk.page(), "Save a draft")
    assert (desk.crosspost().status, len(service.copies), service.delivered) == ("draft", 1, [])
    service.copies[0]["body_markdown"] = "Polished there."
    press(desk.page(), "Share…")
    assert [each["body_markdown"] for each in service.delivered] == ["Polished there."]
    assert desk.crosspost().edited


def test_a_draft_written_on_the_platform_is_overwritten_only_by_choice(desk, client, press):
    service = desk.connect("devto")
    service.add(title="Old", canonical_url=desk.url(), body_markdown="---\ntitle: Old\npublished: false\n---\nHi")
    assert (desk.send().status, service.copies[0]["title"], service.delivered) == ("failed", "Old", [])
    assert "-Hi +Some words." in client.read(desk.page())
    press(desk.page(), "Overwrite")
    assert [(each["title"], each["published"]) for each in service.copies] == [("Kiln", True)]


def test_a_poll_that_runs_out_marks_the_copy_failed_and_retry_looks_again(desk, press):
    service = desk.connect("devto")
    service.fail(Reply(200, []), on="me/all", skip=1, times=13)
    service.fail(Reply(404), on="/potter/", times=13)
    crosspost = desk.send()
    assert (crosspost.status, crosspost.job.attempt) == ("failed", 12)
    press(desk.page(), "Retry")
    assert (crosspost.status, len(service.copies)) == ("published", 1)


def test_retry_on_the_activity_page_works_too(desk, press):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": "Title is silly"}), on="POST")
    crosspost = desk.send()
    assert crosspost.error == "Dev.to refused: Title is silly"
    failed = last_job()
    press("/activity", "Retry")
    assert (crosspost.status, failed.state) == ("published", "done")


def test_a_mail_waits_for_a_yes_given_beside_the_audience(desk, client, open_mail):
    service = desk.connect("listmonk")
    crosspost = desk.send(approved=False)
    assert (crosspost.status, len(service.copies), service.delivered) == ("approval", 1, [])
    assert "Waiting for your approval" in client.read("/")
    pair = f"/posts/{crosspost.post_id}/accounts/{crosspost.account_id}"
    client.submit(f"{pair}/test", {"address": "stranger@example.com"})
    run_jobs()
    assert "No known subscribers" in client.read(desk.page())
    client.submit(f"{pair}/test", {"address": "reader@example.com"})
    run_jobs()
    assert (len(service.tests), crosspost.status, crosspost.error) == (1, "approval", "")
    client.submit(f"{pair}/send")
    run_jobs()
    assert not service.delivered
    words, confirm = open_mail()
    assert "up to 40 subscribers of Readers" in words
    confirm()
    assert (crosspost.status, crosspost.note, len(service.copies)) == ("published", "", 1)


@pytest.mark.parametrize("page", ["card", "activity"])
def test_a_campaign_that_reached_no_one_fails_is_removed_and_can_be_sent_anew(desk, press, page):
    service = desk.connect("listmonk")
    service.smtp_accepts = 0
    crosspost = desk.send()
    assert (crosspost.status, service.copies) == ("failed", [])
    assert "sent 0 of 40" in crosspost.error
    service.smtp_accepts = 40
    press(desk.page() if page == "card" else "/activity", "Retry")
    assert (crosspost.status, len(service.delivered)) == ("published", 1)


def test_a_campaign_that_reached_some_is_never_sent_again_even_once_deleted(desk, press):
    service = desk.connect("listmonk")
    service.smtp_accepts = 10
    crosspost = desk.send()
    press(desk.page(), "Retry")
    assert (crosspost.status, [each["sent"] for each in service.copies]) == ("failed", [10])
    service.campaigns.clear()
    press(desk.page(), "Retry")
    assert (crosspost.status, service.copies) == ("unconfirmed", [])


@pytest.mark.slow
def test_a_long_mailing_that_makes_progress_is_not_a_failure(desk, monkeypatch):
    monkeypatch.setattr(confirming, "STARTING", timedelta())
    desk.connect("listmonk").per_sync = 2
    assert desk.send().status == "published"


@pytest.mark.slow
def test_the_pauses_of_a_mailing_under_an_hourly_quota_do_not_add_up_to_a_failure(desk, monkeypatch):
    monkeypatch.setattr(confirming, "STARTING", timedelta())
    service, allowances = desk.connect("listmonk"), cycle([0] * 7 + [10])
    service.per_sync = 0
    service.fail(lambda: setattr(service, "per_sync", next(allowances)), on="GET /api/campaigns$", times=100)
    assert (desk.send().status, desk.crosspost().note) == ("published", "")


def test_cancelling_the_poll_does_not_claim_that_the_mail_was_stopped(desk, press):
    service = desk.connect("listmonk")
    service.per_sync = 0
    crosspost = desk.ask()
    run_due()
    jobs.cancel(crosspost.job)
    run_jobs()
    assert (crosspost.status, "does not stop the send" in crosspost.error) == ("unconfirmed", True)
    service.per_sync = 40
    press(desk.page(), "Look again")
    assert (crosspost.status, len(service.copies)) == ("published", 1)


def test_a_campaign_that_cannot_be_previewed_is_taken_back(desk):
    service = desk.connect("listmonk")
    service.fail(Reply(400, {"message": "Error rendering message"}), on="preview")
    assert (desk.send().error, service.copies) == ("Listmonk refused: Error rendering message", [])


def test_a_blog_can_have_its_own_lists_or_its_own_account(desk, client):
    shared = desk.connect("listmonk")
    client.submit(f"/accounts/{desk.account.id}/blogs/pots", {"list_ids": ["2"]})
    desk.send()
    assert shared.copies[0]["lists"] == [{"id": 2, "name": "Potters"}]
    own = desk.start("listmonk")
    desk.account = accounts.connect("listmonk", own.settings, desk.blog)
    client.submit("/blogs/pots/copies", {"platform": "listmonk", "post": desk.post().id, "confirmed": "yes"})
    run_jobs()
    assert (len(own.copies), own.delivered) == (1, [])
    assert "Not sent" not in client.read(desk.page())


def test_medium_by_hand_is_confirmed_from_the_feed(desk, client, press):
    service = desk.connect("medium", token="", url="")
    press(desk.page(), "Share…")
    assert "Medium issues no new API tokens" in client.read(desk.page())
    assert not service.copies
    story, service.feed_lags = service.add("Kiln"), False
    press(desk.page(), "Check the feed")
    assert (desk.crosspost().status, desk.crosspost().url, desk.crosspost().outdated) == (
        "published",
        story["url"],
        False,
    )


def test_medium_by_hand_is_confirmed_by_a_pasted_address(desk, client):
    desk.connect("medium", token="", url="", profile="")
    crosspost = desk.send()
    address = f"/posts/{crosspost.post_id}/accounts/{crosspost.account_id}/address"
    assert client.submit(address, {"url": "javascript:alert(1)"}).status_code == 422
    client.submit(address, {"url": " medium.com/@potter/kiln-a1 "})
    assert (crosspost.status, crosspost.url) == ("published", "https://medium.com/@potter/kiln-a1")


def test_an_unconfirmed_story_is_settled_by_the_feed_or_by_the_owner(desk, press):
    service = desk.connect("medium")
    desk.write(glaze=post("Glaze"))
    service.fail("lost reply", on="POST")
    service.fail("500", on="POST")
    lost, refused = desk.send(), desk.send("glaze")
    assert (lost.status, refused.status, len(service.copies)) == ("unconfirmed", "unconfirmed", 1)
    service.feed_lags = False
    refresh_later(desk.account)
    press(desk.page("glaze"), "It is not there: send again…")
    assert (lost.status, refused.status, len(service.copies)) == ("published", "published", 2)
    assert not db.session.query(Job).where(Job.needing_attention()).count()


def test_a_scheduled_send_can_be_moved(desk):
    service = desk.connect("bluesky")
    crosspost = desk.send(at=now() + timedelta(days=1))
    assert (crosspost.status, service.copies) == ("scheduled", [])
    actions.reschedule(crosspost, now() + timedelta(minutes=1))
    run_jobs()
    assert crosspost.status == "published"


def test_two_posts_with_one_address_do_not_share_a_copy(desk):
    service = desk.connect("devto")
    desk.write(twin=post("Twin", extra="permalink: /kiln/\n"))
    desk.send()
    assert "kiln.md has the same URL" in desk.send("twin").error
    assert [each["title"] for each in service.copies] == ["Kiln"]


def test_a_campaign_that_stalls_fails_and_is_left_running(desk, monkeypatch):
    monkeypatch.setattr(confirming, "STARTING", timedelta())
    service = desk.connect("listmonk")
    service.per_sync = 0
    assert "Still unconfirmed after 12 checks. Sent to 0 of 40 so far." in desk.send().error
    assert [each["status"] for each in service.copies] == ["running"]
