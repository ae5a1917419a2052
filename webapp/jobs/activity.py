"""List the jobs that the owner should see."""

from datetime import timedelta

from sqlalchemy import ColumnElement, func, or_, select, true
from sqlalchemy.orm import joinedload, selectinload

from webapp.models import Blog, Commit, Job, JobState, db, now
from webapp.models.commit import CommitState
from webapp.models.job import OPEN

FRESH = timedelta(seconds=30)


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


def current_jobs(blog: Blog) -> list[Job]:
    """Return what is happening to a blog's repository, what just did, and what went wrong."""
    latest = select(func.max(Job.id)).where(Job.blog_id == blog.id, Job.touches_repository, ~Job.quiet).correlate(None)
    just_done = (Job.id == latest.scalar_subquery()) & (Job.ended_at > now() - FRESH) & (Job.state == JobState.DONE)
    notable = or_(Job.state.in_(OPEN), Job.needing_attention(), just_done, _is_unmerged())
    return jobs((Job.blog_id == blog.id) & Job.touches_repository, notable, limit=3)


def waiting_to_be_merged(limit: int) -> list[Job]:
    """Return the latest job of each open pull request, but for failed ones, which are listed as failures."""
    waiting = select(func.max(Commit.job_id)).where(Commit.state == CommitState.PROPOSED)
    return jobs(Job.id.in_(waiting.group_by(Commit.blog_id, Commit.branch)), ~Job.needing_attention(), limit=limit)


def _is_unmerged() -> ColumnElement[bool]:
    return Job.id.in_(select(Commit.job_id).where(Commit.state == CommitState.PROPOSED))


def _shown() -> ColumnElement[bool]:
    return ~Job.quiet | Job.needing_attention()
