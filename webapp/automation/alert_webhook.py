"""The webhook that failure alerts are posted to."""

import msgspec
from sqlalchemy import delete

from webapp.automation import receiver
from webapp.automation.receiver import Message, Receiver, style_of
from webapp.models import PendingAlert, SentAlert, Setting, db
from webapp.models.webhook import Style
from webapp.platforms.fields import checked_url

STYLES = (Style.TEXT, Style.CHAT)
STYLE_LABELS = {style: receiver.STYLE_LABELS[style] for style in ("", *STYLES)}


class WebhookSummary(msgspec.Struct, frozen=True):
    host: str
    style: Style


# The URL is a secret, as whoever has it can post there. What the page may show is a setting of its own.
URL = Setting("failure_webhook_url", str, secret=True)
SUMMARY = Setting("failure_webhook", WebhookSummary)


def summary() -> WebhookSummary | None:
    """Return what may be shown of the saved webhook."""
    return SUMMARY.read()


def saved() -> Receiver | None:
    url, shown = URL.read(), summary()
    return Receiver(url, shown.style) if url and shown else None


def from_form(url: str, style: str) -> Receiver:
    """Return the webhook that was typed. A blank URL means the saved one, which the form never shows."""
    url = checked_url(url.strip() or URL.read() or "", "The webhook")
    return Receiver(url, Style(style) if style in STYLES else style_of(url, Style.CHAT))


def post(webhook: Receiver, text: str) -> None:
    webhook.post(Message(f"blog-manager · {text}"))


def save(webhook: Receiver) -> None:
    URL.write(webhook.url)
    SUMMARY.write(WebhookSummary(webhook.host, webhook.style))
    db.session.execute(delete(SentAlert))  # This one may not have heard them.


def remove() -> None:
    URL.forget()
    SUMMARY.forget()
    db.session.execute(delete(PendingAlert))
