"""Running jobs on a real RQ worker, without waiting out their back-off."""

import signal
import time
from datetime import timedelta

from rq import Queue
from rq.serializers import JSONSerializer
from sqlalchemy import select, update

from tasks.worker import TetheredWorker, preload
from webapp import queue
from webapp.broker import redis
from webapp.models import Job, db, now
from webapp.models.job import OPEN

QUEUES = ["blogs", "services"]


def run_due():
    """Run what is due now, and what that makes due."""
    preload()
    queue.save()
    for lock in {job.lock for job in open_jobs()}:
        queue.dispatch(lock)
    db.session.commit()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    QuickWorker(QUEUES, connection=redis(), serializer=JSONSerializer).work(burst=True, logging_level="CRITICAL")
    for number, handler in handlers.items():
        signal.signal(number, handler)


def skip_waits(within=timedelta(hours=1)):
    """Make due, as the scheduler would in time, whatever is set to run `within` that long."""
    soon = (Job.state.in_(OPEN), Job.run_at > now(), Job.run_at < now() + within)
    db.session.execute(update(Job).where(*soon).values(run_at=now()))
    db.session.commit()
    for job in open_jobs():
        registry = Queue(job.queue_name, connection=redis(), serializer=JSONSerializer).scheduled_job_registry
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


def open_jobs():
    db.session.commit()
    return db.session.scalars(select(Job).where(Job.state.in_(OPEN))).all()


def last_job():
    """The newest that Activity lists."""
    db.session.commit()
    return db.session.scalar(select(Job).where(~Job.quiet).order_by(Job.id.desc()))


class QuickWorker(TetheredWorker):
    def subscribe(self):
        """No test sends it commands, and the thread that listens for them is slow to stop."""
