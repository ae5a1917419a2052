import json
from datetime import UTC, datetime, time
from itertools import islice

import pytest

from tests.standins.server import Reply
from tests.support.digests import MAILERS, approve, digests, mailed, next_month, page_of, pick, turn_on
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import post
from tests.support.scheduling import BERLIN, YEAR
from webapp.automation import alert_webhook, restored
from webapp.crossposting import accounts
from webapp.digests.rules import make_when_due
from webapp.messaging import transaction
from webapp.models import now
from webapp.models.digest import Period, Rhythm


def new(title, extra="", tags=""):
    return post(title, tags, f"All about {title}.", f"date: {now():%Y-%m-%d} 00:00:00 +0000\n{extra}")


@pytest.fixture
def service(desk):
    return desk.connect("listmonk")


@pytest.mark.parametrize(
    ("rhythm", "expected"),
    [
        (Rhythm(Period.MONTH, 1, time(0, 30)), ["02-28 23:30", "03-31 22:30"]),
        (Rhythm(Period.WEEK, 7, time(9)), ["02-02 08:00", "02-09 08:00"]),
    ],
)
def test_times_are_on_the_owners_clock(rhythm, expected):
    times = rhythm.times(datetime(2031, 1, 31, 23, 30, tzinfo=UTC), BERLIN)
    assert [f"{each:%m-%d %H:%M}" for each in islice(times, 2)] == expected


@pytest.mark.slow
def test_each_new_post_is_in_one_digest_and_an_empty_one_is_not_made(desk, client, service):
    desk.write(begun=post("Begun", extra="published: false\n"))
    turn_on(client, desk)
    desk.write(glaze=new("Glaze"), secret=new("Secret", "password: x\n"), archive=post("Archive"))
    make_when_due()
    run_jobs()
    assert digests() == []

    next_month()
    [first] = digests()
    assert "Passed over for an old date: _posts/2024-05-04-archive.md" in client.read("/activity")
    assert f"Needs attention Waiting Pots, {now().day} {now():%B %Y}" in client.read("/")
    desk.write(begun=post("Begun"), glaze=new("Glaze again"))  # A draft counts from when it goes live.
    next_month()
    for digest in digests():
        approve(client, digest)
    assert (first.status, mailed(service)) == ("published", [["glaze"], ["begun"]])

    next_month()
    assert (len(digests()), last_job().message) == (2, "No post has gone live since the last, so none is sent.")


def test_the_first_digest_can_start_earlier_and_keeps_to_its_tags_and_lists(desk, client, service):
    desk.write(glaze=post("Glaze", "clay"), walk=post("Walk", "hills"))
    approve(client, pick(client, desk, "glaze"))
    turn_on(client, desk, first_day="2024-05-01", tags="Clay", list_ids="2", mails_unasked="on")
    next_month()
    assert mailed(service) == [["glaze"], ["kiln"]]
    assert service.delivered[1]["lists"] == [{"id": 2, "name": "Potters"}]


@pytest.mark.parametrize("platform", MAILERS)
def test_a_post_that_the_site_lacks_waits_for_the_next_digest(desk, client, cli, platform):
    service = desk.connect(platform)
    turn_on(client, desk, mails_unasked="on")
    desk.write(glaze=new("Glaze"), slip=new("Slip"))
    desk.site.files["/slip/"] = Reply(404, "Not here")
    cli("verify", "pots")
    next_month()
    assert "Not found on the site yet: _posts/2024-05-04-slip.md" in client.read("/activity")
    del desk.site.files["/slip/"]
    cli("verify", "pots", "--all")
    next_month()
    assert mailed(service) == [["glaze"], ["slip"]]


def test_a_discarded_digest_is_not_made_again(desk, client, service):
    turn_on(client, desk, first_day="2024-05-01")
    next_month()
    client.submit(f"{page_of(digests()[0])}/discard")
    run_jobs()
    next_month()
    assert (digests(), service.copies) == ([], [])


@pytest.mark.slow
def test_a_post_that_was_hidden_as_its_digest_went_is_in_the_next(desk, client, service):
    turn_on(client, desk)
    desk.write(glaze=new("Glaze"), slip=new("Slip"), walk=new("Walk"))
    next_month()
    [digest] = digests()
    client.submit(page_of(digest), {"subject": "News", "post": [desk.post("glaze").id, desk.post("slip").id]})
    desk.write(slip=new("Slip", "published: false\n"))
    approve(client, digest)
    desk.write(slip=new("Slip"))
    next_month()
    approve(client, digests()[1])
    assert mailed(service) == [["glaze"], ["slip"]]


@pytest.mark.parametrize("change", ["lists", "restore"])
def test_leave_to_mail_unasked_does_not_outlast_other_lists_or_a_restore(desk, client, service, change):
    turn_on(client, desk, mails_unasked="on")
    desk.write(glaze=new("Glaze"))
    if change == "lists":
        accounts.connect("listmonk", service.settings | {"list_ids": [2]})
    else:
        restored.settle()
    next_month()
    assert (digests()[0].status, service.delivered) == ("approval", [])


def test_planned_digests_are_on_the_calendar_and_on_home(desk, client, service):
    client.submit("/settings/time-zone", {"zone": "Europe/Berlin"})
    turn_on(client, desk, period="week", day_of_week="5", at="00:00")
    month = client.read("/calendar", month=f"{YEAR}-07")
    assert month.count("Weekly digest on Listmonk 00:00 · Planned") >= 4
    assert "Coming up Open the calendar Weekly digest Fri" in client.read("/")
    client.submit("/blogs/pots/digests/rules/listmonk/off")
    assert "Weekly digest" not in client.read("/calendar")


@pytest.mark.slow
def test_a_failure_shows_on_home_and_is_alerted(desk, client, service):
    client.submit("/settings/alerts", {"url": f"{desk.site.url}/alerts", "style": "json"})
    assert alert_webhook.summary()
    turn_on(client, desk, mails_unasked="on")
    desk.write(glaze=new("Glaze"))
    service.fail(Reply(400, {"message": "No sender"}), on="^POST")
    next_month()
    assert "Listmonk refused: No sender" in client.read("/")
    assert "Listmonk refused: No sender" in json.dumps(next(c.json for c in desk.site.calls if c.path == "/alerts"))


def test_a_rule_whose_account_is_gone_says_so_and_loses_no_post(desk, client, service):
    turn_on(client, desk)
    desk.write(glaze=new("Glaze"))
    accounts.disconnect(desk.account)
    next_month()
    failed = last_job().id
    assert "No digest was made, as the Listmonk account has changed" in client.read("/")
    assert "Listmonk Paused" in client.read("/blogs/pots/digests")
    desk.account = accounts.connect("listmonk", service.settings)
    transaction.commit()
    turn_on(client, desk, mails_unasked="on")
    client.submit(f"/activity/{failed}/retry")
    run_jobs()
    assert mailed(service) == [["glaze"]]


@pytest.mark.parametrize(
    "bad", [{"day_of_month": "31"}, {"at": "9"}, {"period": "year"}, {"subject": " "}, {"first_day": "May"}]
)
def test_bad_options_are_refused(desk, client, service, bad):
    assert turn_on(client, desk, **bad).status_code == 422
    assert "No regular digest" in client.read("/blogs/pots/digests")
