"""Hashnode, whose reads lag behind its writes, and whose posts have other ids than their drafts."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import delete

from tests.support.jobs import open_jobs, run_due, skip_waits
from tests.support.repos import post
from webapp.crossposting import accounts, actions
from webapp.crossposting.refreshing import refresh_later
from webapp.models import KnownPost, db
from webapp.models.crosspost import Goal
from webapp.platforms.hashnode import Hashnode

LIMITS = Hashnode.limits


@pytest.fixture
def service(desk, monkeypatch, time_machine):
    time_machine.move_to(datetime.now(UTC))
    service = desk.connect("hashnode")
    service.stale_for = 25
    monkeypatch.setattr(Hashnode, "limits", LIMITS)
    return service


@pytest.fixture
def work(time_machine):
    """Run every job at its time, and let no more time pass than that."""

    def run():
        run_due()
        while waiting := open_jobs():
            time_machine.shift(min(job.seconds_to_go for job in waiting) + 0.01)
            skip_waits()
            run_due()

    return run


@pytest.mark.parametrize("step", [pytest.param(1, marks=pytest.mark.slow), 2], ids=["draft", "publish"])
def test_a_lost_reply_is_found_once_the_cache_has_caught_up(desk, service, work, step):
    service.fail("lost reply", skip=step)
    crosspost = desk.ask()
    work()
    assert (crosspost.status, crosspost.adopted, crosspost.edited, len(service.copies)) == (
        "published",
        False,
        False,
        1,
    )


@pytest.mark.slow
def test_a_read_right_after_a_write_misreports_nothing(desk, service, work):
    crosspost = desk.ask(goal=Goal.DRAFT)
    run_due()
    refresh_later(desk.account)
    run_due()
    assert [job.message for job in open_jobs()] == ["Hashnode takes half a minute to show a change."]
    work()
    assert desk.crosspost().status == "draft"
    desk.ask()
    work()
    for words in ("Second.", "Third."):
        desk.write(kiln=post("Kiln", "clay", words))
        actions.update_later(crosspost)
        work()
        assert (crosspost.error, [each["content"]["markdown"] for each in service.copies]) == ("", [f"{words}\n"])


@pytest.mark.slow
def test_a_new_data_folder_waits_for_what_the_last_one_has_just_sent(desk, service, work):
    desk.ask()
    run_due()
    accounts.disconnect(desk.account)
    db.session.execute(delete(KnownPost))
    desk.account = accounts.connect("hashnode", service.settings)
    crosspost = desk.ask()
    work()
    assert (crosspost.status, len(service.copies)) == ("published", 1)


def test_a_draft_that_is_published_in_hashnodes_editor_is_followed(desk, client):
    service = desk.connect("hashnode")
    crosspost = desk.send(goal=Goal.DRAFT)
    published = service.publish(*service.drafts)
    desk.refresh()
    assert (crosspost.status, crosspost.url, crosspost.adopted) == ("published", published["url"], False)
