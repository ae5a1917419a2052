"""The workers of one queue. Spare ones join while jobs wait, so that a job that hangs holds up no other."""

import time
from functools import partial

from webapp.jobs.carrier import rq_queue
from webapp.jobs.engine import Work
from webapp.launcher.children import Child
from webapp.launcher.lifeline import Lifeline
from webapp.models.job import Queue

MAX_SPARES = 15
# How long one job may stay at the head of its queue. While the queue moves, more workers would only share the cores.
PATIENCE_SECONDS = {Queue.BLOGS: 0.1, Queue.HOUSEKEEPING: 0.5, Queue.SERVICES: 0.5}


class Pool:
    def __init__(self, queue: Queue, work: Work) -> None:
        self._queue = queue
        self._work = work
        self._resident = Child("worker", partial(work, queue, is_spare=False))
        self._spares: list[Child] = []
        self._first_in_line: list[str] = []
        self._first_since = 0.0

    @property
    def children(self) -> list[Child]:
        return [self._resident, *self._spares]

    def keep_running(self, lifeline: Lifeline) -> None:
        self._resident.keep_running(lifeline)
        self._spares = [spare for spare in self._spares if spare.is_alive()]
        if self._is_stuck() and len(self._spares) < MAX_SPARES:
            spare = Child("spare worker", partial(self._work, self._queue, is_spare=True))
            spare.keep_running(lifeline)
            self._spares.append(spare)
            self._first_since = time.monotonic()

    def _is_stuck(self) -> bool:
        first = rq_queue(self._queue).get_job_ids(0, 1)
        if first != self._first_in_line:
            self._first_in_line = first
            self._first_since = time.monotonic()
        return bool(first) and time.monotonic() - self._first_since >= PATIENCE_SECONDS[self._queue]
