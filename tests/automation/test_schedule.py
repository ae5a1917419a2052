"""Putting posts on the calendar."""

import re
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest
from sqlalchemy import select

from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import post
from tests.support.scheduling import BERLIN, FOREVER, YEAR, last_sunday, plan
from webapp.automation.schedule import Pace
from webapp.messaging.broker import redis
from webapp.models import Crosspost, Post, db, now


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
    assert "Unfinished" in page.partition("Skipped")[2]
    assert Crosspost.where() == []

    for _ in ("click", "double click"):
        confirm()
    assert [each.send_at for each in Crosspost.where()] == [datetime(YEAR, 7, day, 7, tzinfo=UTC) for day in (1, 3, 5)]
    run_jobs()
    assert service.delivered == []
    redis().flushall()
    run_jobs(within=FOREVER)
    assert len(service.delivered) == 3
    today = client.read("/calendar", day=f"{now().astimezone(BERLIN):%Y-%m-%d}")
    assert today.partition("Show what is coming up")[2].count("Shared Old") == 3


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


@pytest.mark.parametrize(("approves", "status"), [(False, "approval"), (True, "published")])
def test_a_scheduled_mail_goes_out_unasked_only_after_a_yes_beside_its_audience(
    client, pots, connect, approves, status
):
    account, _ = connect("listmonk")
    page, confirm = plan(client, account, posts=str(db.session.scalar(select(Post.id))))
    assert "Mail the subscribers of Readers without asking" in visible(page)
    confirm(**{"approved": account.id} if approves else {})
    run_jobs(within=FOREVER)
    assert [each.status for each in Crosspost.where()] == [status]


def test_the_page_shows_without_asking_listmonk_and_then_counts_the_readers(client, pots, connect):
    account, service = connect("listmonk")
    service.calls.clear()
    page, _ = plan(client, account)
    assert service.calls == []
    counting = re.search(r'hx-get="([^"]+/audience[^"]+)"', page)[1]
    assert client.read(counting) == "up to 40 subscribers of Readers"
    service.fail("lost reply")
    assert "the subscribers of Readers, whose number is not known" in client.read(counting)


def test_a_post_that_is_already_scheduled_is_skipped_and_keeps_its_date(client, pots, connect):
    account, _ = connect("mastodon")
    plan(client, account, posts=str(Post.named(pots[0], "2020-01-02-old-2").id))[1]()
    page, confirm = plan(client, account, start=f"{YEAR}-09-01T09:00")
    assert re.search(rf"Skipped Old 2 It is already scheduled for \w+ 1 Jul {YEAR}, 09:00 CEST", visible(page))
    confirm()
    assert {each.title: each.send_at.month for each in Crosspost.where()} == {"Old 1": 9, "Old 2": 7, "Old 3": 9}


def test_the_plan_is_for_the_platform_in_the_bulk_bar_and_says_so_with_its_zone(client, pots, connect):
    connect("devto")
    connect("listmonk")
    ticked = {"post": Post.named(pots[0], "2020-01-01-old-1").id}
    page = visible(client.submit("/blogs/pots/schedule", {**ticked, "platform": "listmonk"}).text)
    assert "Schedule 1 post for Listmonk" in page and "09:00 UTC" in page
    for gone in ({"platform": "bluesky"}, {"account": 99}):
        assert client.submit("/blogs/pots/schedule", ticked | gone).status_code == 422


@pytest.mark.parametrize(
    ("typed", "reason"), [({"start": "2020-01-01T09:00"}, "has passed"), ({"every": "53"}, "The pace")]
)
def test_a_plan_that_cannot_be_is_explained_beside_what_was_typed(client, pots, connect, typed, reason):
    page, _ = plan(client, connect("mastodon")[0], **typed)
    [value] = typed.values()
    assert reason in page and f'value="{value}"' in page and 'name="confirm"' not in page


@pytest.mark.slow
def test_a_backlog_whose_job_runs_after_its_dates_does_not_all_go_at_once(client, pots, connect, monkeypatch):
    account, service = connect("mastodon")
    monkeypatch.setattr("webapp.automation.batches.AT_ONCE", 1)
    plan(client, account)[1]()
    monkeypatch.setattr("webapp.automation.schedule.now", lambda: datetime(YEAR, 7, 2, 12, tzinfo=UTC))
    run_jobs()
    assert "2 of 3 posts failed" in client.read("/")
    assert [each.title for each in Crosspost.where()] == ["Old 3"] and service.delivered == []
