"""Adding, changing and removing webhooks."""

import base64
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import select

from webapp import jobs
from webapp.automation.receiver import Receiver, style_of
from webapp.automation.webhooks import events, noticing
from webapp.errors import PermanentError
from webapp.models import Blog, Job, JobState, Webhook, WebhookDelivery, db
from webapp.models.webhook import Style
from webapp.platforms.fields import checked_url

PREFIX = "whsec_"
KEY_BYTES = range(24, 65)
MAX_WEBHOOKS = 20


@dataclass(frozen=True)
class Details:
    """A form as it was typed. A blank URL or secret means the saved one, which no page shows."""

    url: str = field(repr=False)
    secret: str = field(repr=False)
    style: str
    events: Sequence[str]
    blog: str


def add(details: Details) -> Webhook:
    if len(Webhook.all()) >= MAX_WEBHOOKS:
        raise PermanentError(f"There can be up to {MAX_WEBHOOKS} webhooks.")
    webhook = Webhook(url="", secret=PREFIX + base64.b64encode(secrets.token_bytes(32)).decode())
    change(webhook, details)
    return webhook


def change(webhook: Webhook, details: Details) -> None:
    url = checked_url(details.url.strip() or webhook.url, "The webhook")
    chosen = [kind for kind in events.LABELS if kind in details.events]
    if not chosen:
        raise PermanentError("Choose at least one event.")
    blog = Blog.named(details.blog) if details.blog else None
    _refuse_twin(webhook, url, blog)
    if secret := details.secret.strip():
        webhook.secret = _checked_secret(secret)
    webhook.style = Style(details.style) if details.style in list(Style) else style_of(url, Style.EVENT)
    webhook.url, webhook.host = url, Receiver(url, webhook.style).host
    webhook.events, webhook.blog, webhook.is_gone = chosen, blog, False
    db.session.add(webhook)
    noticing.watch_blogs()


def remove(webhook: Webhook) -> None:
    for job in db.session.scalars(select(Job).join(WebhookDelivery).where(WebhookDelivery.webhook_id == webhook.id)):
        if job.state is JobState.RUNNING:
            raise PermanentError(f"{webhook.host} is being called right now. Try again in a moment.")
        if job.is_open and not job.ends_as:
            jobs.cancel(job)
        jobs.dismiss(job)
    db.session.delete(webhook)
    noticing.watch_blogs()


def _refuse_twin(webhook: Webhook, url: str, blog: Blog | None) -> None:
    for other in Webhook.all():
        overlaps = blog is None or other.blog in (None, blog)
        if other is not webhook and overlaps and other.host == Receiver(url, other.style).host and other.url == url:
            raise PermanentError("That URL has a webhook already, and would get each message twice.")


def _checked_secret(secret: str) -> str:
    try:
        key = base64.b64decode(secret.removeprefix(PREFIX), validate=True)
    except ValueError:
        key = b""
    if len(key) not in KEY_BYTES:
        raise PermanentError(f"The signing secret must be {PREFIX} and then 24 to 64 random bytes in base64.")
    return secret
