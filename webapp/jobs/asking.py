"""Asking for work. A job's row is saved with the change that asked for it, and enqueued after the commit."""

from datetime import datetime

from sqlalchemy import select

from webapp.jobs import delivery
from webapp.jobs.params import Params, RepositoryParams
from webapp.jobs.rows import NOT_STARTED, update_if
from webapp.models import Account, Blog, Job, db, now


def add(
    params: Params,
    title: str,
    *,
    blog: Blog | None = None,
    account: Account | None = None,
    lock: str | None = None,
    at: datetime | None = None,
    ordered: bool = False,
    once: bool = False,
    quiet: bool = False,
) -> Job:
    """Add a job to the current transaction. The commit sends it on its way; a rollback leaves nothing.

    Jobs that share a lock run one at a time. Repository work takes its blog's lock, and other work takes `lock`, or
    else its account's. With `once`, the same request that has not started yet serves for this one too.
    """
    job = Job(
        kind=params.kind,
        params=params.stored(),
        title=title,
        blog_id=blog.id if blog else None,
        account_id=account.id if account else None,
        lock=_lock_for(params, blog, account, lock),
        touches_repository=isinstance(params, RepositoryParams),
        ordered=ordered,
        quiet=quiet,
        run_at=at or now(),
    )
    if once and (pending := _join_pending(job)):
        job = pending
    else:
        db.session.add(job)
        db.session.flush()
    delivery.follow_commit(job)
    return job


def _lock_for(params: Params, blog: Blog | None, account: Account | None, lock: str | None) -> str:
    if isinstance(params, RepositoryParams):
        assert blog and not lock, "Repository work takes its blog's lock, and no other."
        return blog.lock
    if lock:
        return lock
    assert account, "A job needs a lock or an account."
    return account.lock


def _join_pending(wanted: Job) -> Job | None:
    """Return an equal job that has not started, and keep it from starting until this transaction ends."""
    same = select(Job).where(NOT_STARTED, Job.lock == wanted.lock, Job.kind == wanted.kind)
    for job in db.session.scalars(same).all():
        if (job.params, job.blog_id) != (wanted.params, wanted.blog_id):
            continue
        if job.quiet and not wanted.quiet:
            is_held = delivery.renew(job, NOT_STARTED, quiet=False)  # It moves to the owner's queue.
        else:
            is_held = update_if(job, NOT_STARTED, quiet=Job.quiet)
        if is_held:
            return job
    return None
