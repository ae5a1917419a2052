"""What the poll asks after a send."""

from datetime import timedelta

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting import copies, requests
from webapp.crossposting.clients import client_for
from webapp.crossposting.sending import take_back
from webapp.errors import PermanentError, Postponed, Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost, JobState, db, now
from webapp.platforms.values import RemoteState

PROGRESS_WAIT = 5
# A service takes a few seconds to pick up a send, and a small one is over soon after.
STARTING = timedelta(seconds=20)


def is_resolved(crosspost_id: int) -> bool:
    """A failed or unconfirmed record is not, so that retrying its poll looks again."""
    return Crosspost.get(crosspost_id).status not in ("confirming", "failed", "unconfirmed")


def check(crosspost_id: int) -> str:
    crosspost = Crosspost.get(crosspost_id)
    if not crosspost.released:
        requests.retry(crosspost)  # It reached no one and was taken back, so there is only sending it anew.
        transaction.commit(crosspost)
        return ""
    account, sent_before = crosspost.account, crosspost.results.get("sent", 0)
    # One read answers for every send that is waiting, which spares the rate limit after a bulk send.
    waiting = select(Crosspost).where(Crosspost.account_id == account.id, Crosspost.status == "confirming")
    by_id = {each.remote_id or "": each for each in (*db.session.scalars(waiting), crosspost)}
    found = {copy.id: copy for copy in client_for(account).read(by_id)}
    for copy in found.values():
        if copy.state is RemoteState.LIVE:
            copies.went_live(by_id[copy.id], copy)
            transaction.commit(by_id[copy.id])

    mine = found.get(crosspost.remote_id or "")
    if mine is None or mine.state in (RemoteState.LIVE, RemoteState.DRAFT):
        return f"{account.label} does not show it as published."
    copies.saw(crosspost, mine)
    if mine.state is not RemoteState.SENDING:
        transaction.commit()
        raise PermanentError(mine.note)
    crosspost.become("confirming", mine.note)
    progressed = mine.results.get("sent", 0) > sent_before
    if progressed and crosspost.job:
        jobs.forgive_attempts(
            crosspost.job
        )  # A server with an hourly quota pauses many times, and the pauses must not add up.
    transaction.commit(crosspost)
    if mine.published_at and mine.published_at > now():
        raise Postponed(min((mine.published_at - now()).total_seconds() + PROGRESS_WAIT, 6 * 3600), mine.note)
    if progressed or now() < crosspost.status_at + STARTING:
        raise Postponed(PROGRESS_WAIT, mine.note)
    return mine.note


def mark_failed(message: str, crosspost_id: int) -> None:
    crosspost = Crosspost.get(crosspost_id)
    if crosspost.job and crosspost.job.ends_as == JobState.CANCELLED:
        label = crosspost.account.label
        crosspost.fail("unconfirmed", f"Checking was cancelled, which does not stop the send on {label}.")
        transaction.commit(crosspost)
        return
    crosspost.fail("failed", message, crosspost.job.remedy if crosspost.job else None)
    transaction.commit(crosspost)
    if crosspost.remedy is not Remedy.FIX_CREDENTIALS:
        take_back(crosspost)
