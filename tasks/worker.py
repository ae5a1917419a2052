"""An RQ worker whose work-horses cannot outlive it."""

import gc
import os
import signal
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name
from resource import struct_rusage

import rq
from redis import Redis
from rq.job import Job
from rq.serializers import JSONSerializer
from sqlalchemy.orm import configure_mappers

from tasks.kinds import AREAS
from tasks.listeners import LISTENERS
from tasks.rehearsal import rehearse
from webapp import http, platforms, settings
from webapp.launcher.lifeline import Lifeline
from webapp.models import db
from webapp.models.job import Queue

# Commands do without these until they need them.
SLOW_TO_IMPORT = [
    "tasks.clock",
    "tasks.runner",
    "webapp.content.portable.devto",
    "webapp.content.portable.hashnode",
    "webapp.content.portable.mail",
    "webapp.content.portable.medium",
    "webapp.content.portable.plain",
    "webapp.content.portable.reading",
    "webapp.published.visiting",
]


def preload() -> None:
    """Load what jobs need before the first fork, so that no work-horse has to."""
    for area in AREAS:
        area()
    for _, listener in LISTENERS:
        resolve_name(listener)
    for module in SLOW_TO_IMPORT:
        import_module(module)
    for name in platforms.NAMES:
        platforms.platform(name)
    configure_mappers()
    http.trusted_certificates()


def warm_up() -> None:
    """Prepare this process for forking workers whose jobs start at full speed."""
    preload()
    rehearse()


def work(queue: Queue, *, is_spare: bool) -> None:
    """Run the queue's jobs. A spare worker leaves once the queue is empty."""
    worker = TetheredWorker(
        [queue.value],
        connection=Redis.from_url(settings.redis_url()),
        serializer=JSONSerializer,
        worker_ttl=30,
        maintenance_interval=10,
    )
    # The runner logs each job, by its name and blog.
    worker.work(burst=is_spare, with_scheduler=not is_spare, logging_level="CRITICAL")


class TetheredWorker(rq.Worker):
    max_connection_wait_time = 2.0

    def execute_job(self, job: Job, queue: rq.Queue) -> None:
        db.engine.dispose()  # No connection may cross a fork.
        self._lifeline = Lifeline()
        try:
            super().execute_job(job, queue)
        finally:
            self._lifeline.cut()

    def main_work_horse(self, job: Job, queue: rq.Queue) -> None:
        self._lifeline.hold()
        gc.set_threshold(200_000)  # A sync makes few cycles, and holds fewer objects than this at a time.
        super().main_work_horse(job, queue)

    def wait_for_horse(self) -> tuple[int | None, int | None, struct_rusage | None]:
        horse = self.horse_pid
        result = super().wait_for_horse()
        # A horse that was killed leaves its git processes behind.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(horse, signal.SIGKILL)
        return result
