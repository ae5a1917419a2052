from datetime import timedelta

import pytest
from sqlalchemy import update

from tests.standins.receiver import PATHS, SECRET, Receiver
from tests.support.jobs import run_due, run_jobs
from tests.support.writer import TODAY
from webapp.automation.webhooks.noticing import find_when_due
from webapp.models import NewsWatch, PostNews, db, now

EVERYTHING = ["post.published", "post.updated", "post.crossposted"]


class Hooks:
    """The desk's owner, with a receiver and the app's clock."""

    def __init__(self, client, desk, receiver):
        self.client, self.desk, self.receiver = client, desk, receiver

    def add(self, kind="n8n", **form):
        form = {"url": self.receiver.url + PATHS[kind], "secret": SECRET, "event": EVERYTHING} | form
        assert self.client.submit("/settings/webhooks", form).status_code == 303
        self.tick()
        return self.receiver

    @staticmethod
    def path(slug):
        return f"_posts/{TODAY}-{slug}.md"

    def write(self, **texts):
        self.desk.push({self.path(slug): text for slug, text in texts.items()})
        self.tick()

    def push_and_try_once(self, **texts):
        self.desk.push({self.path(slug): text for slug, text in texts.items()})
        find_when_due()
        run_due()

    def tick(self):
        for _ in range(2):  # A blog that is newly watched is synced first.
            find_when_due()
            run_jobs()

    def later(self):
        """Let whatever waits for the site fall due."""
        db.session.execute(update(PostNews).where(PostNews.pending.is_not(None)).values(look_at=now()))
        db.session.execute(update(NewsWatch).values(look_at=now() - timedelta(seconds=1)))
        self.tick()

    @property
    def page(self):
        return self.client.read("/settings/webhooks")


@pytest.fixture
def hooks(client, desk):
    with Receiver() as receiver:
        yield Hooks(client, desk, receiver)
