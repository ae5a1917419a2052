"""Listmonk's campaigns: how an article becomes one, how one is read back, and whether it reached its readers."""

import json
import re
from datetime import datetime

from msgspec import Struct

from webapp.platforms.mail import original_of
from webapp.platforms.values import Article, RemoteState, Value
from webapp.wording import counted

# People who unsubscribe during a send leave `sent` a little short.
ENOUGH = 0.98
LITERAL = re.compile(r'\{\{ (?:Safe )?("(?:[^"\\]|\\.)*") \}\}')
# The template, which has this link, wraps only the HTML part.
UNSUBSCRIBE = "\nUnsubscribe: {{ UnsubscribeURL }}\n"


class ListName(Struct):
    id: int | None  # None once the list has been deleted.
    name: str


class Campaign(Struct):
    id: int
    status: str
    name: str = ""
    subject: str = ""
    body: str = ""  # Empty in listings.
    altbody: str | None = None
    content_type: str = "html"
    messenger: str = "email"
    from_email: str = ""
    template_id: int | None = None
    lists: list[ListName] | None = None
    tags: list[str] | None = None
    send_at: datetime | None = None
    started_at: datetime | None = None
    to_send: int = 0
    sent: int = 0
    views: int = 0
    clicks: int = 0

    @property
    def list_ids(self) -> list[int]:
        return sorted(each.id for each in self.lists or () if each.id)


def text_fields(article: Article) -> dict[str, object]:
    """Return the fields that hold the article. Listmonk runs them as Go templates, so its braces are disarmed."""
    body = article.body.replace("{", "&#123;").replace("@TrackLink", "&#64;TrackLink")
    return {
        "name": article.title[:400],
        "subject": subject(article.title),
        "content_type": "html",
        "body": _tracked(body, article.canonical_url),
        # Safe, because the text part is escaped as HTML once it holds any template.
        "altbody": "{{ Safe " + _quoted(str(article.extras["text"])) + " }}" + UNSUBSCRIBE,
    }


def subject(title: str) -> str:
    if "{{" in title or "@TrackLink" in title:
        return "{{ " + _quoted(title) + " }}"
    return title


def as_article(campaign: Campaign) -> Article:
    """Turn a campaign back into the article that it would be made from."""
    body = campaign.body.replace('@TrackLink"', '"').replace("&#64;TrackLink", "@TrackLink").replace("&#123;", "{")
    text = _unquoted((campaign.altbody or "").removesuffix(UNSUBSCRIBE))
    extras: dict[str, Value] = {"list_ids": campaign.list_ids, "text": text}
    if campaign.template_id:
        extras["template_id"] = campaign.template_id
    if campaign.from_email:
        extras["from_email"] = campaign.from_email
    return Article(_unquoted(campaign.subject), body, original_of(body), extras=extras)


def judge(status: str, sent: int, to_send: int) -> tuple[RemoteState, str]:
    """Return a campaign's state and a note. Listmonk says "finished" even when every mail failed, so counts decide."""
    tally = f"{sent:,} of {to_send:,}"
    if status == "draft":
        return RemoteState.DRAFT, ""
    if status == "scheduled":
        return RemoteState.SENDING, "Scheduled in Listmonk."
    if status == "running":
        return RemoteState.SENDING, f"Sent to {tally} so far." if to_send else "Waiting for Listmonk to start sending."
    if status == "paused":
        return (
            RemoteState.STOPPED,
            f"The campaign is paused in Listmonk after {tally} mails. Resume it there, then retry.",
        )
    if status == "cancelled":
        return (
            RemoteState.STOPPED if sent else RemoteState.UNSENT,
            f"The campaign was cancelled in Listmonk after {tally} mails.",
        )
    if not sent and not to_send:
        return RemoteState.UNSENT, "Listmonk finished with 0 sent: the lists have no one who can be mailed."
    if not sent:
        return RemoteState.UNSENT, f"Listmonk finished but sent {tally} mails. Check its SMTP settings and its log."
    if sent < min(to_send * ENOUGH, to_send - 1) or sent * 2 <= to_send:
        return (
            RemoteState.STOPPED,
            f"Listmonk finished but sent only {tally} mails. It is not sent again; see Listmonk's log.",
        )
    return RemoteState.LIVE, f"It missed {counted(to_send - sent, 'subscriber')}." if sent < to_send else ""


def _tracked(body: str, url: str) -> str:
    """Count clicks on the link to the original, when its URL is plain enough to sit inside a template."""
    if not url or not url.isascii() or set(url) & set("\"'&<>{}\\@` "):
        return body
    # Only the closing link, which has a line to itself: older servers match from the first URL on the line.
    before, _, closing = body.rpartition("\n")
    return before + "\n" + closing.replace(f'"{url}"', f'"{url}@TrackLink"')


def _quoted(text: str) -> str:
    """Return a Go string in which Listmonk finds nothing to rewrite."""
    return json.dumps(text, ensure_ascii=False).replace("{", r"\x7b").replace("@", r"\x40")


def _unquoted(template: str) -> str:
    """Return the text of a template that is one string as we write them. Any other is returned as it is."""
    found = LITERAL.fullmatch(template)
    if not found:
        return template
    quoted = re.sub(r"\\x(7b|40)|\\.", lambda each: chr(int(each[1], 16)) if each[1] else each[0], found[1])
    try:
        return str(json.loads(quoted))
    except ValueError:
        return template
