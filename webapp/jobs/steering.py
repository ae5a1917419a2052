"""Steering a job from outside. Each change is added to the current transaction."""

from datetime import datetime

from sqlalchemy import ColumnElement, select, update

from webapp.errors import PermanentError
from webapp.jobs import delivery
from webapp.jobs.rows import NOT_STARTED, update_if
from webapp.models import Job, JobState, db, now
from webapp.models.job import IDLE, OPEN


def retry(job: Job) -> None:
    """Give a job that was given up all its attempts again, or skip the wait of one that is between attempts."""
    if job.status is JobState.RETRYING:
        move(job, now())
        return
    has_ended = Job.state.in_((JobState.FAILED, JobState.CANCELLED))
    # A job whose hook has not run yet is taken back as it is; there is then nothing to undo.
    is_ending = (Job.state == JobState.WAITING) & Job.ends_as.is_not(None)
    restarted = delivery.renew(
        job,
        has_ended | is_ending,
        state=JobState.WAITING,
        ends_as=None,
        attempt=0,
        crashes=0,
        message="",
        remedy=None,
        run_at=now(),
        ended_at=None,
        dismissed=False,
    )
    if not restarted:
        raise PermanentError("Only a job that failed or was cancelled can be retried.")


def move(job: Job, at: datetime) -> None:
    if not delivery.renew(job, Job.state.in_(IDLE), run_at=at):
        raise PermanentError("That job has already started.")


def put_off(lock: str, until: datetime) -> None:
    """Keep the jobs that wait for `lock` from starting before `until`."""
    sooner = (NOT_STARTED, Job.state == JobState.WAITING, Job.lock == lock, Job.run_at < until)
    db.session.connection().execute(update(Job).where(*sooner).values(run_at=until))


def cancel(job: Job) -> None:
    """Cancel a job. One that is running stops at its next safe point; if it finishes first, it is done."""
    if delivery.renew(job, NOT_STARTED, state=JobState.WAITING, ends_as=JobState.CANCELLED, run_at=now(), message=""):
        return
    if not update_if(job, Job.state == JobState.RUNNING, Job.ends_as.is_(None), ends_as=JobState.CANCELLED):
        raise PermanentError("That job has already ended.")
    delivery.follow_commit(job)


def dismiss(job: Job) -> None:
    """Take a failure off the list of what needs attention, also one whose clean-up is still running."""
    if JobState.FAILED in (job.state, job.ends_as):
        job.dismissed = True
        if not job.is_open:
            delivery.withdraw(job.rq_id)
        delivery.follow_commit(job)


def withdraw_all(condition: ColumnElement[bool]) -> None:
    """Take jobs off the queue, before their rows are deleted with their blog or account."""
    for job in db.session.scalars(select(Job).where(condition, Job.state != JobState.DONE)):
        delivery.withdraw(job.rq_id)


def fail_unfinished(reason: str, *conditions: ColumnElement[bool]) -> None:
    """Give up the unfinished jobs that the owner asked for. Their after-discard hooks run at the next start."""
    unfinished = update(Job).where(Job.state.in_(OPEN), ~Job.quiet, *conditions)
    db.session.execute(
        unfinished.values(state=JobState.WAITING, ends_as=JobState.FAILED, run_at=Job.created_at, message=reason)
    )
