"""Telling open pages that a record has changed."""

from typing import TYPE_CHECKING

from flask import render_template
from markupsafe import Markup
from sqlalchemy import inspect

from webapp.messaging.broker import if_up, redis
from webapp.models.base import Live, Record, db

if TYPE_CHECKING:
    from redis.client import PubSub

CHANNEL = "blog-manager:live"
EVERYTHING = "*"
LOGOUT = "logout"


def broadcast(record: Live) -> None:
    """Send the record's partial to every open page. Call it after the commit.

    Only the record's name travels. Each web process renders it, so a page never gets a state older than the last.
    """
    identity = inspect(record, raiseerr=True).identity
    _publish(f"{type(record).__name__} {identity[0]}" if identity else EVERYTHING)


def broadcast_everything() -> None:
    """Have open pages reload their live regions, as after a removal, which leaves no record to render."""
    _publish(EVERYTHING)


def broadcast_logout() -> None:
    """Have every open socket check that its login still holds."""
    _publish(LOGOUT)


def subscribe() -> "PubSub":
    subscription: PubSub = redis().pubsub()
    subscription.subscribe(CHANNEL)
    return subscription


def fragment(name: str) -> str:
    """Return the HTMX message for what `broadcast` published."""
    kind, _, key = name.partition(" ")
    model = next((mapper.class_ for mapper in Record.registry.mappers if mapper.class_.__name__ == kind), None)
    record = db.session.get(model, int(key)) if model else None
    if record is None:
        return swap("nothing", "", [EVERYTHING])
    return swap(record.dom_id if record.partial else "nothing", render_partial(record), record.topics)


def render_partial(record: Live) -> Markup:
    if record.partial is None:
        return Markup()
    return Markup(render_template(record.partial, **{type(record).__name__.lower(): record}))


def swap(dom_id: str, html: str, topics: list[str]) -> str:
    """Return a message that replaces an element, and has the regions that follow `topics` reload."""
    message = Markup('<hx-partial data-topics="{}" hx-target="#{}" hx-swap="outerMorph">{}</hx-partial>')
    return str(message.format(" ".join(topics), dom_id, Markup(html)))


def _publish(message: str) -> None:
    # Pages catch up by themselves when the queue is back.
    if_up(lambda: redis().publish(CHANNEL, message))
