"""After downtime, sends that were meant for different times must not all go out at once."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import Any

from webapp import queue
from webapp.errors import PermanentError
from webapp.models import Job, now
from webapp.models.crosspost import Crosspost
from webapp.syndication import requests

LATE = timedelta(minutes=5)
GAP = timedelta(minutes=30)


def spaced(send: Callable[..., str]) -> Callable[..., str]:
    """Done in the job, under the account's lock, because workers may start before anything else does."""

    def work(job: Job, crosspost_id: int, **params: Any) -> str:
        _put_off_others(Crosspost.get(crosspost_id))
        return send(job, crosspost_id, **params)

    return work


def _put_off_others(first: Crosspost) -> None:
    if first.status != "scheduled" or not first.send_at or first.send_at > now() - LATE:
        return
    overdue = Crosspost.where(
        Crosspost.account_id == first.account_id,
        Crosspost.status == "scheduled",
        Crosspost.send_at <= now(),
        Crosspost.id != first.id,
    )
    for place, crosspost in enumerate(sorted(overdue, key=lambda each: each.send_at or now()), 1):
        with suppress(PermanentError):  # One that can no longer be sent fails in its own job, with the reason.
            requests.reschedule(crosspost, now() + place * GAP)
            crosspost.log("It was overdue, and was put off so as not to go out with the others.")
    queue.save(*overdue)
