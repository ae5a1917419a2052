"""Moving, cancelling or resuming all that one blog has scheduled for one account."""

from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import msgspec
from sqlalchemy import func, select

from webapp import jobs
from webapp.automation import batches
from webapp.automation.overdue import GAP
from webapp.crossposting import actions, lifecycle
from webapp.crossposting.articles import refusal_for
from webapp.crossposting.available import Action
from webapp.errors import PermanentError, RecordGone
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, db, now
from webapp.models.crosspost import Status
from webapp.wording import counted

SCHEDULED = Crosspost.status == Status.SCHEDULED


@dataclass(frozen=True)
class Backlog:
    blog: Blog
    account: Account
    size: int
    first_at: datetime
    last_at: datetime

    @classmethod
    def all(cls) -> list["Backlog"]:
        pair = (Crosspost.blog_id, Crosspost.account_id)
        summary = select(*pair, func.count(), func.min(Crosspost.send_at), func.max(Crosspost.send_at))
        rows = db.session.execute(summary.where(SCHEDULED).group_by(*pair).order_by(*pair)).all()
        return [
            cls(Blog.get(blog_id), Account.get(account_id), size, first_at, last_at)
            for blog_id, account_id, size, first_at, last_at in rows
            if first_at and last_at
        ]

    @classmethod
    def of(cls, blog_id: int, account_id: int) -> "Backlog":
        for backlog in cls.all():
            if (backlog.blog.id, backlog.account.id) == (blog_id, account_id):
                return backlog
        raise RecordGone("None of those sends is scheduled any longer.")

    def sends(self) -> list[Crosspost]:
        """Return its cross-posts, the earliest first."""
        found = Crosspost.where(SCHEDULED, Crosspost.blog_id == self.blog.id, Crosspost.account_id == self.account.id)
        return sorted(found, key=lambda crosspost: crosspost.moment)


class BacklogStep(msgspec.Struct, frozen=True):
    crosspost_id: int
    path: str
    at: datetime | None = None  # Its new time, if it gets one.


class ChangeBacklog(jobs.Params, frozen=True):
    kind = "change_backlog"
    action: Action
    steps: list[BacklogStep]


def move(backlog: Backlog, start: datetime, zone: ZoneInfo) -> Job | None:
    """Move the first send to `start`, and each other as far on the owner's clock. A long backlog takes a job."""
    sends = backlog.sends()
    # Python counts between two times of one zone by the clock, so a send at nine stays at nine in summer.
    shift = start.astimezone(zone) - backlog.first_at.astimezone(zone)
    new_times = [max(start, (each.moment.astimezone(zone) + shift).astimezone(UTC)) for each in sends]
    if reason := refusal_for(sends[0], start):
        raise PermanentError(f"Nothing was moved, because the first send cannot be. {sends[0].title}: {reason}")
    steps = [BacklogStep(each.id, each.path, at) for each, at in zip(sends, new_times, strict=True)]
    return _carry_out(backlog, ChangeBacklog(Action.MOVE, steps))


def cancel(backlog: Backlog) -> Job | None:
    steps = [BacklogStep(each.id, each.path) for each in backlog.sends()]
    return _carry_out(backlog, ChangeBacklog(Action.CANCEL, steps))


def count_paused() -> int:
    return db.session.execute(select(func.count(Crosspost.id)).where(SCHEDULED, Crosspost.paused)).scalar_one()


def count_overdue() -> int:
    """Return how many paused sends would go without waiting for a date."""
    overdue = select(func.count(Crosspost.id)).where(SCHEDULED, Crosspost.paused, Crosspost.send_at <= now())
    return db.session.execute(overdue).scalar_one()


def resume_all() -> None:
    """Resume every paused send. Those whose time has passed meanwhile are spaced out, as after downtime."""
    for backlog in Backlog.all():
        paused = [each for each in backlog.sends() if each.paused]
        overdue = [each for each in paused if each.moment <= now()]
        put_off = {each: now() + place * GAP for place, each in enumerate(overdue[1:], 1)}
        steps = [BacklogStep(each.id, each.path, put_off.get(each)) for each in paused]
        _carry_out(backlog, ChangeBacklog(Action.RESUME, steps))


def change(job: Job | None, params: ChangeBacklog) -> str:
    steps: dict[str, BacklogStep] = {}
    for step in params.steps:
        # A deleted post's cross-post may have the path of a later post.
        name = step.path or "A digest"
        steps[f"{name} ({step.crosspost_id})" if name in steps else name] = step
    batches.work_through(steps, lambda step: _take(params.action, step), job)
    return f"{counted(len(steps), 'send')} changed."


def move_send(crosspost: Crosspost, at: datetime) -> None:
    if at <= now():
        raise PermanentError("Its new time passed before it could be moved.")
    actions.reschedule(crosspost, at)
    lifecycle.log(crosspost, f"Moved to {times.spell(at)}.")


def _carry_out(backlog: Backlog, params: ChangeBacklog) -> Job | None:
    if len(params.steps) <= batches.AT_ONCE:
        change(None, params)
        return None
    title = f"{params.action.capitalize()} {counted(len(params.steps), 'send')} to {backlog.account.label}"
    job = jobs.add(params, title, lock=f"bulk-{backlog.account.id}", blog=backlog.blog, once=True)
    transaction.commit()
    return job


def _take(action: Action, step: BacklogStep) -> Crosspost:
    crosspost = Crosspost.get(step.crosspost_id)
    if lifecycle.hold(crosspost) is not Status.SCHEDULED:
        raise PermanentError(f"It is no longer scheduled. Its status is “{crosspost.label}”.")
    if action is Action.CANCEL:
        actions.cancel(crosspost)
    elif action is Action.MOVE:
        assert step.at
        move_send(crosspost, step.at)
    elif crosspost.paused:
        # One that cannot be sent is not put off. It fails at once, with the reason.
        if step.at and not refusal_for(crosspost, step.at):
            move_send(crosspost, step.at)
        actions.resume(crosspost)
    return crosspost
