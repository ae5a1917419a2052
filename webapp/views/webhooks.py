"""Webhooks: their settings, and what was delivered to each."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation.receiver import STYLE_LABELS
from webapp.automation.webhooks import delivering, events, manage, noticing
from webapp.messaging import transaction
from webapp.models import Webhook
from webapp.views.replies import back

bp = Blueprint("webhooks", __name__, url_prefix="/settings/webhooks")

SHOWN = 15


@bp.get("")
def index() -> str:
    pending = [
        (post, news) for post, news in noticing.pending() if news.pending and Webhook.wanting(post.blog, news.pending)
    ]
    return render_template(
        "automation/webhooks.html",
        deliveries={webhook: delivering.recent(webhook, SHOWN) for webhook in Webhook.all()},
        pending=pending,
        styles=STYLE_LABELS,
        events=events.LABELS,
    )


@bp.post("")
def add() -> ResponseReturnValue:
    webhook = manage.add(_details())
    transaction.commit(webhook)
    return back(f"From now on, {webhook.label} hears about your posts.", to=url_for("webhooks.index"))


@bp.post("/<int(max=2147483647):webhook_id>")
def change(webhook_id: int) -> ResponseReturnValue:
    webhook = Webhook.get(webhook_id)
    manage.change(webhook, _details())
    transaction.commit(webhook)
    return back("The webhook is saved.")


@bp.post("/<int(max=2147483647):webhook_id>/test")
def test(webhook_id: int) -> ResponseReturnValue:
    delivering.deliver_later(Webhook.get(webhook_id), events.test())
    transaction.commit()
    return back()


@bp.post("/<int(max=2147483647):webhook_id>/remove")
def remove(webhook_id: int) -> ResponseReturnValue:
    manage.remove(Webhook.get(webhook_id))
    transaction.commit()
    return back("The webhook is removed.")


def _details() -> manage.Details:
    typed = {name: request.form.get(name, "") for name in ("url", "secret", "style", "blog")}
    return manage.Details(events=request.form.getlist("event"), **typed)
