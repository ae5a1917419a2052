"""No button sends readers what the owner has not seen."""

import re
from datetime import timedelta

import pytest

from tests.standins.server import Reply
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting import actions
from webapp.messaging import transaction
from webapp.models import now

pytestmark = pytest.mark.slow


def test_retrying_a_send_whose_post_has_changed_first_shows_the_post(desk, client, press):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": "No.", "status": 422}), on="POST")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", body="Other words."))
    for button in (f"/copies/{crosspost.id}/retry", f"/activity/{crosspost.job_id}/retry"):
        shown = client.read(client.submit(button).location)
        run_jobs()
        assert "Other words." in shown and "Nothing was sent" in shown and service.copies == []
    press(desk.page(), "Retry")
    assert desk.crosspost().label == "Shared"


def test_a_page_that_is_out_of_date_updates_nothing(desk, client):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", body="Seen."))
    seen = re.search(r'name="seen" value="(\w+)">Update<', client.get(desk.page()).text)[1]
    desk.write(kiln=post("Kiln", body="Unseen."))
    client.submit(f"/copies/{crosspost.id}/update", {"seen": seen})
    run_jobs()
    assert "Unseen." not in service.copies[0]["body_markdown"]


def test_resuming_a_send_whose_time_has_passed_says_that_it_goes_at_once(desk, client, press):
    service = desk.connect("mastodon")
    crosspost = desk.send(at=now() + timedelta(days=9))
    actions.pause(crosspost)
    crosspost.send_at = now() - timedelta(days=1)
    transaction.commit()
    assert "Resume and send" in client.read("/")
    client.submit(f"/copies/{crosspost.id}/resume")
    run_jobs()
    assert service.copies == []
    press(desk.page(), "Send now")
    assert len(service.copies) == 1
