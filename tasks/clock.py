"""Once a second: make the queue agree with the rows, and do the chores that are due."""

import logging
import time

from redis import RedisError
from rq import Queue
from sqlalchemy import select

import tasks.listeners  # noqa: F401
from webapp import queue
from webapp.broker import redis
from webapp.events import chores
from webapp.models import Job, db
from webapp.models.job import OPEN, new_delivery
from webapp.models.locks import holding

# How long a due job may be on its way from the scheduler or the queue to its lock.
GRACE_SECONDS = 3.0

log = logging.getLogger(__name__)


class Clock:
    def __init__(self) -> None:
        self._missing_since: dict[str, float] = {}
        self._next_chores: dict[int, float] = {}

    def tick(self) -> None:
        for step in (self._rescue_jobs, self._do_chores):
            try:
                step()
            except RedisError:
                pass  # The pages say so, and the next tick tries again.
            except Exception:
                log.exception("The clock failed, and goes on.")
            finally:
                db.session.remove()

    def _rescue_jobs(self) -> None:
        """Covers every way to lose a job: an empty Redis, a dead scheduler, a worker killed with the job in hand."""
        missing_since, self._missing_since = self._missing_since, {}
        for lock in db.session.scalars(select(Job.lock).where(Job.state.in_(OPEN)).distinct()).all():
            job = Job.next_for(lock)
            if job is None:
                continue
            if job.state != "running":
                queue.enqueue(job)
            if job.seconds_to_go or Queue(job.queue_name, connection=redis()).get_job_position(job.rq_id) is not None:
                continue
            with holding(lock) as free:
                if not free or Job.next_for(lock) is not job or job.seconds_to_go:
                    continue
                since = self._missing_since[job.rq_id] = missing_since.get(job.rq_id, time.monotonic())
                if time.monotonic() - since < GRACE_SECONDS:
                    continue
                queue.withdraw(job.rq_id)
                job.change(delivery=new_delivery())
                db.session.commit()
            queue.enqueue(job)

    def _do_chores(self) -> None:
        for number, (seconds, chore) in enumerate(chores):
            if self._next_chores.get(number, 0) <= time.monotonic():
                self._next_chores[number] = time.monotonic() + seconds
                with holding("chores") as held:
                    if held:
                        chore()
                        queue.save()
