"""Telling a webhook of the owner's when a job is given up, once for each cause."""

import hashlib
import re
from datetime import timedelta
from html import escape
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import delete, select

from webapp import http, jobs
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Alert, Job, JobState, Setting, db, now
from webapp.platforms.fields import web_address

# The address is a secret: whoever has it can post there. What the page may show of it is kept apart.
ADDRESS, SHOWN = "failure_webhook_url", "failure_webhook"
STYLES = {"": "Work it out from the address", "text": "Plain text (ntfy)", "json": "JSON (Slack, Discord, Mattermost)"}
MAX_LENGTH = 1500
TIMEOUT = 10
# What differs between two failures with one cause.
PARTICULARS = re.compile(r"https?://\S+|“[^“”]*”|\d+")
QUIET_AT_LEAST = timedelta(hours=1)
REMEMBERED = timedelta(days=30)


class SendAlert(jobs.Params, frozen=True):
    kind = "send_alert"
    text: str
    cause: str


def webhook() -> dict[str, str] | None:
    """Its host and style."""
    shown: dict[str, str] | None = Setting.read(SHOWN)
    return shown


def set_webhook(url: str, style: str) -> None:
    """A blank address keeps the one that is stored."""
    url = web_address(url.strip() or Setting.read(ADDRESS, secret=True) or "", "The webhook")
    host = urlsplit(url).hostname or ""
    Setting.write(ADDRESS, url, secret=True)
    Setting.write(
        SHOWN, {"host": host, "style": style if style in ("text", "json") else "text" if "ntfy" in host else "json"}
    )
    db.session.execute(delete(Alert))


def remove_webhook() -> None:
    db.session.execute(delete(Setting).where(Setting.name.in_((ADDRESS, SHOWN))))


def tell_later(job: Job) -> None:
    if job.kind == SendAlert.kind or not webhook():
        return
    db.session.execute(delete(Alert).where(Alert.told_at < now() - REMEMBERED))
    # The lock names the blog or the account. Its jobs run one at a time, so no two ask about one cause at once.
    reason = PARTICULARS.sub("", job.message.partition("\n")[0])
    cause = hashlib.sha256(f"{job.lock}\n{job.remedy}\n{reason}".encode()).hexdigest()
    alert = db.session.get(Alert, cause)
    if alert and not _recovered_since(alert, job):
        return
    db.session.merge(Alert(cause=cause, told_at=now()))
    text = f"{job.blog.name + ': ' if job.blog else ''}{job.title} failed.\n{job.message}"
    jobs.add(SendAlert(text[:MAX_LENGTH], cause), "Tell the webhook of a failure", lock="alerts", quiet=True)


def tell(job: Job, params: SendAlert) -> None:
    if webhook():
        post(params.text)


def forget(job: Job, params: SendAlert) -> None:
    """The word never arrived, so the next failure with this cause tries again."""
    db.session.execute(delete(Alert).where(Alert.cause == params.cause))


def post(text: str) -> None:
    if not (shown := webhook()):
        raise PermanentError("No webhook is set.")
    url, text = Setting.read(ADDRESS, secret=True), f"blog-manager · {text}"
    transaction.commit()
    # A post's title must not be able to mention a whole channel.
    as_json = {
        "text": escape(text, quote=False).replace("@", "@\u200b"),
        "content": text,
        "allowed_mentions": {"parse": []},
    }
    as_text = {"content": text.encode(), "headers": {"Content-Type": "text/plain; charset=utf-8"}}
    payload: dict[str, Any] = as_text if shown["style"] == "text" else {"json": as_json}
    reply = http.request("POST", url, timeout=TIMEOUT, **payload)
    http.raise_if_busy(reply, shown["host"])
    if not reply.is_success:
        raise PermanentError(
            f"{shown['host']} refused the message (HTTP {reply.status_code}). Check the webhook in Settings."
        )


def _recovered_since(alert: Alert, job: Job) -> bool:
    """The same work has gone well since, so this is a new spell of trouble."""
    if alert.told_at > now() - QUIET_AT_LEAST:
        return False
    success = select(Job.id).where(
        Job.state == JobState.DONE, Job.lock == job.lock, Job.kind == job.kind, Job.ended_at > alert.told_at
    )
    return db.session.scalar(success.limit(1)) is not None
