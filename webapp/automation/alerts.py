"""Failure alerts: reporting a job that is given up, once for each cause, unless the owner has seen it."""

import hashlib
import json
from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import delete, select

from webapp import jobs
from webapp.automation import alert_webhook
from webapp.automation.receiver import Receiver
from webapp.crossposting.bulk import SendMany
from webapp.errors import Postponed, Remedy
from webapp.messaging import transaction
from webapp.models import Job, JobState, PendingAlert, SentAlert, db, now

TIME_TO_BE_SEEN = timedelta(seconds=10)
QUIET_AT_LEAST = timedelta(hours=1)
QUIET_AT_MOST = timedelta(days=30)


class SendAlerts(jobs.Params, frozen=True):
    kind = "send_alert"


# A bulk send only sums up jobs that are reported themselves.
NEVER_REPORTED = (SendAlerts.kind, SendMany.kind)


def note_failure(job: Job) -> None:
    """Queue an alert, which waits a moment for a page or a command to say that it has shown the failure."""
    if job.kind in NEVER_REPORTED or not alert_webhook.summary():
        return
    due_at = now() + TIME_TO_BE_SEEN
    db.session.merge(PendingAlert(job_id=job.id, due_at=due_at))
    jobs.add(SendAlerts(), "Send a failure alert", lock="alerts", at=due_at, once=True, quiet=True)


def mark_seen(job_ids: Collection[int]) -> None:
    """Drop the alerts for failures that the owner has just been shown."""
    db.session.execute(delete(PendingAlert).where(PendingAlert.job_id.in_(job_ids)))


def send_pending(job: Job, params: SendAlerts) -> None:
    """Send the alerts that are due. One that cannot be delivered stays pending, for the next try."""
    oldest = select(PendingAlert).order_by(PendingAlert.due_at).limit(1)
    while (webhook := alert_webhook.saved()) and (pending := db.session.scalar(oldest)):
        if pending.due_at > now():
            raise Postponed((pending.due_at - now()).total_seconds(), "Waiting in case you see the failure first.")
        failed, job_id = pending.job, pending.job_id
        if failed.state is JobState.FAILED and not failed.dismissed and _is_news(failed):
            _report(failed, webhook)
        db.session.execute(delete(PendingAlert).where(PendingAlert.job_id == job_id))
        transaction.commit()


def _report(job: Job, webhook: Receiver) -> None:
    sent = SentAlert(cause=_cause(job), request=_request(job), sent_at=now())
    title = f"{job.blog.name}: {job.title}" if job.blog else job.title
    alert_webhook.post(webhook, f"{title} failed.\n{job.message}")
    db.session.execute(delete(SentAlert).where(SentAlert.sent_at < now() - QUIET_AT_MOST))
    db.session.merge(sent)


def _is_news(job: Job) -> bool:
    last = db.session.get(SentAlert, _cause(job))
    if last is None or last.sent_at < now() - QUIET_AT_MOST:
        return True
    if last.sent_at > now() - QUIET_AT_LEAST:
        return False
    # Whatever fails for a refused key has one cure. Otherwise another post may have a fault of its own.
    if job.remedy is not Remedy.FIX_CREDENTIALS and _request(job) != last.request:
        return True
    same_work = (Job.lock == job.lock) & (Job.kind == job.kind)
    recovery = select(Job.id).where(same_work, Job.state == JobState.DONE, Job.ended_at > last.sent_at)
    return db.session.scalar(recovery.limit(1)) is not None


def _cause(job: Job) -> str:
    """Return what failures have in common when one alert serves for all. A lock stands for a blog or an account."""
    if job.remedy is Remedy.FIX_CREDENTIALS:
        return f"{job.lock} {job.remedy}"
    return f"{job.lock} {job.kind} {job.remedy}"


def _request(job: Job) -> str:
    return hashlib.sha256(json.dumps(job.params, sort_keys=True).encode()).hexdigest()
