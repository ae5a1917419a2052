"""Activity, the queue's dashboard and the calendar obey the cross-post's actions."""

from datetime import timedelta

import pytest

from tests.standins.server import Reply
from tests.support.jobs import run_due, run_jobs
from tests.support.repos import post
from webapp import jobs
from webapp.crossposting import actions
from webapp.messaging import transaction
from webapp.models import now

NEXT_MONTH = now() + timedelta(days=30)
FOREVER = timedelta(days=90)


@pytest.mark.parametrize("route", ["/copies/{c.id}/cancel", "/calendar/{c.id}/cancel", "/activity/{c.job_id}/cancel"])
def test_a_cancelled_mail_is_not_sent_by_retrying_its_job(desk, client, route):
    service = desk.connect("listmonk")
    crosspost = desk.send(at=NEXT_MONTH)
    job = crosspost.job
    client.submit(route.format(c=crosspost))
    assert (crosspost.status, crosspost.approval, crosspost.send_at) == ("unsent", None, None)
    run_jobs()
    assert "Retry" not in client.read(f"/activity/{job.id}")
    assert client.submit(f"/activity/{job.id}/retry").status_code == 422
    client.submit(f"/rq/job/{job.rq_id}/requeue")
    assert job.state == "cancelled"
    jobs.retry(job)  # Even the bare job finds nothing to do.
    run_jobs(within=FOREVER)
    assert (crosspost.status, service.copies) == ("unsent", [])


def test_a_scheduled_send_that_failed_early_goes_back_to_its_date(desk, press):
    service = desk.connect("listmonk")
    crosspost = desk.send(at=NEXT_MONTH)
    jobs.fail_unfinished("Stopped.")
    run_jobs()
    press("/activity", "Retry")
    assert (crosspost.status, crosspost.job.run_at, service.copies) == ("scheduled", NEXT_MONTH, [])


def test_the_dashboards_requeue_retries_the_crosspost_unless_its_post_is_withdrawn(desk, client):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": "No."}), on="POST")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", extra="published: false\n"))
    client.submit(f"/rq/job/{crosspost.job.rq_id}/requeue")
    assert (crosspost.status, "Retry" in client.read("/activity")) == ("failed", False)
    desk.write(kiln=post("Kiln"))
    client.submit(f"/rq/job/{crosspost.job.rq_id}/requeue")
    assert crosspost.status == "queued"


def test_a_mail_that_the_platform_has_taken_cannot_be_cancelled(desk, client):
    desk.connect("listmonk").per_sync = 0
    crosspost = desk.ask()
    run_due()
    assert (crosspost.status, "Cancel" in client.read("/activity")) == ("confirming", False)
    assert client.submit(f"/activity/{crosspost.job_id}/cancel").status_code == 422


@pytest.mark.slow
def test_a_paused_send_keeps_its_date_and_goes_only_once_resumed(desk, press):
    service = desk.connect("mastodon")
    crosspost = desk.send(at=NEXT_MONTH)
    actions.pause(crosspost)
    run_jobs(within=FOREVER)
    assert (crosspost.status, crosspost.label, service.copies) == ("scheduled", "Paused", [])
    press(desk.page(), "Resume")
    assert (crosspost.label, crosspost.job.run_at) == ("Scheduled", NEXT_MONTH)


def test_a_send_in_doubt_is_not_sent_by_looking_again(desk, press):
    service = desk.connect("mastodon")
    crosspost = desk.send(at=NEXT_MONTH)
    actions.doubt(crosspost, "It may have gone out.")
    transaction.commit()
    press(desk.page(), "Look again")
    assert (crosspost.status, service.copies) == ("unconfirmed", [])
    press(desk.page(), "It is not there: send again…")
    assert (crosspost.status, len(service.copies)) == ("published", 1)


@pytest.mark.slow
def test_retrying_a_failed_test_sends_the_test_and_not_the_mail(desk, client, press):
    service = desk.connect("listmonk")
    service.fail(Reply(400, {"message": "No."}), on="POST", times=2)
    crosspost = desk.send()
    client.submit(desk.mail_page().replace("/mail", "/test"), {"address": "reader@example.com"})
    run_jobs()
    press(f"/activity/{crosspost.job_id}", "Retry")
    assert (crosspost.status, len(service.tests), service.delivered) == ("draft", 1, [])
