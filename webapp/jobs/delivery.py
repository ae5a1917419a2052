"""Carrying word of a job to a worker, through RQ. A delivery can be lost or doubled without harm."""

import logging
from functools import partial

from sqlalchemy import ColumnElement

from webapp.jobs.rows import update_if
from webapp.messaging import broker, transaction
from webapp.models import Job, JobState
from webapp.models.job import new_delivery

log = logging.getLogger(__name__)


def follow_commit(job: Job) -> None:
    """After the next commit, show the job on open pages and enqueue whichever job has its lock's turn."""
    transaction.announce(job)
    transaction.after_commit(job.lock, partial(dispatch, job.lock))


def dispatch(lock: str) -> None:
    """Enqueue the job whose turn it is. The others wait in the database, where they keep their order."""
    job = Job.next_for(lock)
    if job and job.state is not JobState.RUNNING:
        enqueue(job)


def enqueue(job: Job) -> None:
    def put() -> bool:
        from webapp.jobs import carrier

        carrier.put(job)
        return True

    if not broker.if_up(put):
        log.info("Job %s waits in the database, as the queue is down.", job.id)


def renew(job: Job, *conditions: ColumnElement[bool], **values: object) -> bool:
    """Change the row as `update_if` does, and replace the delivery that RQ holds."""
    stale = job.rq_id
    if not update_if(job, *conditions, delivery=new_delivery(), **values):
        return False
    withdraw(stale)
    follow_commit(job)
    return True


def withdraw(rq_id: str) -> None:
    def delete() -> None:
        from webapp.jobs import carrier

        carrier.delete(rq_id)

    broker.if_up(delete)
