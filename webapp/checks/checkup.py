"""Checking a blog in a job, and keeping what was found for its page."""

from sqlalchemy import delete, func, select

from webapp import jobs
from webapp.errors import PermanentError, Postponed
from webapp.messaging import transaction
from webapp.models import Blog, Job, JobState, db, now
from webapp.models.bulk import insert_rows
from webapp.models.checkup import CheckKind, Checkup, Finding
from webapp.wording import counted

MAX_MESSAGE = 500


class Check(jobs.Params, frozen=True):
    kind = "check"


def is_current(blog: Blog) -> bool:
    checkup = db.session.get(Checkup, blog.id)
    return checkup is not None and checkup.version == _version(blog)


def catch_up(blog: Blog) -> Job:
    """Return the job that is to bring the findings up to date, asking for one only if that can help.

    A page calls this at every reload, and a job's failure makes it reload. So a check that failed or was cancelled
    stands until the owner retries it, or a later sync shows that the repository can be read.
    """
    query = select(Job).where(Job.blog_id == blog.id, Job.kind == Check.kind).order_by(Job.id.desc()).limit(1)
    latest = db.session.scalar(query)
    if latest is None or latest.state is JobState.DONE:
        return check_later(blog)
    if not latest.is_open and blog.synced_at and latest.ended_at and blog.synced_at > latest.ended_at:
        return check_later(blog)
    return latest


def check_later(blog: Blog) -> Job:
    return jobs.add(Check(), "Check", lock=f"checks-{blog.id}", blog=blog, once=True, quiet=True)


def check(job: Job, params: Check) -> str | None:
    from webapp.checks.inspection import inspect  # Its parsers are slow to import.

    blog = Blog.get(job.blog_id)
    if is_current(blog):
        return None
    if blog.indexed_commit is None:
        if Job.next_for(blog.lock):
            raise Postponed(2, "Waiting for the sync.")
        raise PermanentError(f"{blog.name} has not been synced to the end. Sync it, then check again.")
    version = _version(blog)
    rows = [
        {
            "blog_id": blog.id,
            "place": place,
            "kind": problem.kind,
            "path": problem.post.path,
            "title": problem.post.title,
            "line": problem.line,
            "message": problem.message.replace("\0", "")[:MAX_MESSAGE],
        }
        for place, problem in enumerate(inspect(blog, blog.indexed_commit))
    ]
    db.session.execute(delete(Finding).where(Finding.blog_id == blog.id))
    insert_rows(Finding, rows)
    # Saved with the job's ending, so that a page which hears of it no longer finds this job under way.
    transaction.announce(db.session.merge(Checkup(id=blog.id, version=version, checked_at=now())))
    db.session.flush()
    return f"{counted(len(rows), 'problem')} found."


def counts(blog: Blog) -> dict[CheckKind, int]:
    grouped = select(Finding.kind, func.count()).where(Finding.blog_id == blog.id).group_by(Finding.kind)
    found = dict(db.session.execute(grouped).all())
    return {kind: found[kind] for kind in CheckKind if kind in found}


def findings(blog: Blog, kinds: list[CheckKind], offset: int = 0, limit: int | None = None) -> list[Finding]:
    query = select(Finding).where(Finding.blog_id == blog.id, Finding.kind.in_(kinds)).order_by(Finding.place)
    return list(db.session.scalars(query.offset(offset).limit(limit)))


def _version(blog: Blog) -> str:
    return f"{blog.indexed_commit} {blog.revision}"
