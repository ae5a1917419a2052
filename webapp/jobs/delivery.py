"""Carrying word of a job to a worker, through RQ. A delivery can be lost or doubled without harm."""

import logging
from contextlib import suppress
from functools import partial

import rq
from redis import RedisError
from rq.exceptions import DuplicateJobError, NoSuchJobError
from rq.serializers import JSONSerializer
from sqlalchemy import ColumnElement

from webapp.jobs.rows import update_if
from webapp.messaging import transaction
from webapp.messaging.broker import redis
from webapp.models import Job, JobState
from webapp.models.job import new_delivery

RUNNER = "tasks.runner.deliver"  # RQ's workers import what they run by its name.
BACKSTOP_SECONDS = 2 * 3600  # Each kind of job has a shorter limit of its own.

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
    queue = rq_queue(job.queue)
    put = partial(queue.enqueue_at, job.run_at) if job.seconds_to_go else queue.enqueue
    try:
        put(
            RUNNER,
            args=(job.id, job.delivery),
            job_id=job.rq_id,
            unique=True,
            description=f"{job.blog.name}: {job.title}" if job.blog else job.title,
            job_timeout=BACKSTOP_SECONDS,
            retry=rq.Retry(max=1),  # For a killed work-horse. Otherwise the runner decides, attempt by attempt.
            result_ttl=0 if job.quiet else 3600,
        )
    except DuplicateJobError:
        pass
    except RedisError:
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
    with suppress(NoSuchJobError, RedisError):
        rq.job.Job.fetch(rq_id, connection=redis(), serializer=JSONSerializer).delete()


def rq_queue(name: str) -> rq.Queue:
    return rq.Queue(str(name), connection=redis(), serializer=JSONSerializer)
