"""An RQ worker whose work-horses cannot outlive it."""

import gc
import os
import signal
from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from redis import Redis
from rq import Worker
from rq.serializers import JSONSerializer
from sqlalchemy.orm import configure_mappers

import tasks
from webapp import http, settings
from webapp.launcher.lifeline import Lifeline
from webapp.models import db


def preload() -> None:
    """Import every job before the first fork, so that no work-horse has to."""
    for module in iter_modules(tasks.__path__):
        import_module(f"tasks.{module.name}")
    configure_mappers()
    http.trusted_certificates()


def work(queues: list[str]) -> None:
    worker = TetheredWorker(
        queues,
        connection=Redis.from_url(settings.redis_url()),
        serializer=JSONSerializer,
        worker_ttl=30,
        maintenance_interval=10,
    )
    worker.work(with_scheduler=True, logging_level="CRITICAL")  # The runner logs each job, by its name and blog.


class TetheredWorker(Worker):
    max_connection_wait_time = 2.0

    def execute_job(self, *args: Any, **kwargs: Any) -> None:
        db.engine.dispose()  # No connection may cross a fork.
        self._lifeline = Lifeline()
        try:
            super().execute_job(*args, **kwargs)
        finally:
            self._lifeline.cut()

    def main_work_horse(self, *args: Any, **kwargs: Any) -> None:
        self._lifeline.hold()
        gc.set_threshold(50_000)  # A scan makes many objects and few cycles.
        super().main_work_horse(*args, **kwargs)

    def wait_for_horse(self) -> Any:
        horse = self.horse_pid
        result = super().wait_for_horse()
        # A horse that was killed leaves its git processes behind.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(horse, signal.SIGKILL)
        return result
