"""Checking a blog in a job, and keeping what was found for its page."""

from sqlalchemy import delete, func, select

from webapp import jobs
from webapp.errors import PermanentError, Postponed
from webapp.messaging import transaction
from webapp.models import Blog, Job, db, now
from webapp.models.bulk import insert_rows
from webapp.models.checkup import KINDS, Checkup, Finding
from webapp.wording import counted


class Check(jobs.Params, frozen=True):
    kind = "check"


def is_current(blog: Blog) -> bool:
    checkup = db.session.get(Checkup, blog.id)
    return checkup is not None and checkup.version == _version(blog)


def check_later(blog: Blog) -> Job:
    return jobs.add(Check(), "Check", lock=f"checks-{blog.id}", blog=blog, once=True, quiet=True)


def check(job: Job, params: Check) -> str | None:
    from webapp.checks.inspection import inspect

    blog = Blog.get(job.blog_id)
    if is_current(blog):
        return None
    if blog.indexed_commit is None:
        if Job.next_for(blog.lock):
            raise Postponed(2, "Waiting for the sync.")
        raise PermanentError(f"{blog.name} has not been synced to the end. Sync it, then check again.")
    version, order = _version(blog), list(KINDS)
    found = sorted(inspect(blog, blog.indexed_commit), key=lambda each: order.index(each["kind"]))
    db.session.execute(delete(Finding).where(Finding.blog_id == blog.id))
    insert_rows(Finding, [{"blog_id": blog.id, "place": place, **each} for place, each in enumerate(found)])
    transaction.commit(db.session.merge(Checkup(id=blog.id, version=version, checked_at=now())))
    return f"{counted(len(found), 'problem')} found."


def counts(blog: Blog) -> dict[str, int]:
    grouped = select(Finding.kind, func.count()).where(Finding.blog_id == blog.id).group_by(Finding.kind)
    found = dict(db.session.execute(grouped).all())
    return {kind: found[kind] for kind in KINDS if kind in found}


def findings(blog: Blog, kinds: list[str], offset: int = 0, limit: int | None = None) -> list[Finding]:
    query = select(Finding).where(Finding.blog_id == blog.id, Finding.kind.in_(kinds)).order_by(Finding.place)
    return list(db.session.scalars(query.offset(offset).limit(limit)))


def _version(blog: Blog) -> str:
    return f"{blog.indexed_commit} {blog.revision}"
