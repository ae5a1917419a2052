"""Who hears of each event in `webapp.messaging.events`. A listener is imported when its event first happens."""

from blinker import Signal

from tasks.lazy import lazy
from webapp.messaging import events

LISTENERS: list[tuple[Signal, str]] = [
    (events.posts_changed, "webapp.crossposting.listeners:follow_posts"),
    (events.posts_changed, "webapp.automation.candidates:note_changes"),
    (events.posts_changed, "webapp.publishing.waiting_posts:follow_posts"),
    (events.drafts_changed, "webapp.publishing.in_bulk:follow_commit"),
    (events.build_changed, "webapp.publishing.upkeep:follow_build"),
    (events.removing_blog, "webapp.crossposting.known_posts:archive_blog"),
    (events.job_given_up, "webapp.crossposting.health:notice_failure"),
    (events.job_given_up, "webapp.automation.alerts:note_failure"),
]


def connect() -> None:
    """Subscribe every listener. Doing so twice is harmless."""
    for signal, name in LISTENERS:
        signal.connect(lazy(name))
