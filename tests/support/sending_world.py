"""An installation with a blog, its site, six platforms and a clock that can be put forward."""

import contextvars
import re
import shutil
import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
import time_machine
from flask import current_app
from sqlalchemy import select

from tasks.runner import perform
from tests import standins
from tests.standins.github import GitHub
from tests.standins.receiver import Receiver
from tests.support import commands
from tests.support.client import visible
from tests.support.jobs import open_jobs
from tests.support.processes import PASSWORD
from tests.support.repos import Repo
from tests.support.sending_model import DeployedSite, LaggingMedium
from webapp.automation.auto_share import apply_when_due
from webapp.automation.restored import check_and_reseal
from webapp.blogs.chores import sync_when_due
from webapp.builds.following import follow_when_due
from webapp.crossposting.listeners import refresh_when_due
from webapp.digests.rules import make_when_due
from webapp.messaging import transaction
from webapp.messaging.broker import redis
from webapp.models import Account, Job, Post, Publication, db, now
from webapp.platforms import platform
from webapp.publishing.upkeep import advance
from webapp.syndication.writing import write_links_when_due

PLATFORMS = ("listmonk", "devto", "medium", "mastodon", "buttondown", "hashnode")
START = datetime(2031, 3, 3, 10, tzinfo=UTC)
MOMENT = timedelta(seconds=20)


class World:
    """Entering it empties the test's installation, so that one test can live through many."""

    def __init__(self, client, home, prepared):
        self.client = client
        self.home = home
        self.empty_database = prepared / "blog-manager.db"
        self.folder = home.parent / "world"
        self.after_each_job = lambda: None

    def __enter__(self):
        with ExitStack() as stack:
            self.patch = stack.enter_context(pytest.MonkeyPatch.context())
            self.clock = stack.enter_context(time_machine.travel(START))
            self.site = stack.enter_context(DeployedSite())
            self.chat = stack.enter_context(Receiver())
            self.services = {}
            for name in PLATFORMS:
                self.services[name] = stack.enter_context(
                    LaggingMedium() if name == "medium" else standins.for_platform(name)
                )
                if name == "hashnode":  # Its limit is what waits for its cache.
                    self.services[name].stale_for = 25
                else:
                    self.patch.setattr(platform(name), "limits", ())
            # A command that waits for a job lets this clock run, and not the real one.
            clock = SimpleNamespace(sleep=lambda _: self.clock.shift(MOMENT), monotonic=time.monotonic)
            self.patch.setattr("webapp.cli.waiting.time", clock)
            self.patch.setattr("webapp.crossposting.clients.LONGEST_SLEEP", 0)
            shutil.rmtree(self.folder, ignore_errors=True)
            self.folder.mkdir()
            self.empty()
            self.repo = Repo(self.folder, "pots")
            self.push({"_config.yml": "permalink: /:title/\n"})
            self.forge = stack.enter_context(GitHub(self.repo))
            self.blog_settings = {"repository": str(self.repo.origin), "site_url": self.site.url}
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def use_forge(self):
        """Have the blog added from a host that reports builds. A folder is quicker."""
        self.blog_settings |= {"repository": self.forge.url, "token": self.forge.token}

    @property
    def tip(self):
        return (self.repo.origin / "refs/heads/main").read_text().strip()

    def hold_deploys(self):
        transaction.commit()
        self.site.hold(filter(None, db.session.scalars(select(Post.url_path)).all()))

    def end_build(self, state):
        """Report the build of the branch's tip as "passed", which deploys it, or as "failed"."""
        self.forge.report(self.tip, state)
        if state == "passed":
            self.site.deploy()

    def push(self, files):
        for name in ("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"):
            self.patch.setenv(name, now().isoformat(timespec="seconds"))
        self.repo.push(files)

    def log_in(self):
        self.client.submit("/login", {"password": PASSWORD})
        self._token = re.search(r'name="csrf_token" value="([^"]+)"', self.client.get("/login").text)[1]

    def page(self, url, **query):
        """Return a page's markup, or nothing if the app says that there is no such page."""
        reply = self.client.get(url, query_string=query or None)
        assert reply.status_code < 500 and "/login" not in reply.headers.get("Location", ""), visible(reply.text)
        return reply.text if reply.status_code == 200 else ""

    def submit(self, url, form=None):
        """Post a form, and return the reply. The app may refuse it, but not break down."""
        reply = self.client.post(url, data={"csrf_token": self._token, **(form or {})})
        assert reply.status_code in (200, 303, 404, 422), visible(reply.text)
        return reply

    def accepts(self, url, form=None):
        return self.submit(url, form).status_code == 303

    def command(self, *arguments):
        done = commands.in_this_process([str(each) for each in arguments], "", {})
        self.after_each_job()
        return done

    def account_id(self, name):
        transaction.commit()
        return db.session.scalar(select(Account.id).where(Account.platform == name))

    def due_jobs(self, within=timedelta(0)):
        """Return the jobs whose turn it is, the earliest first."""
        turns = [Job.next_for(lock) for lock in {job.lock for job in open_jobs()}]
        return sorted((job for job in turns if job.run_at <= now() + within), key=lambda job: (job.run_at, job.id))

    def run(self, job):
        """Make one attempt at a job, once it is due, in a database session of its own."""
        self.clock.shift(job.seconds_to_go)
        job_id, app = job.id, current_app._get_current_object()
        transaction.commit()

        def attempt():
            with app.app_context():
                perform(Job.get(job_id))

        contextvars.Context().run(attempt)
        transaction.commit()
        assert "Unexpected" not in (db.session.scalar(select(Job.message).where(Job.id == job_id)) or "")
        if db.session.scalar(select(Publication.id).limit(1)):
            self._do_chores(follow_when_due, advance)
        self.after_each_job()

    def work(self, span=MOMENT):
        """Run the jobs that fall due in that time."""
        end = now() + span
        for _ in range(1000):
            due = self.due_jobs(max(end - now(), timedelta(0)))
            if not due:
                return
            self.run(due[0])
        raise AssertionError(f"These never end: {[(job.title, job.message) for job in due]}")

    def skip(self, span):
        """Let time pass while the app is stopped, then have its clock look at what is due."""
        self.clock.shift(span)
        self._do_chores(check_and_reseal, sync_when_due, apply_when_due, make_when_due, refresh_when_due, advance)
        self._do_chores(write_links_when_due)
        if span >= timedelta(days=1):
            self.log_in()

    def recover(self):
        self.site.deploy()
        for service in (self.site, *self.services.values()):
            service.recover()

    def back_up(self):
        archive = self.folder / "backup.tar.gz"
        archive.unlink(missing_ok=True)
        assert self.command("backup", archive).returncode == 0

    def restore(self):
        self._close_database()
        assert self.command("restore", self.folder / "backup.tar.gz", "--yes").returncode == 0
        redis().flushall()
        self.skip(timedelta(minutes=20))
        self.log_in()

    def empty(self):
        """Start again with no data. The repository and the platforms stay as they are."""
        self._close_database()
        shutil.rmtree(self.home / "mirrors", ignore_errors=True)
        shutil.copy(self.empty_database, self.home)
        redis().flushall()
        check_and_reseal()
        self.log_in()

    def _do_chores(self, *chores):
        for chore in chores:
            chore()
            transaction.commit()

    def _close_database(self):
        transaction.commit()
        db.session.close()
        db.engine.dispose()
