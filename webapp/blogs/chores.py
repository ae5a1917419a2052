"""Housekeeping: syncing unasked, and forgetting mirrors that no blog uses."""

import shutil
from datetime import timedelta

from sqlalchemy import or_, select

from webapp import settings
from webapp.blogs.sync import Sync, sync_later
from webapp.models import Blog, Job, db, now
from webapp.models.job import OPEN

SYNC_INTERVAL = timedelta(minutes=5)


def sync_when_due() -> None:
    """Ask for a sync of each blog that has had none lately."""
    lately = or_(Job.state.in_(OPEN), Job.ended_at > now() - SYNC_INTERVAL)
    synced = select(Job.id).where(Job.blog_id == Blog.id, Job.kind == Sync.kind, lately)
    for blog in db.session.scalars(select(Blog).where(~synced.exists())).all():
        sync_later(blog, quiet=True)


def prune_mirrors() -> None:
    """Delete the mirrors of blogs that were removed on another machine, or that have a new URL or branch."""
    present = set(settings.home().glob("mirrors/*/*.git"))  # First, so that a blog added meanwhile keeps its own.
    for folder in present - {blog.mirror_folder for blog in Blog.all()}:
        shutil.rmtree(folder, ignore_errors=True)
