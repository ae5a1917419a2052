"""The one wrapper around every job: its lock, its turn, its attempts and its ending."""

import logging
import math
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from tasks import listeners
from tasks.kinds import policies
from tasks.policy import Policy
from webapp import logs
from webapp.errors import (
    Cancelled,
    Failure,
    Interruption,
    NotYet,
    Overdue,
    PermanentError,
    Postponed,
    Remedy,
    TransientError,
)
from webapp.git.command import interrupted_by
from webapp.jobs import Params, attempts
from webapp.jobs.delivery import dispatch
from webapp.jobs.progress import cancellation_check
from webapp.models import Job, JobState, db, storage
from webapp.models.locks import holding

if TYPE_CHECKING:
    from rq import Retry

log = logging.getLogger(__name__)


@dataclass
class Run:
    """How one run ended, for RQ to act on: with an error, with a wait before the next, both or neither."""

    error: Failure | None = None  # Only the sentence that the owner reads, since the dashboard shows it.
    wait: float | None = None


def deliver(job_id: int, delivery: str) -> "Retry | None":
    """Run a job for RQ, whose own retries, scheduler and registries carry out what the job's policy decided."""
    from rq import Retry, get_current_job  # A command that runs its own job does without RQ.

    carrier = get_current_job()
    assert carrier
    carrier.retries_left = 0
    job = db.session.get(Job, job_id)
    if job is None or job.delivery != delivery:
        return None
    if job.seconds_to_go < 2:
        time.sleep(job.seconds_to_go)  # RQ's scheduler goes by whole seconds, and may be early.
    run = perform(job)
    wait = None if run.wait is None else math.ceil(run.wait)
    if run.error is None:
        return None if wait is None else Retry(max=2**31, interval=wait)
    if wait is not None:
        carrier.retries_left = 1
        carrier.retry_intervals = [wait]
    raise run.error


def perform(job: Job) -> Run:
    """Run the job once, if its lock is free and it is its turn. Commands call this too when no worker is alive."""
    listeners.connect()
    job_id, lock = job.id, job.lock
    run = Run()
    with holding(lock, patience=0.2) as held, logs.about(f"job {job_id}, {job.blog.name if job.blog else lock}"):
        if held:
            attempts.recover(lock)
        if held and Job.next_for(lock) is job and not job.seconds_to_go and attempts.start(job):
            run = _attempt(job, _policy_of(job))
        elif attempts.exists(job_id):
            attempts.step_aside(job)
    dispatch(lock)
    return run


def _attempt(job: Job, policy: Policy[Params]) -> Run:
    job_id, started = job.id, time.monotonic()
    try:
        if job.ends_as:
            return _give_up(job, policy, job.ends_as, job.message or "Cancelled.", job.remedy)
        log.info("Started: %s", job.title)
        with _time_limit(policy.timeout, Overdue), interrupted_by(cancellation_check(job)):
            message = policy.run(job)
        attempts.end(job, JobState.DONE, message)
        log.info("Done in %.2f s.", time.monotonic() - started)
        return Run()
    except (Exception, Interruption) as raised:
        db.session.rollback()
        return _handle(job, policy, raised) if attempts.exists(job_id) else Run()


def _handle(job: Job, policy: Policy[Params], raised: Exception | Interruption) -> Run:
    if isinstance(raised, Postponed):
        attempts.postpone(job, raised, uses_attempt=isinstance(raised, NotYet))
        return Run(wait=job.seconds_to_go)
    if isinstance(raised, Cancelled):
        return _give_up(job, policy, JobState.CANCELLED, "Cancelled.")
    if isinstance(raised, Interruption):
        return _give_up(
            job, policy, JobState.FAILED, f"The job was stopped after running for {policy.timeout} seconds."
        )
    raised = storage.explain(raised) or raised
    if isinstance(raised, policy.discard_on):
        return _give_up(job, policy, JobState.DONE, str(raised))

    message = _explain(raised)
    remedy = raised.remedy if isinstance(raised, Failure) else None
    wait = policy.wait_after(job, raised)
    if wait is None:
        return _give_up(job, policy, JobState.FAILED, message, remedy)
    log.warning("Attempt %s failed, and the next is in %.0f s: %s", job.attempt, wait, message)
    attempts.retry_in(job, wait, message, remedy)
    return Run(TransientError(message), job.seconds_to_go)


def _give_up(job: Job, policy: Policy[Params], ending: JobState, message: str, remedy: Remedy | None = None) -> Run:
    attempts.decide(job, ending, message, remedy)
    try:
        if policy.got_through and policy.got_through(job):
            attempts.start_over(job)
            return Run(wait=0)
        with _time_limit(policy.timeout, TimeoutError):
            policy.clean_up(job)
    except policy.discard_on:
        db.session.rollback()
    except (Exception, Postponed) as problem:
        db.session.rollback()
        ending = JobState.FAILED
        message = f"{message}\nCleaning up failed too: {_explain(problem)}"
    attempts.end(job, ending, message)
    if ending is JobState.FAILED:
        log.warning("Ended as failed: %s", message)
        return Run(PermanentError(message))
    log.info("Ended as %s: %s", ending, message)
    return Run()


def _explain(error: BaseException) -> str:
    if isinstance(error, Failure | Postponed):
        return str(error).replace("\0", "")
    log.error("Unexpected error", exc_info=error)
    return f"Unexpected {type(error).__name__}; the log has the details."


def _policy_of(job: Job) -> Policy[Params]:
    """Return the job's policy. Work that only another release knows gets one that fails it, so that it still ends."""
    return next((policy for policy in policies() if policy.params.kind == job.kind), Policy(Params, _refuse))


def _refuse(job: Job, params: Params) -> None:
    raise PermanentError(f"This version cannot run a job of the kind {job.kind}.")


@contextmanager
def _time_limit(seconds: int, error: type[BaseException]) -> Iterator[None]:
    def stop(*_: object) -> NoReturn:
        raise error(f"It ran for {seconds} seconds.")

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
