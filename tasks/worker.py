"""An RQ worker whose work-horses cannot outlive it."""

import gc
from contextlib import suppress
from importlib import import_module
from pkgutil import resolve_name

import rq
from redis import Redis, RedisError
from rq.executions import Execution
from rq.job import Job as RqJob
from rq.serializers import JSONSerializer
from sqlalchemy.orm import configure_mappers

from tasks.horse import Horse
from tasks.kinds import AREAS
from tasks.listeners import LISTENERS
from tasks.rehearsal import limber_up, rehearse
from webapp import http, platforms, settings
from webapp.errors import StorageError
from webapp.messaging import broker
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
    worker.forks_ahead = queue is Queue.BLOGS and not is_spare  # The owner is waiting for these jobs.
    # The runner logs each job, by its name and blog.
    worker.work(burst=is_spare, with_scheduler=not is_spare, logging_level="CRITICAL")


class TetheredWorker(rq.Worker):
    max_connection_wait_time = 2.0
    forks_ahead = False  # That saves a short job a quarter of its time, and costs the memory of a waiting horse.
    _horse: Horse | None = None

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[RqJob, rq.Queue] | None:
        if self.forks_ahead:
            self._living_horse()
        return super().dequeue_job_and_maintain_ttl(timeout, max_idle_time)

    def execute_job(self, job: RqJob, queue: rq.Queue) -> None:
        try:
            super().execute_job(job, queue)
        finally:
            self._put_down_horse()

    def fork_work_horse(self, job: RqJob, queue: rq.Queue) -> None:
        assert self.execution
        horse = self._living_horse()
        self._horse_pid = horse.pid
        horse.start([queue.name, job.id, self.execution.id])

    def _living_horse(self) -> Horse:
        if self._horse and self._horse.has_died():
            self._put_down_horse()
        self._horse = self._horse or Horse(self._prepare_horse, self._run_horse)
        return self._horse

    def _put_down_horse(self) -> None:
        if self._horse:
            self._horse.put_down()
        self._horse = None

    def _prepare_horse(self) -> None:
        rq.Worker.setup_work_horse_signals(self)
        gc.set_threshold(200_000)  # A sync makes few cycles, and holds fewer objects than this at a time.
        if self.forks_ahead:
            with suppress(RedisError, StorageError):  # The job will meet the same fault, and report it.
                self.connection.ping()
                broker.redis().ping()
                limber_up()

    def _run_horse(self, queue_name: str, job_id: str, execution_id: str) -> None:
        job = RqJob.fetch(job_id, connection=self.connection, serializer=self.serializer)
        self.execution = Execution.fetch(execution_id, job_id, connection=self.connection)
        self.main_work_horse(job, next(queue for queue in self.queues if queue.name == queue_name))
