"""Changing a backlog as a whole."""

import pytest

from tests.support.client import visible
from tests.support.jobs import run_jobs
from tests.support.scheduling import BERLIN, FOREVER, YEAR, plan
from webapp.models import Crosspost


def backlog(writer):
    return f"/calendar/backlogs/{writer.blog.id}/{writer.account.id}"


def times():
    return [each.send_at and f"{each.send_at.astimezone(BERLIN):%d %b %H:%M}" for each in Crosspost.where()]


@pytest.mark.parametrize("at_once", [25, pytest.param(2, marks=pytest.mark.slow)])
def test_a_backlog_is_moved_and_cancelled_as_a_whole(writer, connect, monkeypatch, at_once):
    client, other = writer.client, connect("bluesky")[0]
    plan(client, writer.account, unit="weeks")[1]()
    plan(client, other)[1]()
    untouched = times()[3:]
    monkeypatch.setattr("webapp.automation.batches.AT_ONCE", at_once)
    assert "3 sends from pots to Mastodon" in client.read("/calendar")

    for _ in ("click", "double click"):
        client.submit(f"{backlog(writer)}/move", {"at": f"{YEAR}-10-20T18:30"})
    run_jobs()
    assert times() == ["20 Oct 18:30", "27 Oct 18:30", "03 Nov 18:30", *untouched]  # The clocks go back in between.
    assert all(each.job.run_at == each.send_at for each in Crosspost.where())

    client.submit(f"{backlog(writer)}/cancel")
    run_jobs()
    assert times() == [None, None, None, *untouched]
    run_jobs(within=FOREVER)
    assert writer.service.delivered == []


def test_a_send_that_cannot_be_moved_with_the_rest_is_named(writer):
    plan(writer.client, writer.account)[1]()
    writer.push({"_posts/2020-01-02-old-2.md": None})
    reply = writer.client.submit(f"{backlog(writer)}/move", {"at": f"{YEAR}-08-01T09:00"})
    assert "1 of 3 posts failed: _posts/2020-01-02-old-2.md" in visible(reply.text)
    assert times() == ["01 Aug 09:00", "02 Jul 09:00", "03 Aug 09:00"]


@pytest.mark.slow
def test_a_mail_that_is_moved_with_its_backlog_asks_again(client, pots, connect):
    account, service = connect("listmonk")
    plan(client, account)[1](approved=account.id)
    client.submit(f"/calendar/backlogs/{pots[0].id}/{account.id}/move", {"at": f"{YEAR}-08-01T09:00"})
    assert client.read("/calendar").count("moved since you approved it") == 3
    run_jobs(within=FOREVER)
    assert service.delivered == []
