"""List the jobs that the owner should see."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select, true
from sqlalchemy.orm import joinedload, selectinload

from webapp.models import Blog, Commit, Job, JobState, db, now
from webapp.models.commit import CommitState
from webapp.models.job import OPEN

FRESH = timedelta(seconds=30)
MOST_CURRENT = 3


def views() -> dict[str, tuple[str, ColumnElement[bool]]]:
    """Return Activity's tabs: by the name in the URL, each one's label and condition."""
    return {
        "": ("All", true()),
        "open": ("Unfinished", Job.state.in_(OPEN) | _is_unmerged()),
        "failed": ("Failed", Job.state == JobState.FAILED),
        "commits": ("Commits", Job.id.in_(select(Commit.job_id))),
    }


def count(*conditions: ColumnElement[bool]) -> int:
    return db.session.execute(select(func.count(Job.id)).where(_shown(), *conditions)).scalar_one()


def jobs(*conditions: ColumnElement[bool], offset: int = 0, limit: int) -> list[Job]:
    related = joinedload(Job.blog), selectinload(Job.commits).joinedload(Commit.build)
    query = select(Job).where(_shown(), *conditions).options(*related)
    return list(db.session.scalars(query.order_by(Job.id.desc()).offset(offset).limit(limit)))


class Current(NamedTuple):
    """The jobs on a repository that a page shows beside its own content."""

    passing: list[Job]  # Under way, or just done: a toast.
    lasting: list[Job]  # Gone wrong, or waiting to be merged: they stay until they are dealt with.


def current_jobs(blog: Blog | None = None) -> Current:
    """Return what is happening to the repository of one blog or of any, what just did, and what went wrong."""
    own = Job.touches_repository & (Job.blog_id == blog.id if blog else true())
    latest = select(Job.id).where(own, ~Job.quiet).order_by(Job.id.desc()).limit(1).correlate(None)
    just_done = (Job.id == latest.scalar_subquery()) & (Job.ended_at > now() - FRESH) & (Job.state == JobState.DONE)
    has_begun = Job.state.in_(OPEN) & ((Job.run_at <= now()) | (Job.message != ""))
    current = Current([], [])
    for job in jobs(own, or_(has_begun, just_done, Job.needing_attention(), _is_unmerged()), limit=MOST_CURRENT):
        is_lasting = job.status in (JobState.FAILED, JobState.RETRYING) or job.unmerged_commit
        (current.lasting if is_lasting else current.passing).append(job)
    return current


def waiting_to_be_merged(limit: int) -> list[Job]:
    """Return the latest job of each open pull request, but for failed ones, which are listed as failures."""
    waiting = select(func.max(Commit.job_id)).where(Commit.state == CommitState.PROPOSED)
    return jobs(Job.id.in_(waiting.group_by(Commit.blog_id, Commit.branch)), ~Job.needing_attention(), limit=limit)


def _is_unmerged() -> ColumnElement[bool]:
    return Job.id.in_(select(Commit.job_id).where(Commit.state == CommitState.PROPOSED))


def _shown() -> ColumnElement[bool]:
    return ~Job.quiet | Job.needing_attention()
