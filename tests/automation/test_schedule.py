"""Scheduled sends, backlogs and the calendar."""

import re
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import select

from tests.support.jobs import last_job, run_due, run_jobs
from tests.support.repos import post
from webapp import jobs
from webapp.automation.schedule import Pace
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.messaging.broker import redis
from webapp.models import Crosspost, Post, db, now

BERLIN = ZoneInfo("Europe/Berlin")
YEAR = now().year + 1
FOREVER = timedelta(days=3000)


def last_sunday(month):
    """When Berlin's clocks change, in March and October."""
    last = datetime(YEAR, month, 31)
    return last - timedelta(days=(last.weekday() + 1) % 7)


def plan(client, account, **changes):
    """Show the dates for all posts. Returns the page, and a function that confirms them."""
    ids = " ".join(map(str, db.session.scalars(select(Post.id))))
    form = {"posts": ids, "account": account.id, "start": f"{YEAR}-07-01T09:00", "zone": "Europe/Berlin", **changes}
    page = client.submit("/blogs/pots/schedule", form).text
    shown = re.search(r'name="confirm" value="(\w+)"', page)
    return page, lambda **more: client.submit("/blogs/pots/schedule", {**form, "confirm": shown[1], **more})


def utc_hours(pace, start, count=3):
    return [at.hour for at in islice(pace.times(start.replace(tzinfo=BERLIN), BERLIN), count)]


def test_a_daily_pace_keeps_the_time_on_the_clock_across_daylight_saving(app):
    assert utc_hours(Pace(), last_sunday(3) - timedelta(hours=15)) == [8, 7, 7]
    assert utc_hours(Pace(), last_sunday(10) - timedelta(hours=15)) == [7, 8, 8]


def test_an_hourly_pace_neither_doubles_nor_skips_an_hour(app):
    assert utc_hours(Pace(1, "hours"), last_sunday(3) + timedelta(hours=1)) == [0, 1, 2]
    assert utc_hours(Pace(1, "hours"), last_sunday(10) + timedelta(hours=1)) == [23, 0, 1]


def test_a_daily_time_that_the_clocks_skip_comes_an_hour_later_that_day_only(app):
    moments = Pace().times((last_sunday(3) - timedelta(hours=21.5)).replace(tzinfo=BERLIN), BERLIN)
    assert [f"{at.astimezone(BERLIN):%H:%M}" for at in islice(moments, 3)] == ["02:30", "03:30", "02:30"]


def test_weekdays_leave_out_the_weekend(app):
    moments = Pace(1, "weekdays").times((last_sunday(3) - timedelta(days=2)).replace(tzinfo=BERLIN), BERLIN)
    assert [f"{at.astimezone(BERLIN):%a}" for at in islice(moments, 3)] == ["Fri", "Mon", "Tue"]


def test_a_typed_time_that_happens_twice_is_the_first(app):
    assert times.future_time(f"{last_sunday(10):%Y-%m-%d} 02:30", BERLIN).hour == 0


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"{last_sunday(3):%Y-%m-%d}T02:30", "clocks go forward"),
        (f"{now().year - 1}-01-01T09:00", "has passed"),
        ("9999-12-31T23:59", "within the next"),
        ("soon", "such as"),
    ],
)
def test_a_time_that_cannot_be_is_explained(typed, reason):
    with pytest.raises(PermanentError, match=reason):
        times.future_time(typed, BERLIN)


def test_a_backlog_shows_its_dates_and_saves_nothing_until_it_is_confirmed(client, pots, connect):
    account, service = connect("mastodon")
    pots[1].push({"_posts/2020-01-04-draft.md": post("Unfinished", extra="published: false\n")})
    client.submit("/blogs/pots/scan")
    run_jobs()
    page, confirm = plan(client, account, every="2", unit="days")
    assert re.findall(r"(\d) Jul \d+, 09:00 CEST</time>.*?>(Old \d)<", page) == [
        ("1", "Old 1"),
        ("3", "Old 2"),
        ("5", "Old 3"),
    ]
    assert "Unfinished" in page.partition("Left out")[2]
    assert Crosspost.where() == []

    for _ in ("click", "double click"):
        confirm()
    assert [each.send_at for each in Crosspost.where()] == [datetime(YEAR, 7, day, 7, tzinfo=UTC) for day in (1, 3, 5)]
    run_jobs()
    assert service.delivered == []
    redis().flushall()
    run_jobs(within=FOREVER)
    assert len(service.delivered) == 3
    assert client.read("/calendar", day=f"{now().astimezone(BERLIN):%Y-%m-%d}").count("Published Old") == 3


def test_a_long_backlog_is_scheduled_by_a_job_that_names_what_it_could_not_and_undoes_no_cancel(client, pots, connect):
    account, _ = connect("mastodon")
    pots[1].push({f"_posts/2021-01-01-p{number}.md": post(f"Post {number}") for number in range(30)})
    client.submit("/blogs/pots/scan")
    run_jobs()
    _, confirm = plan(client, account)
    assert confirm().location == confirm().location == f"/activity/{last_job().id}"
    job = last_job()
    Post.at(pots[0], "_posts/2021-01-01-p7.md").draft = True
    run_jobs()
    assert job.message.startswith("1 of 33 posts failed:\n_posts/2021-01-01-p7.md: The post is a draft")
    first, *others = Crosspost.where()
    assert (first.send_at, len(others)) == (datetime(YEAR, 7, 1, 7, tzinfo=UTC), 31)

    client.submit(f"/copies/{first.id}/cancel")
    Post.at(pots[0], "_posts/2021-01-01-p7.md").draft = False
    client.submit(f"/activity/{job.id}/retry")
    run_jobs()
    assert (job.state, first.status, len(Crosspost.where(Crosspost.status == "scheduled"))) == ("done", "unsent", 32)


def test_dates_other_than_those_shown_are_not_confirmed(client, pots, connect):
    _, confirm = plan(client, connect("mastodon")[0])
    assert "The plan has changed" in confirm(unit="hours").text
    assert Crosspost.where() == []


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


@pytest.mark.parametrize(("approves", "status"), [(False, "approval"), (True, "published")])
def test_a_scheduled_mail_goes_out_unasked_only_after_a_yes_beside_its_audience(
    client, pots, connect, approves, status
):
    account, _ = connect("listmonk")
    page, confirm = plan(client, account, posts=str(db.session.scalar(select(Post.id))))
    assert re.search(r"Mail .*\d.* without asking", page)
    confirm(**{"approved": account.id} if approves else {})
    run_jobs(within=FOREVER)
    assert [each.status for each in Crosspost.where()] == [status]


def test_the_calendar_and_the_zone_take_bad_input_calmly(client):
    assert f"{now():%B %Y}" in client.read("/calendar", month="0000-99", day="9999-12-31")
    assert client.submit("/settings/time-zone", {"zone": "../Berlin"}).status_code == 422
