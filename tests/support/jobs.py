"""Running jobs on a real RQ worker, without waiting out their back-off."""

import contextvars
import signal
import time
from datetime import timedelta

import psutil
from flask import current_app
from rq import SimpleWorker
from rq.serializers import JSONSerializer
from sqlalchemy import select, update

from tasks.worker import TetheredWorker, preload
from webapp.jobs import carrier, delivery
from webapp.messaging import transaction
from webapp.messaging.broker import redis
from webapp.models import Job, db, now
from webapp.models.job import OPEN, Queue


class Unsubscribed:
    def subscribe(self):
        """No test sends a worker commands, and the thread that listens for them is slow to stop."""


class ForkingWorker(Unsubscribed, TetheredWorker):
    """As in production. The `forking` fixture chooses it, for tests that kill a job's process."""


class InProcessWorker(Unsubscribed, SimpleWorker):
    """Gives each job a database session of its own, as a fork would, in a third of the time."""

    def execute_job(self, job, queue):
        execute, app = super().execute_job, current_app._get_current_object()

        def in_new_context():
            with app.app_context():
                execute(job, queue)

        contextvars.Context().run(in_new_context)


worker_class = InProcessWorker


def run_due(max_jobs=None):
    """Run what is due now, and what that makes due."""
    preload()
    for lock in {job.lock for job in open_jobs()}:
        delivery.dispatch(lock)
    transaction.commit()
    if not any(carrier.rq_queue(name).count for name in Queue):
        return
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    worker = worker_class([name.value for name in Queue], connection=redis(), serializer=JSONSerializer)
    worker.work(burst=True, max_jobs=max_jobs, logging_level="CRITICAL")
    for number, handler in handlers.items():
        signal.signal(number, handler)


def skip_waits(within=timedelta(hours=1)):
    """Make due, as the scheduler would in time, whatever is set to run `within` that long."""
    soon = (Job.state.in_(OPEN), Job.run_at > now(), Job.run_at < now() + within)
    db.session.execute(update(Job).where(*soon).values(run_at=now()))
    for job in open_jobs():
        registry = carrier.rq_queue(job.queue).scheduled_job_registry
        if not job.seconds_to_go and job.rq_id in registry:
            registry.requeue(job.rq_id)


def run_jobs(within=timedelta(hours=1), seconds=120):
    """Run queued and scheduled jobs to their end. Those set for later than `within` are left."""
    deadline = time.monotonic() + seconds
    run_due()
    while left := [job for job in open_jobs() if job.run_at < now() + within]:
        assert time.monotonic() < deadline, [(job.title, job.state, job.message) for job in left]
        skip_waits(within)
        run_due()


def kill_the_work_horse():
    me = psutil.Process()
    [horse] = [child for child in me.children() if child.status() != "zombie" and child.cmdline() == me.cmdline()]
    horse.kill()


def run_jobs_and_rescue():
    while unfinished := open_jobs():
        for job in unfinished:
            if job.state == "running":  # Its process is dead: deliver it again, as the clock would.
                delivery.renew(job)
                transaction.commit()
                delivery.enqueue(job)
        skip_waits()
        run_due()


def open_jobs():
    transaction.commit()
    return db.session.scalars(select(Job).where(Job.state.in_(OPEN))).all()


def last_job():
    """The newest that Activity lists."""
    transaction.commit()
    return db.session.scalar(select(Job).where(~Job.quiet).order_by(Job.id.desc()))
