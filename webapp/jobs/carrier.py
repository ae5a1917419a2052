"""A delivery as RQ holds it. RQ is slow to import, so this is loaded only when there is a queue."""

from contextlib import suppress
from functools import partial

import rq
from rq.exceptions import DuplicateJobError, NoSuchJobError
from rq.serializers import JSONSerializer

from webapp.messaging.broker import redis
from webapp.models import Job

RUNNER = "tasks.runner.deliver"  # RQ's workers import what they run by its name.
BACKSTOP_SECONDS = 2 * 3600  # Each kind of job has a shorter limit of its own.


def put(job: Job) -> None:
    queue = rq_queue(job.queue)
    enqueue = partial(queue.enqueue_at, job.run_at) if job.seconds_to_go else queue.enqueue
    with suppress(DuplicateJobError):
        enqueue(
            RUNNER,
            args=(job.id, job.delivery),
            job_id=job.rq_id,
            unique=True,
            description=f"{job.blog.name}: {job.title}" if job.blog else job.title,
            job_timeout=BACKSTOP_SECONDS,
            retry=rq.Retry(max=1),  # For a killed work-horse. Otherwise the runner decides, attempt by attempt.
            result_ttl=0 if job.quiet else 3600,
        )


def delete(rq_id: str) -> None:
    with suppress(NoSuchJobError):
        rq.job.Job.fetch(rq_id, connection=redis(), serializer=JSONSerializer).delete()


def rq_queue(name: str) -> rq.Queue:
    return rq.Queue(str(name), connection=redis(), serializer=JSONSerializer)
