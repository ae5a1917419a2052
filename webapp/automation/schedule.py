"""Putting posts on the calendar: one at a set time, or a backlog at a set pace."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count, islice
from zoneinfo import ZoneInfo

from webapp import jobs
from webapp.automation import batches
from webapp.crossposting import planning
from webapp.crossposting.planning import SendPlan, SendRequest
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, now
from webapp.wording import counted

UNITS = {
    "hours": timedelta(hours=1),
    "days": timedelta(days=1),
    "weekdays": timedelta(days=1),
    "weeks": timedelta(weeks=1),
}
MAX_EVERY = 52
SATURDAY = 5


class ScheduleMany(jobs.Params, frozen=True):
    kind = "schedule_many"
    account_id: int
    requests: list[SendRequest]


@dataclass(frozen=True)
class Pace:
    every: int = 1
    unit: str = "days"

    def times(self, start: datetime, zone: ZoneInfo) -> Iterator[datetime]:
        """Return the times from `start` on. Hours are counted as they pass; days keep the time on the clock."""
        if self.unit not in UNITS or not 1 <= self.every <= MAX_EVERY:
            raise PermanentError(f"The pace is one post every 1 to {MAX_EVERY} hours, days, weekdays or weeks.")
        start = start.astimezone(UTC if self.unit == "hours" else zone)
        steps = (start + number * UNITS[self.unit] for number in count())
        allowed = (step for step in steps if self.unit != "weekdays" or step.weekday() < SATURDAY)
        return (step.astimezone(UTC) for step in islice(allowed, None, None, self.every))


def carry_out(blog: Blog, plan: SendPlan, *, approved: bool) -> Job | None:
    """Schedule the plan's sends and commit. A long backlog is left to a job, which is returned."""
    params = ScheduleMany(plan.account.id, plan.requests(approved=approved))
    if len(params.requests) <= batches.AT_ONCE:
        schedule_many(None, params)
        return None
    title = f"Schedule {counted(len(params.requests), 'post')} for {plan.account.label}"
    job = jobs.add(params, title, lock=f"bulk-{plan.account.id}", blog=blog, once=True)
    transaction.commit()
    return job


def schedule_many(job: Job | None, params: ScheduleMany) -> str:
    account = Account.get(params.account_id)
    batches.work_through({request.path: request for request in params.requests}, partial(_schedule, account), job)
    return f"{counted(len(params.requests), 'post')} on the calendar."


def _schedule(account: Account, request: SendRequest) -> Crosspost:
    # A job that is retried weeks later must not send at once all that it was to spread out.
    if request.at and request.at <= now():
        raise PermanentError("Its time passed before it could be scheduled. Schedule it again.")
    return planning.ask(account, request)
