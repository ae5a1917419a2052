"""What the jobs share that work something out from a blog's index, such as its checks and its media library."""

from sqlalchemy import select

from webapp.errors import PermanentError, Postponed
from webapp.models import Blog, Job, JobState, db


def standing(blog: Blog, kind: str) -> Job | None:
    """Return the job of a kind that is under way, or that failed or was cancelled with no sync since.

    A page asks for such work at every reload, and a job's failure makes it reload. So a failure stands until the owner
    retries it, or a later sync shows that the repository can be read.
    """
    query = select(Job).where(Job.blog_id == blog.id, Job.kind == kind).order_by(Job.id.desc()).limit(1)
    latest = db.session.scalars(query).first()
    if latest is None or latest.state is JobState.DONE:
        return None
    is_old = not latest.is_open and blog.synced_at and latest.ended_at and blog.synced_at > latest.ended_at
    return None if is_old else latest


def indexed_commit(blog: Blog) -> str:
    """Return the commit that the index is at, or have the job wait for the sync that is under way."""
    if blog.indexed_commit is not None:
        return blog.indexed_commit
    if Job.next_for(blog.lock):
        raise Postponed(2, "Waiting for the sync.")
    raise PermanentError(f"{blog.name} has not been synced to the end. Sync it, then try again.")
