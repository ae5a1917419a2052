"""Housekeeping: syncing and indexing unasked, and forgetting mirrors that no blog uses."""

import shutil
from datetime import timedelta

from sqlalchemy import Select, or_, select

from webapp import settings
from webapp.blogs.fulltext import IndexWords, catch_up_later
from webapp.blogs.sync import Sync, sync_later
from webapp.models import Blog, Job, db, now
from webapp.models.job import OPEN

SYNC_INTERVAL = timedelta(minutes=5)


def sync_when_due() -> None:
    """Ask for a sync of each blog that has had none lately."""
    for blog in db.session.scalars(_without_recent(Sync.kind)).all():
        sync_later(blog, quiet=True)


def index_when_behind() -> None:
    """Fill a search index that no job is filling, as after an upgrade. That needs no repository."""
    for blog in db.session.scalars(_without_recent(IndexWords.kind).where(Blog.search_is_behind)).all():
        catch_up_later(blog)


def prune_mirrors() -> None:
    """Delete the mirrors of blogs that were removed on another machine, or that have a new URL or branch."""
    present = set(settings.home().glob("mirrors/*/*.git"))  # First, so that a blog added meanwhile keeps its own.
    for folder in present - {blog.mirror_folder for blog in Blog.all()}:
        shutil.rmtree(folder, ignore_errors=True)


def _without_recent(kind: str) -> Select[Blog]:
    lately = or_(Job.state.in_(OPEN), Job.ended_at > now() - SYNC_INTERVAL)
    return select(Blog).where(~select(Job.id).where(Job.blog_id == Blog.id, Job.kind == kind, lately).exists())
