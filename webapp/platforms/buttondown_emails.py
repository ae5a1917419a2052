"""Buttondown's emails: how an article becomes one, how one is read back, and whether it reached its readers."""

import re
from datetime import datetime
from html import unescape
from typing import Any

from msgspec import Struct

from webapp.platforms.values import Article, RemoteState, Value, short_hash

# Its other mode is a visual editor's, which drops the markup that it does not know. Markdown leaves a <div> alone.
OPENING, CLOSING = "<!-- buttondown-editor-mode: plaintext -->\n<div>\n", "\n</div>"
TAG_OPENER = re.compile(r"\{(?=[{%#])")  # Of a Django template.
KEY = "blog_manager_key"  # In an email's metadata.
GAP = "<span></span>"
NO_WIDTH = "\u200b"
# An email in any other status, such as a welcome mail or a feed's template, is no issue of the newsletter.
STATUSES = {
    "draft": (RemoteState.DRAFT, ""),
    "scheduled": (RemoteState.SENDING, "Scheduled in Buttondown."),
    "about_to_send": (RemoteState.SENDING, "Buttondown starts sending within a few minutes."),
    "in_flight": (RemoteState.SENDING, "Buttondown is sending it."),
    "throttled": (RemoteState.SENDING, "Buttondown is sending it slowly, so that it is not taken for spam."),
    "resending": (RemoteState.SENDING, "Buttondown is sending it to those whom it missed."),
    "sent": (RemoteState.LIVE, ""),
    "imported": (RemoteState.LIVE, ""),
    # The figures lag, so none of these proves that no one got it.
    "paused": (RemoteState.STOPPED, "The mail is paused in Buttondown. Resume it there, then retry."),
    "errored": (
        RemoteState.STOPPED,
        "Buttondown met an error while sending. Some may have it, so it is not sent again.",
    ),
    "suppressed": (RemoteState.STOPPED, "Buttondown has held the mail back. Ask its support why, then retry."),
}


class Analytics(Struct):
    deliveries: int = 0
    opens: int = 0
    clicks: int = 0


class Filters(Struct):
    filters: list[Any] = []
    groups: list[Any] = []
    predicate: str = "and"


class Email(Struct):
    id: str
    status: str
    subject: str
    absolute_url: str
    body: str | None = None  # Left out of listings.
    canonical_url: str = ""
    description: str = ""
    image: str = ""
    archival_mode: str = "enabled"
    filters: Filters | None = None
    metadata: dict[str, Any] | None = None
    publish_date: datetime | None = None
    analytics: Analytics | None = None  # None until it is sent.

    @property
    def key(self) -> str:
        """The key of the send that made it, if one did."""
        return str((self.metadata or {}).get(KEY, ""))

    @property
    def state(self) -> RemoteState:
        return self._verdict[0]

    @property
    def note(self) -> str:
        return self._verdict[1]

    @property
    def _verdict(self) -> tuple[RemoteState, str]:
        return STATUSES.get(self.status, (RemoteState.STOPPED, f"Buttondown calls the mail “{self.status}”."))


def text_fields(article: Article) -> dict[str, object]:
    """Return the fields that hold the article. Buttondown runs them as Django templates, so its braces are disarmed."""
    return {
        "subject": _parted(article.title),
        "body": OPENING + _disarmed(article.body) + CLOSING,
        "description": _parted(article.description),
        "canonical_url": article.canonical_url,
        "image": article.cover,
    }


def as_article(email: Email) -> Article:
    """Turn an email back into the article that it would be made from."""
    body = (email.body or "").replace("\r\n", "\n").strip().removeprefix(OPENING).removesuffix(CLOSING)
    body = re.sub(rf"&#(9|10|96|123|126);(?:{GAP})?", lambda found: chr(int(found[1])), body)
    # Whom it goes to is chosen in Buttondown. That is an edit like any other, which the owner must approve.
    extras: dict[str, Value] = {"archival_mode": email.archival_mode}
    if email.filters and (email.filters.filters or email.filters.groups):
        extras["filters"] = short_hash([email.filters.filters, email.filters.groups, email.filters.predicate])
    title, description = (text.replace("{" + NO_WIDTH, "{") for text in (email.subject, email.description))
    return Article(title, body, email.canonical_url, description=description, cover=email.image, extras=extras)


def count_tag_openers(html: str) -> int:
    """Count what a reader of this HTML sees that looks like the start of a template tag."""
    return len(TAG_OPENER.findall(unescape(re.sub(r"<[^<>]*>", "", html))))


def _parted(text: str) -> str:
    """Keep a line from being a template. An escape would show wherever Buttondown prints it without running it."""
    return TAG_OPENER.sub("{" + NO_WIDTH, text)


def _disarmed(html: str) -> str:
    """Return HTML that shows the same, and in which neither Django nor Python-Markdown finds anything to do."""

    def disarm_text(found: re.Match[str]) -> str:
        # The gap still holds if entities are decoded before the template is run.
        text = TAG_OPENER.sub("{" + GAP, found[0])
        # Even inside HTML, tabs become spaces, and a line that is a fence or a bare URL is acted on.
        return text if text.isspace() else text.replace("\t", "&#9;").replace("\n", "&#10;")

    html = re.sub(r"(?<=>)[^<]+", disarm_text, html)
    return re.sub(r"(?m)\{|^[`~]", lambda found: f"&#{ord(found[0])};", html)
