"""What becomes of cross-posts when their post's URL moves, or the post is deleted and comes back."""

import pytest

from tests.standins.server import Reply
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting.available import Action, available
from webapp.models import JobState

pytestmark = pytest.mark.slow


def move(desk, body="Some words."):
    desk.write(kiln=post("Kiln", "clay", body=body, extra="permalink: /oven/\n"))


@pytest.mark.parametrize("edited_there", [False, True])
def test_only_the_canonical_url_is_sent(desk, edited_there):
    service = desk.connect("devto")
    service.is_old = True
    desk.send()
    [article] = service.articles.values()
    if edited_there:
        article["body_markdown"] = "Edited there."
    before = article["body_markdown"]
    move(desk, "Some words, and more.")
    desk.refresh()

    [article], crosspost = service.copies, desk.crosspost()
    assert (article["canonical_url"], article["body_markdown"], article["tags"]) == (desk.url("oven"), before, ["clay"])
    assert (crosspost.outdated, crosspost.edited, crosspost.error) == (True, edited_there, "")


def test_a_canonical_url_that_was_changed_there_is_left_alone(desk, client):
    service = desk.connect("devto")
    desk.send()
    service.copies[0]["canonical_url"] = "https://elsewhere.example/kiln"
    move(desk)
    assert service.copies[0]["canonical_url"] == "https://elsewhere.example/kiln"
    assert "the canonical URL was changed on Dev.to, so it was left alone" in client.read(desk.page())


def test_it_waits_for_the_new_url_to_be_live(desk, press, monkeypatch):
    monkeypatch.setattr("webapp.crossposting.params.DEPLOY_PATIENCE", 0)
    service = desk.connect("devto")
    desk.send()
    desk.site.files["/oven/"] = Reply(404, "Not yet")
    move(desk)
    assert service.copies[0]["canonical_url"] == desk.url()
    del desk.site.files["/oven/"]
    press(desk.page(), "Retry")
    assert service.copies[0]["canonical_url"] == desk.url("oven")


def test_a_retry_still_sends_only_the_url(desk, press):
    service = desk.connect("devto")
    desk.send()
    service.fail(Reply(422, {"error": "No"}), on="PUT")
    move(desk, "Some words, and more.")
    press(desk.page(), "Retry")
    [article] = service.copies
    assert (article["canonical_url"], "more" in article["body_markdown"]) == (desk.url("oven"), False)


def test_an_update_can_be_asked_for_while_the_url_is_being_set(desk):
    service = desk.connect("devto")
    desk.send()
    service.fail(Reply(422, {"error": "No"}), on="PUT")
    move(desk, "Some words, and more.")
    crosspost = desk.crosspost()
    crosspost.job.state, crosspost.job.ends_as = JobState.RUNNING, None
    assert available(crosspost) >= {Action.UPDATE}


@pytest.mark.parametrize("name", ["medium", "mastodon", "listmonk"])
def test_the_card_says_where_the_url_cannot_be_changed(desk, client, name):
    desk.connect(name)
    desk.send()
    assert "The post has moved" not in client.read(desk.page())
    move(desk)
    assert f"The post has moved, and this still points to {desk.url()}." in client.read(desk.page())


def test_a_send_that_failed_for_a_deleted_post_says_so_no_longer_once_it_is_back(desk, client, press):
    service = desk.connect("devto")
    desk.repo.push({desk.path("kiln"): None})
    client.submit("/blogs/pots/scan")
    crosspost = desk.ask()
    run_jobs()
    assert (crosspost.status, "deleted" in crosspost.error) == ("failed", True)
    desk.write(kiln=post("Kiln", "clay"))
    shown = client.read(desk.page()).partition("History")[0].partition("Original")[2]
    assert ("The post is back" in shown, "deleted" in shown) == (True, False)
    press(desk.page(), "Retry")
    assert len(service.copies) == 1


def test_a_mails_number_is_shown_once(desk, client):
    desk.connect("listmonk")
    desk.send()
    card = client.read(desk.page()).partition("Open on Listmonk")[2]
    assert (card.count("40 sent"), "Sent to 40" in card) == (1, False)
