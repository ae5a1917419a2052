"""What the poll asks after a send."""

from datetime import timedelta

from webapp import jobs
from webapp.crossposting import lifecycle, remote
from webapp.crossposting.clients import client_for
from webapp.crossposting.sending import take_back
from webapp.errors import PermanentError, Postponed, Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost, JobState, now
from webapp.models.crosspost import Status
from webapp.platforms.values import RemotePost, RemoteState

PROGRESS_WAIT = 5
LONGEST_WAIT = 6 * 3600
# A service takes a few seconds to pick up a send, and a small one is over soon after.
STARTING = timedelta(seconds=20)


def is_resolved(crosspost_id: int) -> bool:
    return Crosspost.get(crosspost_id).status is not Status.CONFIRMING


def check(crosspost_id: int) -> str:
    """Read the platform once, and return what is still awaited."""
    crosspost = Crosspost.get(crosspost_id)
    sent_before = crosspost.results.get("sent", 0)
    found = _read_all_awaited(crosspost).get(crosspost.remote_id or "")
    if found is None or found.state in (RemoteState.LIVE, RemoteState.DRAFT):
        return f"{crosspost.account.label} does not show it as published."
    lifecycle.observe(crosspost, found)
    if found.state is not RemoteState.SENDING:
        transaction.commit()
        raise PermanentError(found.note)

    lifecycle.await_confirmation(crosspost, found.note)
    has_progressed = found.results.get("sent", 0) > sent_before
    if has_progressed and crosspost.job:
        # A server with an hourly quota pauses many times, and the pauses must not add up.
        jobs.forgive_attempts(crosspost.job)
    transaction.commit(crosspost)
    if found.published_at and found.published_at > now():
        seconds_to_go = (found.published_at - now()).total_seconds()
        raise Postponed(min(seconds_to_go + PROGRESS_WAIT, LONGEST_WAIT), found.note)
    if has_progressed or now() < crosspost.status_at + STARTING:
        raise Postponed(PROGRESS_WAIT, found.note)
    return found.note


def mark_failed(message: str, crosspost_id: int) -> None:
    crosspost = Crosspost.get(crosspost_id)
    job = crosspost.job
    if job and job.ends_as is JobState.CANCELLED:
        label = crosspost.account.label
        lifecycle.lose_track(crosspost, f"Checking was cancelled, which does not stop the send on {label}.")
        transaction.commit(crosspost)
        return
    lifecycle.fail(crosspost, message, job.remedy if job else None)
    transaction.commit(crosspost)
    if crosspost.remedy is not Remedy.FIX_CREDENTIALS:
        take_back(crosspost)


def _read_all_awaited(crosspost: Crosspost) -> dict[str, RemotePost]:
    """Read every send of the account that awaits confirmation. One call for all spares the rate limit."""
    awaited = Crosspost.where(Crosspost.account_id == crosspost.account_id, Crosspost.status == Status.CONFIRMING)
    by_id = {each.remote_id or "": each for each in awaited}
    client = client_for(crosspost.account)
    found = {each.id: each for each in client.read(by_id)}
    if crosspost.remote_id and crosspost.remote_id not in found and crosspost.url:
        moved = client.follow(crosspost.remote_id, crosspost.url)
        if moved:
            found[moved.id] = moved
    for remote_id, each in found.items():
        if each.state is RemoteState.LIVE:
            remote.record_live(by_id[remote_id], each)
            transaction.commit(by_id[remote_id])
    return found
