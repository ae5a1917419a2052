"""Once a second: make the queue agree with the rows, and do the chores that are due."""

import logging
import time
from collections.abc import Callable
from functools import lru_cache, partial

from redis import RedisError
from sqlalchemy import select

from tasks import listeners
from tasks.chores import CHORES
from webapp.jobs import carrier, delivery
from webapp.messaging import transaction
from webapp.models import Job, JobState, db, storage
from webapp.models.job import OPEN
from webapp.models.locks import holding

# How long a due job may be on its way from the scheduler or the queue to its lock.
GRACE_SECONDS = 3.0

log = logging.getLogger(__name__)


def keep_time() -> None:
    listeners.connect()
    clock = Clock()
    while True:
        clock.tick()
        time.sleep(1)


class Clock:
    def __init__(self) -> None:
        self._missing_since: dict[str, float] = {}
        self._due_at = dict.fromkeys(CHORES, 0.0)

    def tick(self) -> None:
        _survive(self._rescue_jobs)
        for chore, seconds in CHORES.items():
            if self._due_at[chore] <= time.monotonic():
                self._due_at[chore] = time.monotonic() + seconds
                _survive(partial(_do_chore, chore))

    def _rescue_jobs(self) -> None:
        """Deliver lost jobs again: after an empty Redis, a dead scheduler, or a worker killed with a job in hand."""
        missing_before = self._missing_since
        self._missing_since = {}
        for lock in db.session.scalars(select(Job.lock).where(Job.state.in_(OPEN)).distinct()).all():
            job = Job.next_for(lock)
            if job is None:
                continue
            if job.state is not JobState.RUNNING:
                delivery.enqueue(job)
            if job.seconds_to_go or carrier.rq_queue(job.queue).get_job_position(job.rq_id) is not None:
                continue
            with holding(lock) as is_free:
                if not is_free or Job.next_for(lock) is not job or job.seconds_to_go:
                    continue
                since = self._missing_since[job.rq_id] = missing_before.get(job.rq_id, time.monotonic())
                if time.monotonic() - since < GRACE_SECONDS:
                    continue
                delivery.renew(job)
                transaction.commit()
            delivery.enqueue(job)


def _do_chore(chore: Callable[[], None]) -> None:
    with holding("chores") as held:
        if held:
            chore()
            transaction.commit()


def _survive(step: Callable[[], None]) -> None:
    try:
        step()
    except RedisError:
        pass  # The pages say so, and the next tick tries again.
    except Exception as error:
        if fault := storage.explain(error):
            _log_once(str(fault), hour=int(time.time() // 3600))
        else:
            log.exception("The clock failed, and goes on.")
    finally:
        db.session.remove()


@lru_cache(maxsize=8)
def _log_once(sentence: str, hour: int) -> None:
    """Log a lasting fault once an hour, rather than at every tick."""
    log.error(sentence)
