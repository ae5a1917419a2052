"""Hearing of scans, failures and the clock."""

from webapp.automation import alerts, applying
from webapp.events import PostChanges, every, job_given_up, posts_changed
from webapp.models import Blog
from webapp.models.rule import Rule

job_given_up.connect(alerts.tell_later)
every(30)(applying.apply_when_due)


@posts_changed.connect
def tell_rules(blog: Blog, changes: PostChanges) -> None:
    for rule in Rule.of(blog):
        applying.notice(rule, changes)
