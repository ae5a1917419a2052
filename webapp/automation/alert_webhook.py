"""The webhook that failure alerts are posted to."""

from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from urllib.parse import urlsplit

import msgspec
from sqlalchemy import delete

from webapp import http
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import PendingAlert, SentAlert, Setting, db
from webapp.platforms.fields import checked_url

TIMEOUT = 10
MAX_CHARACTERS = 1500  # Discord takes 2,000.
MAX_BYTES = 4000  # At 4,096, ntfy makes an attachment of the message, or refuses it.


class Style(StrEnum):
    TEXT = "text"
    JSON = "json"


STYLE_LABELS = {
    "": "Work it out from the URL",
    Style.TEXT: "Plain text (ntfy)",
    Style.JSON: "JSON (Slack, Discord, Mattermost)",
}


class WebhookSummary(msgspec.Struct, frozen=True):
    host: str
    style: Style


@dataclass(frozen=True)
class Webhook:
    url: str = field(repr=False)
    style: Style

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    def post(self, message: str) -> None:
        """Deliver a message, cut to what the services take."""
        text = _shorten(f"blog-manager · {message}")
        transaction.commit()  # No write lock is held during the call.
        if self.style is Style.TEXT:
            headers = {"Content-Type": "text/plain; charset=utf-8"}
            reply = http.request("POST", self.url, timeout=TIMEOUT, content=text.encode(), headers=headers)
        else:
            reply = http.request("POST", self.url, timeout=TIMEOUT, json=_chat_message(text))
        http.raise_if_busy(reply, self.host)
        if not reply.is_success:
            raise PermanentError(
                f"{self.host} refused the message (HTTP {reply.status_code}). Check Failure alerts in Settings."
            )


# The URL is a secret, as whoever has it can post there. What the page may show is a setting of its own.
URL = Setting("failure_webhook_url", str, secret=True)
SUMMARY = Setting("failure_webhook", WebhookSummary)


def summary() -> WebhookSummary | None:
    """Return what may be shown of the saved webhook."""
    return SUMMARY.read()


def saved() -> Webhook | None:
    url, shown = URL.read(), summary()
    return Webhook(url, shown.style) if url and shown else None


def from_form(url: str, style: str) -> Webhook:
    """Return the webhook that was typed. A blank URL means the saved one, which the form never shows."""
    url = checked_url(url.strip() or URL.read() or "", "The webhook")
    if style in list(Style):
        return Webhook(url, Style(style))
    is_ntfy = "ntfy" in (urlsplit(url).hostname or "")
    return Webhook(url, Style.TEXT if is_ntfy else Style.JSON)


def save(webhook: Webhook) -> None:
    URL.write(webhook.url)
    SUMMARY.write(WebhookSummary(webhook.host, webhook.style))
    db.session.execute(delete(SentAlert))  # This one may not have heard them.


def remove() -> None:
    URL.forget()
    SUMMARY.forget()
    db.session.execute(delete(PendingAlert))


def _shorten(text: str) -> str:
    short = text[:MAX_CHARACTERS].encode()[:MAX_BYTES].decode(errors="ignore")
    return text if short == text else f"{short}…"


def _chat_message(text: str) -> dict[str, object]:
    """Return a body that Slack, Mattermost and Discord all take, in which no post's title can mention a channel."""
    return {
        "text": escape(text, quote=False).replace("@", "@\u200b"),
        "content": text,
        "allowed_mentions": {"parse": []},
    }
