"""The calendar, and what can be done with one send there."""

from datetime import UTC, datetime

from tests.support.jobs import run_jobs
from tests.support.repos import post
from tests.support.scheduling import FOREVER, YEAR, plan
from tests.support.writer import DRAFT
from webapp.models import Crosspost, now


def test_a_send_can_be_moved_or_cancelled(client, pots, connect):
    account, service = connect("mastodon")
    plan(client, account)[1]()
    first, second, _ = Crosspost.where()
    client.submit(f"/calendar/{first.id}/move", {"at": f"{YEAR}-12-01T00:30"})
    client.submit(f"/calendar/{second.id}/cancel")
    assert first.job.run_at == datetime(YEAR, 11, 30, 23, 30, tzinfo=UTC)
    assert "Old 1" in client.read("/calendar", day=f"{YEAR}-12-01").partition("1 December")[2]
    assert "Old 2" not in client.read("/calendar", month=f"{YEAR}-07")
    run_jobs(within=FOREVER)
    assert len(service.delivered) == 2


def test_a_scheduled_post_that_is_deleted_or_made_a_draft_says_that_it_cannot_be_sent(writer):
    plan(writer.client, writer.account)[1]()
    writer.push({"_posts/2020-01-01-old-1.md": None, "_posts/2020-01-02-old-2.md": post("Old 2", "tea", extra=DRAFT)})
    deleted, draft, whole = writer.client.get("/calendar").text.split('<li id="send-')[1:]
    assert "Cannot be sent" in deleted and "has been deleted" in deleted and "Cancel" in deleted
    assert "Cannot be sent" in draft and "is a draft" in draft
    assert "Scheduled" in whole

    writer.push({"_posts/2020-01-02-old-2.md": post("Old 2", "tea")})
    assert "Scheduled Old 2" in writer.client.read("/calendar")


def test_each_row_offers_only_what_can_be_done(client, pots, connect):
    plan(client, connect("listmonk")[0])[1]()
    assert client.read("/calendar").count("Will wait for your approval Move Approve… Cancel") == 3
    run_jobs(within=FOREVER)
    page = client.read("/calendar", day=f"{YEAR}-07-01")
    assert "Waiting for your approval Old 1" in page and "Review Cancel" in page and "Move" not in page


def test_the_calendar_and_the_zone_take_bad_input_calmly(client):
    assert f"{now():%B %Y}" in client.read("/calendar", month="0000-99", day="9999-12-31")
    assert client.submit("/settings/time-zone", {"zone": "../Berlin"}).status_code == 422
