"""Turning rules on and off, and what becomes of one when its account changes."""

import pytest

from tests.support.client import visible
from tests.support.writer import DRAFT, Writer, new
from webapp.models import Rule


@pytest.mark.parametrize("options", [{"delay": "-1"}, {"delay": "soon"}, {"delay": "91", "unit": "days"}])
def test_a_delay_that_makes_no_sense_is_explained_on_the_form_as_it_was_typed(writer, options):
    url = f"/blogs/pots/rules/{writer.account.id}"
    reply = writer.client.submit(url, {"tags": "clay", **options}, headers={"Referer": "/blogs/pots/rules"})
    assert reply.status_code == 422 and "The delay" in visible(reply.text)
    assert 'value="clay"' in reply.text and f'value="{options["delay"]}"' in reply.text
    assert Rule.of(writer.blog) == []


@pytest.mark.slow
def test_turning_a_rule_off_and_on_does_not_bring_back_a_post_that_it_skipped(writer):
    writer.turn_on(tags="clay")
    writer.push(new("kiln"))
    writer.push(new("kiln", extra=DRAFT))
    writer.client.submit("/blogs/pots/rules/mastodon/off")
    writer.turn_on()
    writer.push(new("kiln"))
    assert writer.sent == []


@pytest.mark.slow
def test_a_rule_outlives_its_account_and_asks_before_it_uses_another(writer, pots, connect):
    writer.turn_on(tags="tea, clay")
    assert "Disconnecting pauses Auto-share from pots to Mastodon" in writer.client.read("/connect/mastodon")
    writer.client.submit(f"/accounts/{writer.account.id}/remove")
    writer.push(new("kiln"))
    assert "Auto-share from pots to Mastodon is paused Its account was disconnected." in writer.client.read("/")
    assert "Connect Mastodon" in writer.client.read("/blogs/pots/rules")

    writer = Writer(writer.client, pots, *connect("mastodon"))
    writer.push(new("glaze"))
    assert writer.sent == [] and 'value="tea, clay"' in writer.client.get("/blogs/pots/rules").text
    writer.turn_on(tags="tea, clay")
    assert "Send 2 posts from pots to Mastodon?" in writer.client.read("/")
    writer.push(new("slip"))
    assert writer.sent == ["Slip"] and "is paused" not in writer.client.read("/")


def test_a_blog_that_gets_its_own_account_is_asked_and_its_yes_to_mail_does_not_carry_over(client, pots, connect):
    shared = Writer(client, pots, *connect("listmonk"))
    shared.turn_on(mails_unasked="on")
    assert "Connecting this account pauses Auto-share from pots" in client.read("/connect/listmonk", blog="pots")
    own = Writer(client, pots, *connect("listmonk", pots[0]))
    own.push(new("kiln"))
    assert shared.service.copies == own.service.copies == []
    assert "is paused The blog now has an account of its own" in client.read("/")
    page = client.get("/blogs/pots/rules").text
    assert "Use this account" in page and " checked" not in page
    assert client.submit(f"/blogs/pots/rules/held/{Rule.all()[0].id}/send", {"post": 4}).status_code == 422

    client.submit("/blogs/pots/rules/listmonk/off")
    assert "is paused" not in client.read("/")


def test_a_yes_to_mail_unasked_is_for_the_lists_that_were_shown(client, pots, connect):
    writer = Writer(client, pots, *connect("listmonk"))
    assert "Mail my readers (Readers" in client.read("/blogs/pots/rules")
    writer.turn_on(mails_unasked="on", lists="1")
    client.submit(f"/accounts/{writer.account.id}/blogs/pots", {"list_ids": "2"})
    writer.push(new("kiln"))
    assert writer.sent == [("Kiln", "approval")]
    assert "The lists have changed since you said yes" in client.read("/blogs/pots/rules")
    stale = client.submit(f"/blogs/pots/rules/{writer.account.id}", {"mails_unasked": "on", "lists": "1"})
    assert stale.status_code == 422
