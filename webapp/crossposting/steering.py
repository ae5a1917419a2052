"""Retry and Cancel, for any job. A cross-post's job obeys the cross-post's own actions."""

from webapp import jobs
from webapp.crossposting import actions
from webapp.crossposting.available import Action, available
from webapp.crossposting.params import KINDS, CrosspostParams, SendTest
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, JobState, db


def crosspost_of(job: Job) -> Crosspost | None:
    """Return the cross-post that the job works on, or once did."""
    return db.session.get(Crosspost, CrosspostParams.of(job).crosspost_id) if job.kind in KINDS else None


def may_retry(job: Job) -> bool:
    if job.kind not in KINDS:
        return job.status in (JobState.FAILED, JobState.CANCELLED, JobState.RETRYING)
    action = Action.TEST if _is_failed_test(job) else Action.RETRY
    return job.state in (JobState.FAILED, JobState.RETRYING) and _offers(job, action)


def may_cancel(job: Job) -> bool:
    is_at_work = job.is_open and not job.ends_as
    return is_at_work and (job.crosspost is None or _offers(job, Action.CANCEL))


def retry(job: Job) -> None:
    if job.kind not in KINDS:
        jobs.retry(job)
        return
    crosspost = job.crosspost
    if crosspost is None or job.state not in (JobState.FAILED, JobState.RETRYING):
        raise actions.NotAvailable("That request is over, so it cannot be retried. Ask again on the post's page.")
    if _is_failed_test(job):
        actions.send_test(crosspost, SendTest.of(job).address)
    else:
        actions.retry(crosspost)
    transaction.announce(crosspost)


def cancel(job: Job) -> None:
    if job.crosspost and job.is_open:
        transaction.announce(job.crosspost)
        actions.cancel(job.crosspost)
    else:
        jobs.cancel(job)


def _is_failed_test(job: Job) -> bool:
    return job.kind == SendTest.kind and job.state is JobState.FAILED


def _offers(job: Job, action: Action) -> bool:
    return job.crosspost is not None and action in available(job.crosspost)
