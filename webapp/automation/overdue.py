"""Spacing out overdue sends, which were meant for different times and must not all go out after downtime."""

from contextlib import suppress
from datetime import timedelta

from webapp.automation import restored
from webapp.crossposting import actions, lifecycle, sending
from webapp.crossposting.params import Send
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, now
from webapp.models.crosspost import Status

LATE = timedelta(minutes=5)
GAP = timedelta(minutes=30)


def send_spaced(job: Job, params: Send) -> str:
    """Send, after putting off the other overdue sends. It is done here because workers may start before all else."""
    restored.check_and_reseal()  # A copy of the data from before this send must not pass for the real thing.
    _put_off_others(Crosspost.get(params.crosspost_id))
    return sending.send(job, params)


def _put_off_others(first: Crosspost) -> None:
    if first.status is not Status.SCHEDULED or first.moment > now() - LATE:
        return
    overdue = Crosspost.where(
        Crosspost.account_id == first.account_id,
        Crosspost.status == Status.SCHEDULED,
        Crosspost.send_at <= now(),
        Crosspost.id != first.id,
        ~Crosspost.paused,
    )
    for place, crosspost in enumerate(sorted(overdue, key=lambda each: each.moment), 1):
        with suppress(PermanentError):  # One that can no longer be sent fails in its own job, with the reason.
            actions.reschedule(crosspost, now() + place * GAP)
            lifecycle.log(crosspost, "It was overdue, and was put off so as not to go out with the others.")
    transaction.commit(*overdue)
