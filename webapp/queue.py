"""Asking for work. A job's row is saved with the change that asked for it, and enqueued after the commit."""

import logging
import time
from contextlib import suppress
from datetime import datetime
from typing import Any

from redis import RedisError
from rq import Queue, Retry
from rq.exceptions import DuplicateJobError, NoSuchJobError
from rq.job import Job as Delivery
from rq.serializers import JSONSerializer
from sqlalchemy import inspect, select

from webapp.broker import redis
from webapp.errors import Cancelled, PermanentError
from webapp.live import broadcast
from webapp.models import Blog, Job, db, now
from webapp.models.base import Live
from webapp.models.job import new_delivery

RUNNER = "tasks.runner.deliver"
BACKSTOP_SECONDS = 2 * 3600  # Each kind of job has a shorter limit of its own.
PROGRESS_INTERVAL = 0.15

log = logging.getLogger(__name__)


def later(
    kind: str,
    title: str,
    *,
    lock: str,
    blog: Blog | None = None,
    at: datetime | None = None,
    ordered: bool = False,
    once: bool = False,
    quiet: bool = False,
    **params: Any,
) -> Job:
    """Add a job to the current transaction. `save` sends it on its way; a rollback leaves nothing.

    With `once`, the same request that has not started yet serves for this one too.
    """
    blog_id = blog.id if blog else None
    if once:
        pending = select(Job).where(
            Job.state.in_(("waiting", "retrying")), Job.lock == lock, Job.kind == kind, Job.fate.is_(None)
        )
        for job in db.session.scalars(pending):
            if job.params == params and job.blog_id == blog_id:
                job.quiet = job.quiet and quiet
                return _touched(job)
    job = Job(
        kind=kind,
        title=title,
        params=params,
        blog_id=blog_id,
        lock=lock,
        ordered=ordered,
        quiet=quiet,
        run_at=at or now(),
    )
    db.session.add(job)
    db.session.flush()
    return _touched(job)


def save(*changed: Live) -> None:
    """Commit; then enqueue the jobs that were asked for, and show open pages what changed."""
    jobs = [job for job in db.session.info.pop("jobs", ()) if inspect(job).persistent]
    locks = {job.lock for job in jobs}
    db.session.commit()
    for lock in locks:
        dispatch(lock)
    for record in dict.fromkeys([*jobs, *changed]):
        broadcast(record)


def dispatch(lock: str) -> None:
    """Enqueue the job whose turn it is. The others wait in the database, where they keep their order."""
    job = Job.next_for(lock)
    if job and job.state != "running":
        enqueue(job)


def enqueue(job: Job) -> None:
    queue = Queue(job.queue_name, connection=redis(), serializer=JSONSerializer)
    options: dict[str, Any] = {
        "args": (job.id, job.delivery),
        "job_id": job.rq_id,
        "unique": True,
        "description": f"{job.blog.name}: {job.title}" if job.blog else job.title,
        "job_timeout": BACKSTOP_SECONDS,
        "retry": Retry(max=1),  # For a killed work-horse. Otherwise the runner decides, attempt by attempt.
        "result_ttl": 0 if job.quiet else 3600,
    }
    try:
        if job.seconds_to_go:
            queue.enqueue_at(job.run_at, RUNNER, **options)
        else:
            queue.enqueue(RUNNER, **options)
    except DuplicateJobError:
        pass
    except RedisError:
        log.info("Job %s waits in the database, as the queue is down.", job.id)


def report(job: Job, done: int, total: int) -> None:
    """Show progress now and then. This commits, and it is a point at which a cancelled job stops."""
    if time.monotonic() - db.session.info.setdefault("reported", time.monotonic()) > PROGRESS_INTERVAL:
        db.session.info["reported"] = time.monotonic()
        job.done, job.total = done, total
        save(job)
        if watcher := db.session.info.get("watcher"):  # A command that runs the job itself.
            watcher(job)
        stop_if_cancelled(job)


def stop_if_cancelled(job: Job) -> None:
    if db.session.scalar(select(Job.fate.is_(None)).where(Job.id == job.id)) is not True:
        raise Cancelled


def end(job: Job, state: str, message: str) -> None:
    job.change(state=state, fate=None, message=message, ended_at=now())
    if state != "cancelled":
        # This ending stands in for earlier failures of the same request.
        earlier = (Job.blog_id == job.blog_id, Job.kind == job.kind, Job.id < job.id, Job.needing_attention())
        for failure in db.session.scalars(select(Job).where(*earlier)).all():
            if failure.params == job.params:
                dismiss(failure)


def retry(job: Job) -> None:
    """Give a job that was given up all its attempts again, or skip the wait of one that is between attempts."""
    if job.status == "retrying":
        return move(job, now())
    fresh = {"state": "waiting", "fate": None, "attempt": 0, "crashes": 0, "message": "", "cause": None}
    # A job whose hook has not run yet is taken back as it is; there is then nothing to undo.
    given_up = Job.state.in_(("failed", "cancelled")) | ((Job.state == "waiting") & Job.fate.is_not(None))
    if not _redeliver(job, given_up, **fresh, run_at=now(), ended_at=None, dismissed=False):
        raise PermanentError("Only a job that failed or was cancelled can be retried.")
    return None


def move(job: Job, at: datetime) -> None:
    if not _redeliver(job, Job.state.in_(("waiting", "retrying")), run_at=at):
        raise PermanentError("That job has already started.")


def cancel(job: Job) -> None:
    """A running job stops at its next safe point; if it finishes first, it is done."""
    idle = Job.state.in_(("waiting", "retrying")) & Job.fate.is_(None)
    if _redeliver(job, idle, state="waiting", fate="cancelled", run_at=now(), message=""):
        return
    if not job.change(Job.state == "running", Job.fate.is_(None), fate="cancelled"):
        raise PermanentError("That job has already ended.")
    _touched(job)


def dismiss(job: Job) -> None:
    """The owner has seen the failure and wants no more of it."""
    if job.state == "failed":
        job.dismissed = True
        withdraw(job.rq_id)
        _touched(job)


def withdraw(rq_id: str) -> None:
    with suppress(NoSuchJobError, RedisError):
        Delivery.fetch(rq_id, connection=redis(), serializer=JSONSerializer).delete()


def _redeliver(job: Job, condition: Any, **values: Any) -> bool:
    stale = job.rq_id
    if not job.change(condition, delivery=new_delivery(), **values):
        return False
    withdraw(stale)
    _touched(job)
    return True


def _touched(job: Job) -> Job:
    db.session.info.setdefault("jobs", []).append(job)
    return job
