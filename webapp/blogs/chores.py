"""Housekeeping: scanning unasked, and forgetting old successes and mirrors."""

import shutil
from datetime import timedelta

from sqlalchemy import delete, or_, select

from webapp import settings
from webapp.blogs.scan import scan_later
from webapp.events import every
from webapp.models import Blog, Commit, Job, db, now
from webapp.models.job import OPEN

SCAN_INTERVAL = timedelta(minutes=5)
KEEP_QUIET = timedelta(hours=1)
KEEP_ENDED = timedelta(days=30)


@every(30)
def scan_when_due() -> None:
    lately = or_(Job.state.in_(OPEN), Job.ended_at > now() - SCAN_INTERVAL)
    scanned = select(Job.id).where(Job.blog_id == Blog.id, Job.kind == "tasks.scan.scan", lately)
    for blog in db.session.scalars(select(Blog).where(~scanned.exists())).all():
        scan_later(blog, quiet=True)


@every(3600)
def prune_jobs() -> None:
    """A failure stays until the owner has dealt with it, and a commit's job stays so that it can be undone."""
    old = or_(Job.ended_at < now() - KEEP_ENDED, Job.quiet & (Job.ended_at < now() - KEEP_QUIET))
    committed = select(Commit.id).where(Commit.job_id == Job.id).exists()
    db.session.execute(delete(Job).where(old, Job.state.not_in(OPEN), ~Job.needing_attention(), ~committed))


@every(3600)
def prune_mirrors() -> None:
    """Those of blogs that were removed on another machine, or that have a new address or branch."""
    present = set(settings.home().glob("mirrors/*/*.git"))  # First, so that a blog added meanwhile keeps its own.
    for folder in present - {blog.mirror_folder for blog in Blog.all()}:
        shutil.rmtree(folder, ignore_errors=True)
