"""What work may say about its own job while it runs."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import Connection, select

from webapp.errors import Cancelled
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Job, db

REPORT_INTERVAL = 0.15


def report(job: Job, done: int, total: int) -> None:
    """Show progress now and then. This commits, and it is a point at which a cancelled job stops."""
    if time.monotonic() - db.session.info.setdefault("reported", time.monotonic()) > REPORT_INTERVAL:
        db.session.info["reported"] = time.monotonic()
        job.done = done
        job.total = total
        transaction.commit(job)
        if watcher := db.session.info.get("watcher"):
            watcher(job)
        stop_if_cancelled(job)


@contextmanager
def watched_by(watcher: Callable[[Job], None]) -> Iterator[None]:
    """Tell `watcher` of each report, for a command that runs a job itself."""
    db.session.info["watcher"] = watcher
    try:
        yield
    finally:
        del db.session.info["watcher"]


def stop_if_cancelled(job: Job) -> None:
    db.session.flush()
    _stop_unless_wanted(db.session.connection(), job.id)


def cancellation_check(job: Job) -> Callable[[], None]:
    """Return a `stop_if_cancelled` that any thread may call, as it has a connection of its own."""
    engine, job_id = db.engine, job.id

    def check() -> None:
        with engine.connect() as connection:
            _stop_unless_wanted(connection, job_id)

    return check


def record_outcomes(job: Job, outcomes: Outcomes) -> None:
    """Keep what became of each post, for Activity and for the job's next attempt."""
    job.outcomes = dict(outcomes.by_path)


def record_untouched(job: Job, reasons: Mapping[str, str]) -> None:
    """Keep which files the job concerns but leaves alone, and why, for Activity and for the command."""
    job.untouched = dict(reasons)


def forgive_attempts(job: Job) -> None:
    """Count attempts from the start again, because the work has moved forward."""
    job.attempt = 1


def retitle(job: Job, title: str) -> None:
    job.title = title


def _stop_unless_wanted(connection: Connection, job_id: int) -> None:
    # A job that was removed with its blog has no row, and stops too.
    if connection.scalar(select(Job.ends_as.is_(None)).where(Job.id == job_id)) is not True:
        raise Cancelled
