"""The one wrapper around every job: its lock, its turn, its attempts and its ending."""

import logging
import math
import time
from dataclasses import dataclass
from pkgutil import resolve_name

from rq import Retry, get_current_job
from rq.timeouts import UnixSignalDeathPenalty
from sqlalchemy import select

import tasks.listeners  # noqa: F401
from tasks.policy import Policy
from tasks.poll import NotYet
from webapp import logs, queue
from webapp.errors import Cancelled, Failure, Later, Overdue, PermanentError, TransientError
from webapp.events import job_given_up
from webapp.models import Job, db
from webapp.models.job import new_delivery
from webapp.models.locks import holding

MAX_CRASHES = 5

log = logging.getLogger(__name__)


@dataclass
class Run:
    """How one run ended, for RQ to act on: with an error, with a wait before the next, both or neither."""

    error: Failure | None = None  # Only the sentence that the owner reads, since the dashboard shows it.
    wait: float | None = None


def deliver(job_id: int, delivery: str) -> Retry | None:
    """What RQ calls. Its own retries, scheduler and registries carry out what the job's policy decided."""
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
        carrier.retries_left, carrier.retry_intervals = 1, [wait]
    raise run.error


def perform(job: Job) -> Run:
    """Run the job once, if its lock is free and it is its turn. Commands call this too when no worker is alive."""
    job_id, lock = job.id, job.lock
    run = Run()
    with holding(lock, patience=0.2) as held, logs.about(f"job {job_id}, {job.blog.name if job.blog else lock}"):
        if held:
            _recover(lock)
        if held and Job.next_for(lock) is job and not job.seconds_to_go and _claim(job):
            run = _attempt(job)
        elif _exists(job_id):
            # This copy is spent; whoever frees the lock enqueues another.
            job.change(Job.state.in_(("waiting", "retrying")), delivery=new_delivery())
            db.session.commit()
    queue.dispatch(lock)
    return run


def _recover(lock: str) -> None:
    """We hold the lock, so a row that says `running` belongs to a process that died."""
    for job in db.session.scalars(select(Job).where(Job.state == "running", Job.lock == lock)).all():
        log.warning("Job %s was interrupted, and starts again.", job.id)
        job.change(Job.fate.is_(None), attempt=Job.attempt - 1)
        job.change(state="waiting", crashes=Job.crashes + 1)
        if job.crashes >= MAX_CRASHES and not job.fate:
            job.change(fate="failed", message=f"The job's process was killed {MAX_CRASHES} times.", cause=None)
        queue.save(job)


def _claim(job: Job) -> bool:
    attempt = job.attempt if job.fate else job.attempt + 1
    claimed = job.change(Job.delivery == job.delivery, state="running", attempt=attempt, done=0, total=0)
    queue.save(job)
    return claimed


def _attempt(job: Job) -> Run:
    job_id, started = job.id, time.monotonic()
    # Work that another release asked for, and this one does not know, still reaches an ending.
    policy = Policy(_unknown_kind)
    try:
        policy = _policy_of(job) or policy
        if job.fate:
            return _give_up(job, policy)
        log.info("Started: %s", job.title)
        with UnixSignalDeathPenalty(policy.timeout, Overdue):
            message = policy.work(job, **job.params)
        queue.end(job, "done", message or "")
        queue.save(job)
        log.info("Done in %.2f s.", time.monotonic() - started)
        return Run()
    except (Exception, Later, Cancelled, Overdue) as raised:
        db.session.rollback()
        return _handle(job, policy, raised) if _exists(job_id) else Run()


def _handle(job: Job, policy: Policy, raised: BaseException) -> Run:
    if isinstance(raised, Later):
        if not isinstance(raised, NotYet):
            job.attempt -= 1
        job.pause(raised.seconds, str(raised), "waiting")
        queue.save(job)
        return Run(wait=job.seconds_to_go)
    if isinstance(raised, policy.discard_on):
        job.change(fate="done", message=str(raised))
        return _give_up(job, policy)
    if isinstance(raised, Overdue):
        raised = PermanentError(f"The job was stopped after running for {policy.timeout} seconds.")
    if not isinstance(raised, Exception):
        job.change(fate="cancelled", message="")
        return _give_up(job, policy)

    message = _explain(raised)
    job.cause = type(raised).__name__
    wait = policy.wait_after(job, raised)
    if wait is None:
        job.change(fate="failed", message=message)
        return _give_up(job, policy)
    log.warning("Attempt %s failed, and the next is in %.0f s: %s", job.attempt, wait, message)
    job.pause(wait, message, "retrying")
    queue.save(job)
    return Run(TransientError(message), job.seconds_to_go)


def _give_up(job: Job, policy: Policy) -> Run:
    job.message = job.message or "Cancelled."
    db.session.commit()  # The fate is saved first, so that a crash in the hook runs the hook again, not the work.
    ending, message = job.fate or "failed", job.message
    try:
        if policy.got_through(job):
            job.change(state="waiting", fate=None, attempt=0, message="")
            queue.save(job)
            return Run(wait=0)
        if policy.after_discard:
            with UnixSignalDeathPenalty(policy.timeout, TimeoutError):
                policy.after_discard(job, **job.params)
    except policy.discard_on:
        db.session.rollback()
    except (Exception, Later) as problem:
        db.session.rollback()
        ending, message = "failed", f"{message}\nCleaning up failed too: {_explain(problem)}"
    queue.end(job, ending, message)
    if ending == "failed":
        job_given_up.send(job)
    queue.save(job)
    log.log(logging.WARNING if ending == "failed" else logging.INFO, "Ended as %s: %s", ending, message)
    return Run(PermanentError(message) if ending == "failed" else None)


def _explain(error: BaseException) -> str:
    if isinstance(error, Failure | Later):
        return str(error).replace("\0", "")
    log.error("Unexpected error", exc_info=error)
    return f"Unexpected {type(error).__name__}; the log has the details."


def _policy_of(job: Job) -> Policy | None:
    try:
        policy: Policy = resolve_name(job.kind)
    except (ImportError, AttributeError):
        log.exception("No job is named %s", job.kind)
        return None
    return policy


def _unknown_kind(job: Job, **params: object) -> None:
    raise PermanentError(f"This version cannot run a job of the kind {job.kind}.")


def _exists(job_id: int) -> bool:
    """Removing a blog removes its jobs, even one that is running."""
    return db.session.scalar(select(Job.id).where(Job.id == job_id)) is not None
