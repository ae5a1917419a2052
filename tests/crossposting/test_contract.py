"""Every platform, every call of a send, every way for it to go wrong: at most one copy, and a true status."""

import sys
from threading import Semaphore

import pytest

from tests.standins.server import FAULTS
from tests.support.digests import MAILERS
from tests.support.jobs import kill_the_work_horse, open_jobs, run_jobs, run_jobs_and_rescue, skip_waits
from tests.support.processes import eventually
from tests.support.repos import post
from webapp import http
from webapp.blogs import manage
from webapp.crossposting import accounts, actions
from webapp.platforms import NAMES

MOST_CALLS = 12
DIGESTS = {f"{name}_digest": name for name in MAILERS}
# A client never touches the database. So PostgreSQL gets two: one that drafts and mails, one that cannot read.
ON_POSTGRES = ("listmonk", "medium")
SERVICES = [
    *(pytest.param(name, marks=() if name in ON_POSTGRES else pytest.mark.sqlite) for name in NAMES),
    *(pytest.param(name, marks=[pytest.mark.slow, pytest.mark.sqlite]) for name in DIGESTS),
    pytest.param("real_bluesky", marks=[pytest.mark.slow, pytest.mark.sqlite]),
]
UNPACED = [
    sys.executable,
    "-c",
    """
from tasks.__main__ import main
from webapp.platforms import NAMES, platform

for name in NAMES:
    platform(name).limits = ()
main()
""",
]


@pytest.fixture(params=SERVICES)
def service(request, desk):
    desk.write(**{f"p{step}": post(f"Post {step}") for step in range(MOST_CALLS)})
    desk.sends_digests = request.param in DIGESTS
    if request.param in (*NAMES, *DIGESTS):
        return desk.connect(DIGESTS.get(request.param, request.param))
    real = request.getfixturevalue(request.param)
    desk.account = accounts.connect("bluesky", real.settings)
    run_jobs()
    return real


def each_step(desk, service):
    """A clean send shows how many calls there are. Yields a new post for each."""
    before = len(service.calls)
    assert desk.send().status == "published"
    for step in range(len(service.calls) - before):
        before = len(service.copies), len(service.delivered)
        yield (
            step,
            f"p{step}",
            lambda before=before: (len(service.copies) - before[0], len(service.delivered) - before[1]),
        )


@pytest.mark.parametrize("fault", [*FAULTS, kill_the_work_horse])
@pytest.mark.slow
def test_one_fault_at_any_step_ends_with_one_copy(desk, service, fault, monkeypatch, request):
    if fault is kill_the_work_horse:
        request.getfixturevalue("forking")
    for step, slug, made in each_step(desk, service):
        service.fail(fault, skip=step)
        with monkeypatch.context() as patch:
            if fault == "timeout":
                patch.setattr(http, "TIMEOUT", 0.5)
            crosspost = desk.ask(slug)
            run_jobs_and_rescue()
        if crosspost.status == "unconfirmed":
            assert not desk.account.can("read")
            actions.retry(crosspost)
            run_jobs()
            assert crosspost.status == "unconfirmed"
            assert made() in ((0, 0), (1, 1))
        else:
            assert (step, crosspost.status, crosspost.error, made()) == (step, "published", "", (1, 1))


@pytest.mark.slow
def test_an_outage_from_any_step_on_ends_visibly_and_a_later_retry_finishes(desk, service):
    for step, slug, made in each_step(desk, service):
        service.fail("lost reply", skip=step)
        service.fail("500", skip=step, times=1000)
        crosspost = desk.send(slug)
        assert crosspost.status in ("failed", "unconfirmed")
        assert crosspost.error
        service.recover()
        actions.retry(crosspost)
        run_jobs()
        assert crosspost.status == ("published" if desk.account.can("read") else "unconfirmed")
        assert made() == (1, 1) or (crosspost.status, made()) == ("unconfirmed", (0, 0))


@pytest.mark.slow
def test_a_key_that_goes_bad_at_any_step_fails_at_once_and_a_new_one_finishes(desk, service, client):
    for step, slug, made in each_step(desk, service):
        refusals = service.statuses[401] + service.statuses[403]
        if step:
            service.fail(service.revoke, skip=step - 1)
        else:
            service.revoke()
        crosspost = desk.send(slug)
        assert (crosspost.status, crosspost.remedy) == ("failed", "fix_credentials")
        assert service.statuses[401] + service.statuses[403] - refusals <= 2  # the call, and the one to tidy up
        assert "Fix the account" in client.read(desk.page(slug))
        accounts.connect(desk.account.platform, service.settings)
        actions.retry(crosspost)
        run_jobs()
        assert (step, crosspost.status, made()) == (step, "published", (1, 1))


def test_asking_again_at_any_time_sends_nothing_more(desk, service):
    first, second = desk.ask(), desk.ask()
    run_jobs()
    desk.send()
    assert (first is second, first.status, len(service.copies)) == (True, "published", 1)


@pytest.mark.slow
def test_a_worker_killed_at_any_step_leaves_one_copy_and_a_true_status(desk, service, start):
    workers, killed = [], Semaphore(0)

    def kill_every_process():
        workers[-1].kill()
        killed.release()

    for step, slug, made in each_step(desk, service):
        if not workers:
            workers.append(start("worker", command=UNPACED))
        service.fail(kill_every_process, skip=step)
        crosspost = desk.ask(slug)
        assert killed.acquire(timeout=60)
        workers.append(start("worker", command=UNPACED))
        eventually(lambda: skip_waits() or not open_jobs(), 90)
        in_doubt = not desk.account.can("read") and step == 1  # Killed while Medium had the story.
        assert (step, crosspost.status, made()) == (step, "unconfirmed" if in_doubt else "published", (1, 1))


@pytest.mark.parametrize("lost", ["account", "blog"])
@pytest.mark.slow
def test_a_send_is_found_again_long_after_its_record_was_lost(desk, service, lost):
    service.feed_lags, name = False, desk.account.platform
    desk.send()
    if name in ("mastodon", "bluesky"):
        for number in range(250):
            service.add(f"Other thought {number}")
    copies = len(service.copies)
    if lost == "account":
        accounts.disconnect(desk.account)
        desk.account = accounts.connect(name, service.settings | ({"list_ids": [2]} if name == "listmonk" else {}))
    else:
        manage.remove(desk.blog)
        desk.blog, _ = manage.add(manage.Details(str(desk.repo.origin), site_url=desk.site.url))
        run_jobs()
    assert (desk.send().status, len(service.copies)) == ("published", copies)
