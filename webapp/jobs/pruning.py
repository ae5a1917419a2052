"""Forgetting old jobs."""

from datetime import timedelta

from sqlalchemy import delete, or_, select

from webapp.models import Commit, Job, db, now
from webapp.models.job import OPEN

KEEP_QUIET = timedelta(hours=1)
KEEP_ENDED = timedelta(days=30)


def prune_jobs() -> None:
    """Delete jobs that ended long ago. A failure stays until it is dealt with, and a commit's job stays for Undo."""
    old = or_(Job.ended_at < now() - KEEP_ENDED, Job.quiet & (Job.ended_at < now() - KEEP_QUIET))
    committed = select(Commit.id).where(Commit.job_id == Job.id).exists()
    db.session.execute(delete(Job).where(old, Job.state.not_in(OPEN), ~Job.needing_attention(), ~committed))
