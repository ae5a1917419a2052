"""Calling a URL that the owner gave, with a message in the form that it takes. Alerts and webhooks both use this."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from urllib.parse import urlsplit

import httpx
from standardwebhooks import Webhook as Signer

from webapp import http
from webapp.errors import PermanentError, TransientError
from webapp.messaging import transaction
from webapp.models import now
from webapp.models.webhook import Style

TIMEOUT = 15
MAX_CHARACTERS = 1500  # Discord takes 2,000.
MAX_BYTES = 4000  # At 4,096, ntfy makes an attachment of the message, or refuses it.
NOT_TAKEN = (408, 429, 503)  # Any other error of a server's may come after it has acted.

STYLE_LABELS = {
    "": "Work it out from the URL",
    Style.TEXT: "Plain text (ntfy)",
    Style.CHAT: "Chat message (Slack, Discord, Mattermost)",
    Style.EVENT: "Event as JSON (n8n, your own code)",
}
DISCORD_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[^/]+/?")
SLACK_OR_MATTERMOST_PATH = re.compile(r"/services/T\w+/B\w+/\w+/?|.*/hooks/[a-z0-9]{26}/?")
# A link is left whole: either escape would break it, and neither chat looks for anything inside one.
LINK = r"(?P<link>\bhttps?://[^\s<>]+)"
DISCORD_MARKUP = re.compile(rf"{LINK}|[\\*_~`|\[\]<>#@]|^ *-", re.MULTILINE)
MENTION = re.compile(rf"{LINK}|@")


class Refused(PermanentError):
    def __init__(self, host: str, status: int) -> None:
        super().__init__(f"{host} refused the message (HTTP {status}). Check the webhook in Settings.")
        self.status = status


@dataclass(frozen=True)
class Message:
    text: str
    id: str = ""  # For the signature. It stays the same from one attempt to the next.
    event: Mapping[str, object] = field(default_factory=dict)  # The body, for a receiver of events.


@dataclass(frozen=True)
class Receiver:
    url: str = field(repr=False)
    style: Style
    secret: str = field(default="", repr=False)  # Without one, nothing is signed.

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    def post(self, message: Message) -> int:
        """Deliver a message, and return the reply's status. After `http.NoReply` the receiver may have it."""
        body = self._body(message)
        headers = {"Content-Type": "text/plain; charset=utf-8" if self.style is Style.TEXT else "application/json"}
        if self.secret:
            headers |= self._signature(message.id, body)
        transaction.commit()  # No write lock is held during the call.
        options = {"timeout": TIMEOUT, "follow_redirects": False, "wants_body": False}
        reply = http.request("POST", self._target(), content=body, headers=headers, **options)
        try:
            http.raise_if_busy(reply, self.host)
        except TransientError as error:
            if reply.status_code in NOT_TAKEN:
                raise
            raise http.NoReply(str(error), error.retry_after) from None
        if not reply.is_success:
            raise Refused(self.host, reply.status_code)
        return reply.status_code

    def _target(self) -> str:
        if DISCORD_PATH.fullmatch(urlsplit(self.url).path):
            # Otherwise Discord answers before it has saved the message, and never says that it could not.
            return str(httpx.URL(self.url).copy_set_param("wait", "true"))
        return self.url

    def _body(self, message: Message) -> bytes:
        if self.style is Style.TEXT:
            return _shorten(message.text).encode()
        body = message.event if self.style is Style.EVENT else _chat_message(message.text)
        return json.dumps(body, ensure_ascii=False).encode()

    def _signature(self, message_id: str, body: bytes) -> dict[str, str]:
        moment = now()
        return {
            "webhook-id": message_id,
            "webhook-timestamp": str(int(moment.timestamp())),
            "webhook-signature": Signer(self.secret).sign(message_id, moment, body),
        }


def style_of(url: str, otherwise: Style) -> Style:
    parts = urlsplit(url)
    if "ntfy" in (parts.hostname or ""):
        return Style.TEXT
    is_chat = DISCORD_PATH.fullmatch(parts.path) or SLACK_OR_MATTERMOST_PATH.fullmatch(parts.path)
    return Style.CHAT if is_chat or parts.hostname == "hooks.slack.com" else otherwise


def _shorten(text: str) -> str:
    short = text[:MAX_CHARACTERS].encode()[:MAX_BYTES].decode(errors="ignore")
    return text if short == text else f"{short}…"


def _chat_message(text: str) -> dict[str, object]:
    """Return a body that Slack, Mattermost and Discord all take, in which a title mentions no one and is no markup."""
    for_slack = MENTION.sub(lambda found: found["link"] or "@\u200b", _shorten(text))
    for_discord = DISCORD_MARKUP.sub(lambda found: found["link"] or f"{found[0][:-1]}\\{found[0][-1]}", text)
    return {
        "text": escape(for_slack, quote=False),
        "mrkdwn": False,
        "content": _shorten(for_discord),
        "allowed_mentions": {"parse": []},
    }
