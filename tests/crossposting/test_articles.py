"""Which posts may leave the blog."""

from datetime import timedelta

import pytest

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.models import now

LOCKED = post("Kiln", "clay", "The secret glaze.", "password: mud\n")
UNLISTED = post("Kiln", "clay", extra="unlisted: true\n")


@pytest.mark.parametrize(
    ("front_matter", "reason"),
    [("published: false\n", "is a draft"), ("date: 2099-01-01\n", "in the future"), ("x: a: b\n", "cannot be read")],
)
def test_a_post_that_is_not_public_is_refused(desk, client, front_matter, reason):
    service = desk.connect("devto")
    desk.write(kiln=post("Kiln", extra=front_matter))
    with pytest.raises(PermanentError, match=reason):
        desk.send()
    assert reason in client.read(desk.page())
    assert not service.copies


def test_a_post_that_turns_into_a_draft_while_it_is_scheduled_is_not_sent(desk):
    service = desk.connect("mastodon")
    crosspost = desk.send(at=now() + timedelta(days=1))
    desk.write(kiln=post("Kiln", extra="published: false\n"))
    run_jobs(within=timedelta(days=2))
    assert (crosspost.status, crosspost.error, service.copies) == (
        "failed",
        "The post is a draft, so it is not sent.",
        [],
    )


@pytest.mark.slow
def test_a_locked_post_is_not_sent_tested_or_previewed(desk, client, cli):
    service = desk.connect("listmonk")
    desk.write(kiln=LOCKED)
    pair = desk.mail_page().removesuffix("/mail")
    replies = [
        client.submit(f"{pair}/send"),
        client.submit(f"{pair}/test", {"address": "reader@example.com"}),
        client.submit(f"{pair}/unlisted"),
        client.get(f"{pair}/mail?question=1"),
        client.get(desk.page().replace("/copy?", "/copy/body?")),
    ]
    assert [reply.status_code for reply in replies] == [422] * 5
    for name in ("listmonk", "devto"):
        page = client.read("/blogs/pots/copy", path=desk.path("kiln"), to=name)
        assert ("is locked" in page, "secret glaze" in page) == (True, False)
    assert "is locked" in cli("preview", "pots", desk.path("kiln"), "--to", "devto", fails=True).stderr
    assert (
        "is locked"
        in cli("publish", "pots", desk.path("kiln"), "--to", "listmonk", "--yes", "--anyway", fails=True).stderr
    )
    run_jobs()
    assert (service.copies, service.tests) == ([], [])


def test_a_published_post_that_becomes_locked_is_raised_and_never_updated(desk, client):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    crosspost = desk.send()
    desk.write(kiln=LOCKED)
    assert "The post was hidden, but this cross-post is still up" in client.read("/")
    assert {client.submit(f"/copies/{crosspost.id}/{verb}").status_code for verb in ("update", "overwrite")} == {422}
    run_jobs()
    assert "secret" not in service.copies[0]["body_markdown"]


def test_an_unlisted_post_needs_its_own_yes_and_no_batch_sends_it(desk, client, press):
    service = desk.connect("devto")
    desk.write(kiln=UNLISTED)
    with pytest.raises(PermanentError, match="is unlisted"):
        desk.send()
    press(desk.page(), "Allow this unlisted post")
    form = {"platform": "devto", "post": desk.post().id}
    assert "is unlisted" in client.submit("/blogs/pots/copies", form).text
    client.submit("/blogs/pots/copies", form | {"confirmed": "yes"})
    run_jobs()
    assert not service.copies
    press(desk.page(), "Share…")
    assert (desk.crosspost().label, desk.crosspost().post_gone) == ("Shared", False)


def test_publish_asks_about_an_unlisted_post(desk, cli):
    service = desk.connect("mastodon")
    desk.write(kiln=UNLISTED)
    assert "is unlisted" in cli("publish", "pots", desk.path("kiln"), "--to", "mastodon", fails=True).stderr
    assert desk.crosspost() is None
    cli("publish", "pots", desk.path("kiln"), "--to", "mastodon", "--yes")
    assert len(service.delivered) == 1


@pytest.mark.slow
def test_a_scheduled_send_says_at_once_that_its_post_is_withdrawn_or_deleted(desk, client):
    desk.connect("mastodon")
    crosspost = desk.send(at=now() + timedelta(days=1))
    for text, reason in (
        (post("Kiln", extra="published: false\n"), "is a draft"),
        (LOCKED, "is locked"),
        (None, "deleted"),
    ):
        desk.write(kiln=text)
        for page in (client.read("/"), client.read("/calendar")):
            assert ("Cannot be sent" in page, reason in page) == (True, True)
    desk.write(kiln=post("Kiln", "clay", "The secret glaze."))
    assert (crosspost.label, crosspost.error) == ("Scheduled", "")


def test_a_time_in_a_refusal_is_in_the_owners_zone_and_says_so(desk):
    desk.connect("devto")
    times.choose_zone("Asia/Tokyo")
    desk.write(kiln=post("Kiln", extra="date: 2099-01-01 09:00:00 +0000\n"))
    with pytest.raises(PermanentError, match="1 Jan 2099, 18:00 JST"):
        desk.send()
