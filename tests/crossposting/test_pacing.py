"""Rate limits, with every window shrunk alike at both ends."""

import sys
import time

import pytest
from sqlalchemy import func, select

from tests.support.jobs import run_jobs
from tests.support.processes import eventually
from tests.support.repos import post
from webapp.crossposting.clients import StoredMemory
from webapp.errors import Postponed
from webapp.messaging import transaction
from webapp.models import Crosspost, db
from webapp.platforms.base import Limit

SECOND = 0.05
QUICK_WORKER = f"""
from dataclasses import replace
from tasks.__main__ import main
from webapp.platforms import NAMES, platform
from webapp.crossposting import clients

clients.LONGEST_SLEEP *= {SECOND}
for declared in map(platform, NAMES):
    declared.limits = [replace(limit, seconds=limit.seconds * {SECOND}) for limit in declared.limits]
main()
"""


def published():
    transaction.commit()
    return db.session.scalar(select(func.count()).where(Crosspost.status == "published"))


@pytest.mark.slow
def test_200_queued_sends_land_once_within_the_limits_and_do_not_hold_up_a_rename(desk, start, cli):
    slugs = [f"p{number}" for number in range(100)]
    desk.write(**{slug: post(slug) for slug in slugs})
    services = {}
    for name in ("devto", "mastodon"):
        service = desk.connect(name)
        services[desk.account] = service
        service.second = SECOND
    for desk.account in services:
        for slug in slugs:
            desk.ask(slug)
    start("worker", command=[sys.executable, "-c", QUICK_WORKER])
    eventually(lambda: all(service.copies for service in services.values()))

    cli("rename-tag", "pots", "--from", "clay", "--to", "mud")
    assert published() < 200

    eventually(lambda: published() == 200, seconds=300)
    assert [(len(each.copies), len(each.delivered), each.statuses[429]) for each in services.values()] == [
        (100, 100, 0)
    ] * 2


@pytest.mark.slow
def test_a_429_among_twelve_updates_holds_the_account_and_all_land_once(desk):
    service = desk.connect("devto")
    slugs = [f"p{number}" for number in range(12)]
    desk.write(**{slug: post(slug) for slug in slugs})
    crossposts = [desk.ask(slug) for slug in slugs]
    desk.account.updates_itself = True
    run_jobs()
    service.fail("429", on="PUT", skip=2)
    service.calls.clear()
    desk.write(**{slug: post(slug, body="Second.") for slug in slugs})
    assert [each["body_markdown"].strip() for each in service.copies] == ["Second."] * 12
    assert sum(call.method == "PUT" for call in service.calls) == 13
    assert desk.account.held_until
    assert {each.label for each in crossposts} == {"Shared"}


def test_a_job_that_is_put_off_comes_back_to_room_for_many_calls(desk):
    desk.connect("mastodon")
    limit, moment = Limit(10, 100), time.time()
    desk.account.calls = {"GET+POST+PUT+DELETE 100": [moment - age for age in range(90, -1, -10)]}
    with pytest.raises(Postponed) as put_off, StoredMemory(desk.account).turn([limit]):
        pass
    assert put_off.value.seconds == pytest.approx(50, abs=9)  # Five calls have aged out by then, not one.
