from datetime import timedelta

import pytest

from tests.support.jobs import run_due, run_jobs
from tests.support.repos import post
from webapp import jobs
from webapp.models import Job, now


@pytest.mark.slow
def test_a_bulk_send_goes_past_bad_posts_and_sums_up(desk, client):
    service = desk.connect("devto")
    desk.write(taken=post("Taken"), draft=post("Draft", extra="published: false\n"), glaze=post("Glaze"))
    service.taken_urls.add(desk.url("taken"))
    form = {"platform": "devto", "all": ""}
    assert "Share 3 posts on Dev.to?" in client.submit("/blogs/pots/copies", form).text
    summary = client.submit("/blogs/pots/copies", form | {"confirmed": "yes"}).location
    run_jobs()
    assert "2 of 4 posts failed" in client.read(summary)
    assert sorted(each["title"] for each in service.delivered) == ["Glaze", "Kiln"]
    for show in ("failed", "not-on-devto"):
        listed = client.read("/blogs/pots/posts", show=show)
        assert "1 post found" in listed
        assert "Taken" in listed

    service.taken_urls.clear()
    desk.write(draft=post("Draft"))
    jobs.retry(Job.get(int(summary.rpartition("/")[2])))
    run_jobs()
    assert "4 shared." in client.read(summary)
    assert len(service.copies) == 4


def test_each_row_of_a_batch_says_that_it_waits_and_then_that_it_was_cancelled(desk, client, press):
    service = desk.connect("devto")
    desk.write(glaze=post("Glaze"))
    desk.site.status = 404
    summary = client.submit("/blogs/pots/copies", {"platform": "devto", "all": "", "confirmed": "yes"}).location
    assert client.read(summary).count("Waiting _posts") == 2
    run_due()
    page = client.read(summary)
    assert (page.count("Waiting for the site to deploy _posts"), "Done" in page) == (2, False)
    press(summary, "Cancel")
    page = client.read(summary)
    assert (page.count("Cancelled _posts"), "Done" in page, service.copies) == (2, False, [])
    desk.site.status = 200
    press(summary, "Retry")
    assert client.read(summary).count("Shared _posts") == 2


def test_a_batch_skips_what_is_scheduled_and_the_filter_leaves_it_out(desk, client):
    service = desk.connect("devto")
    crosspost = desk.send(at=now() + timedelta(days=7))
    form = {"platform": "devto", "all": ""}
    assert "already scheduled for" in client.submit("/blogs/pots/copies", form).text
    client.submit("/blogs/pots/copies", form | {"confirmed": "yes"})
    run_jobs()
    assert (crosspost.status, service.copies) == ("scheduled", [])
    assert "Kiln" not in client.read("/blogs/pots/posts", show="not-on-devto")


def test_a_batch_for_medium_by_hand_does_not_say_that_the_posts_go_out(desk, client):
    desk.connect("medium", token="", url="")
    page = client.submit("/blogs/pots/copies", {"platform": "medium", "all": ""}).text
    assert ("wait for you to carry it over" in page, "They go out" in page) == (True, False)
