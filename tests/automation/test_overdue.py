"""Sends that are late."""

from datetime import timedelta

from tests.support.jobs import run_due
from tests.support.scheduling import plan
from webapp import jobs
from webapp.models import Crosspost, now


def test_after_downtime_overdue_sends_are_spaced_out_in_their_order(client, pots, connect):
    account, service = connect("mastodon")
    plan(client, account)[1]()
    for days, crosspost in zip((3, 2, 1), Crosspost.where(), strict=True):
        crosspost.send_at = now() - timedelta(days=days)
        jobs.move(crosspost.job, crosspost.send_at)
    run_due()
    assert len(service.delivered) == 1
    waits = [
        (each.title, round(each.job.seconds_to_go / 60)) for each in Crosspost.where(Crosspost.status == "scheduled")
    ]
    assert waits == [("Old 2", 30), ("Old 3", 60)]
