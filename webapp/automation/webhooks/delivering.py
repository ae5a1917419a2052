"""Taking an event to a webhook. A receiver that cannot tell a repeat by its id is never sent one unasked."""

from sqlalchemy import delete, select

from webapp import jobs
from webapp.automation import restored
from webapp.automation.receiver import Message, Receiver, Refused
from webapp.automation.webhooks.events import Event
from webapp.crossposting.freshness import wait_for_sync
from webapp.crossposting.public import is_public
from webapp.errors import Failure, PermanentError, TransientError
from webapp.http import NoReply
from webapp.messaging import transaction
from webapp.models import Job, JobState, Post, Webhook, WebhookDelivery, db
from webapp.models.job import OPEN
from webapp.models.webhook import DeliveryState, EventType, Style

ATTEMPTS = 17  # With the usual back-off, they span three days.
KEPT = 50
GONE = 410
MAY_BE_THERE = "The message may have arrived. Look there, and retry if it has not."


class Deliver(jobs.Params, frozen=True):
    kind = "deliver_webhook"
    delivery_id: int


def announce(event: Event) -> None:
    for webhook in _audience(event):
        deliver_later(webhook, event)


def pass_over(event: Event, reason: str) -> None:
    """Show among the deliveries why something was not announced."""
    for webhook in _audience(event):
        _end(_record(webhook, event), DeliveryState.SKIPPED, reason)


def deliver_later(webhook: Webhook, event: Event) -> None:
    delivery = _record(webhook, event)
    title, lock = f"Tell {webhook.label} “{event.text}”", f"webhook-{webhook.id}"
    is_test = event.type is EventType.TEST
    delivery.job = jobs.add(Deliver(delivery.id), title, blog=event.blog, lock=lock, quiet=is_test)


def deliver(job: Job, params: Deliver) -> str:
    restored.check_and_reseal()  # A copy of the data from before this call must not make it again.
    if job.ends_as is JobState.FAILED:  # This is such a copy.
        raise PermanentError(job.message)
    delivery = WebhookDelivery.get(params.delivery_id)
    if delivery.state is DeliveryState.DELIVERED:
        return delivery.result
    if delivery.state is DeliveryState.SENDING and not _knows_repeats(delivery):
        raise PermanentError(f"The app was stopped while it called {delivery.webhook.host}. {MAY_BE_THERE}")
    if not _is_still_public(delivery):
        return _end(delivery, DeliveryState.SKIPPED, "The post is no longer public.")
    jobs.stop_if_cancelled(job)
    try:
        status = _call(delivery)
    except Failure as error:
        if delivery.event is not EventType.TEST:
            raise
        return _end(delivery, DeliveryState.FAILED, str(error))  # The owner is watching, and can press again.
    return _end(delivery, DeliveryState.DELIVERED, f"{delivery.webhook.host} answered {status}.")


def give_up(job: Job, params: Deliver) -> None:
    delivery = WebhookDelivery.get(params.delivery_id)
    if delivery.state is DeliveryState.SENDING or job.message == restored.UNFINISHED:
        _end(delivery, DeliveryState.UNCONFIRMED, job.message)
    elif delivery.state is not DeliveryState.DELIVERED:
        _end(delivery, DeliveryState.FAILED if job.ends_as is JobState.FAILED else DeliveryState.SKIPPED, job.message)
    transaction.commit()


def recent(webhook: Webhook, count: int) -> list[WebhookDelivery]:
    own = select(WebhookDelivery).where(WebhookDelivery.webhook_id == webhook.id)
    return list(db.session.scalars(own.order_by(WebhookDelivery.id.desc()).limit(count)))


def _call(delivery: WebhookDelivery) -> int:
    webhook = delivery.webhook
    if webhook.is_gone and delivery.event is not EventType.TEST:
        raise PermanentError(f"The webhook at {webhook.host} is off. Save it again in Settings, then retry.")
    receiver = Receiver(webhook.url, webhook.style, webhook.secret)
    body = {"type": delivery.event, "timestamp": delivery.created_at.isoformat(), "data": delivery.data}
    message = Message(f"{delivery.text}\n{delivery.link}".strip(), delivery.message_id, body)
    may_be_there = delivery.state is DeliveryState.SENDING
    delivery.state = DeliveryState.SENDING
    transaction.commit(delivery)
    try:
        return receiver.post(message)
    except NoReply as error:
        if _knows_repeats(delivery):
            raise
        raise PermanentError(f"{error} {MAY_BE_THERE}") from None
    except (TransientError, PermanentError) as error:  # These prove that this call did nothing.
        if not may_be_there:
            delivery.state = DeliveryState.WAITING
        if isinstance(error, Refused) and error.status == GONE:
            webhook.is_gone = True
        transaction.commit(delivery)
        raise


def _knows_repeats(delivery: WebhookDelivery) -> bool:
    return delivery.webhook.style is Style.EVENT


def _is_still_public(delivery: WebhookDelivery) -> bool:
    if delivery.blog is None:
        return True
    wait_for_sync(delivery.blog)
    post = db.session.get(Post, delivery.post_id)
    return post is not None and is_public(post)


def _audience(event: Event) -> list[Webhook]:
    assert event.blog
    return Webhook.wanting(event.blog, event.type)


def _record(webhook: Webhook, event: Event) -> WebhookDelivery:
    _forget_oldest(webhook)
    facts = {"event": event.type, "text": event.text, "link": event.link, "data": event.data}
    delivery = WebhookDelivery(webhook=webhook, blog=event.blog, post_id=event.post_id, **facts)
    db.session.add(delivery)
    db.session.flush()
    transaction.announce(delivery)
    return delivery


def _forget_oldest(webhook: Webhook) -> None:
    own = select(WebhookDelivery.id).where(WebhookDelivery.webhook_id == webhook.id)
    oldest = own.order_by(WebhookDelivery.id.desc()).offset(KEPT)
    is_needed = WebhookDelivery.job.has(Job.state.in_(OPEN) | Job.needing_attention())
    db.session.execute(delete(WebhookDelivery).where(WebhookDelivery.id.in_(oldest), ~is_needed))


def _end(delivery: WebhookDelivery, state: DeliveryState, result: str) -> str:
    delivery.state, delivery.result = state, result
    transaction.announce(delivery)
    return result
