"""Failure alerts: their settings, and word from a page that it has shown a failure."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.automation import alert_webhook, alerts
from webapp.automation.receiver import Receiver
from webapp.messaging import transaction
from webapp.views.replies import back

bp = Blueprint("alerts", __name__, url_prefix="/settings/alerts")

MAX_SEEN = 500


@bp.post("")
def save() -> ResponseReturnValue:
    alert_webhook.save(_typed_webhook())
    transaction.commit()
    return back("Failure alerts are on.")


@bp.post("/test")
def test() -> ResponseReturnValue:
    webhook = _typed_webhook()
    alert_webhook.post(webhook, "This is a test. Failure alerts will arrive here.")
    return back(f"A test message was delivered to {webhook.host}.")


@bp.post("/remove")
def remove() -> ResponseReturnValue:
    alert_webhook.remove()
    transaction.commit()
    return back("Failure alerts are off.")


@bp.post("/seen")
def seen() -> ResponseReturnValue:
    job_ids = request.form.getlist("job", type=int)[:MAX_SEEN]
    alerts.mark_seen([job_id for job_id in job_ids if 0 < job_id < 2**31])
    transaction.commit()
    return "", 204


def _typed_webhook() -> Receiver:
    return alert_webhook.from_form(request.form.get("url", ""), request.form.get("style", ""))
