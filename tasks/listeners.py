"""Who hears of each event in `webapp.messaging.events`."""

from collections.abc import Callable

from blinker import Signal

from webapp.automation import alerts, candidates
from webapp.crossposting import health, known_posts
from webapp.crossposting import listeners as crossposts
from webapp.messaging.events import job_given_up, posts_changed, removing_blog

LISTENERS: list[tuple[Signal, Callable[..., None]]] = [
    (posts_changed, crossposts.follow_posts),
    (posts_changed, candidates.note_changes),
    (removing_blog, known_posts.archive_blog),
    (job_given_up, health.notice_failure),
    (job_given_up, alerts.note_failure),
]


def connect() -> None:
    """Subscribe every listener. Doing so twice is harmless."""
    for signal, listener in LISTENERS:
        signal.connect(listener)
