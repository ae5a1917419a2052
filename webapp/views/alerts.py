"""The webhook that hears of failures."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.automation import alerts
from webapp.messaging import transaction
from webapp.views.replies import back

bp = Blueprint("alerts", __name__, url_prefix="/settings/alerts")


@bp.post("")
def save() -> ResponseReturnValue:
    alerts.set_webhook(request.form.get("url", ""), request.form.get("style", ""))
    transaction.commit()
    return back("The webhook is saved.")


@bp.post("/test")
def test() -> ResponseReturnValue:
    alerts.post("This is a test. Failures will be told here.")
    return back("A test message was delivered.")


@bp.post("/remove")
def remove() -> ResponseReturnValue:
    alerts.remove_webhook()
    transaction.commit()
    return back("The webhook is removed.")
