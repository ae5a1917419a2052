"""The steps of a job's life that the runner takes while it holds the job's lock. Each one commits."""

import logging
from datetime import timedelta

from sqlalchemy import select

from webapp.errors import Postponed, Remedy
from webapp.jobs.rows import update_if
from webapp.jobs.steering import dismiss
from webapp.messaging import transaction
from webapp.messaging.events import job_given_up
from webapp.models import Job, JobState, db, now
from webapp.models.job import IDLE, new_delivery

MAX_CRASHES = 5

log = logging.getLogger(__name__)


def recover(lock: str) -> None:
    """Put back the jobs that say they are running. We hold their lock, so their process has died."""
    for job in db.session.scalars(select(Job).where(Job.state == JobState.RUNNING, Job.lock == lock)).all():
        log.warning("Job %s was interrupted, and starts again.", job.id)
        update_if(job, Job.ends_as.is_(None), attempt=Job.attempt - 1)
        update_if(job, state=JobState.WAITING, crashes=Job.crashes + 1)
        if job.crashes >= MAX_CRASHES and not job.ends_as:
            message = f"The job's process was killed {MAX_CRASHES} times."
            update_if(job, ends_as=JobState.FAILED, message=message, remedy=None)
        transaction.commit(job)


def start(job: Job) -> bool:
    """Mark the job as running, unless the owner has moved or cancelled it since it was read."""
    attempt = job.attempt if job.ends_as else job.attempt + 1
    started = update_if(job, Job.delivery == job.delivery, state=JobState.RUNNING, attempt=attempt, done=0, total=0)
    transaction.commit(job)
    return started


def step_aside(job: Job) -> None:
    """Spend a delivery that came out of turn. Whoever frees the lock enqueues another."""
    update_if(job, Job.state.in_(IDLE), delivery=new_delivery())
    transaction.commit()


def postpone(job: Job, wait: Postponed, *, uses_attempt: bool) -> None:
    if not uses_attempt:
        job.attempt -= 1
    _pause(job, JobState.WAITING, wait.seconds, str(wait), wait.remedy)


def retry_in(job: Job, seconds: float, message: str, remedy: Remedy | None) -> None:
    _pause(job, JobState.RETRYING, seconds, message, remedy)


def decide(job: Job, ending: JobState, message: str, remedy: Remedy | None = None) -> None:
    """Save how the job will end, so that a crash in its after-discard hook runs the hook again, and not the work."""
    update_if(job, ends_as=ending, message=message, remedy=remedy)
    transaction.commit()


def start_over(job: Job) -> None:
    """Take back the decision to give up, because the work turns out to have got through."""
    update_if(job, state=JobState.WAITING, ends_as=None, attempt=0, message="")
    transaction.commit(job)


def end(job: Job, ending: JobState, message: str) -> None:
    remedy = job.remedy if ending is JobState.FAILED else None
    update_if(job, state=ending, ends_as=None, message=message, remedy=remedy, ended_at=now())
    if ending is not JobState.CANCELLED:
        _dismiss_earlier_failures(job)
    if ending is JobState.FAILED:
        job_given_up.send(job)
    transaction.commit(job)


def exists(job_id: int) -> bool:
    """Say whether the job still has a row. Removing a blog removes its jobs, even one that is running."""
    return db.session.scalar(select(Job.id).where(Job.id == job_id)) is not None


def _pause(job: Job, state: JobState, seconds: float, message: str, remedy: Remedy | None) -> None:
    run_at = now() + timedelta(seconds=seconds)
    if not update_if(job, Job.ends_as.is_(None), state=state, run_at=run_at, message=message, remedy=remedy):
        update_if(job, state=JobState.WAITING, run_at=now())  # It was cancelled meanwhile, so has nothing to wait for.
    transaction.commit(job)


def _dismiss_earlier_failures(job: Job) -> None:
    """Let this ending stand in for earlier failures of the same request."""
    earlier = (Job.blog_id == job.blog_id, Job.kind == job.kind, Job.id < job.id, Job.needing_attention())
    for failure in db.session.scalars(select(Job).where(*earlier)).all():
        if failure.params == job.params:
            dismiss(failure)
