"""Checking a blog in a job, and keeping what was found for its page."""

from hashlib import sha256
from typing import TYPE_CHECKING

from sqlalchemy import delete, select

from webapp import jobs
from webapp.blogs import after_sync
from webapp.errors import Postponed
from webapp.messaging import transaction
from webapp.models import Blog, Job, LinkWatch, SiteVisit, db, now
from webapp.models.bulk import insert_rows
from webapp.models.checkup import CheckKind, Checkup, Finding
from webapp.wording import counted

if TYPE_CHECKING:
    from webapp.checks.inspection import Problem

MAX_MESSAGE = 500


class Check(jobs.Params, frozen=True):
    kind = "check"


def is_current(blog: Blog) -> bool:
    checkup = db.session.get(Checkup, blog.id)
    if checkup is None or (checkup.coverage and checkup.coverage.waiting):
        return False
    return checkup.version == _version(blog)


def catch_up(blog: Blog) -> Job:
    """Return the job that is to bring the findings up to date, asking for one only if that can help."""
    return after_sync.standing(blog, Check.kind) or check_later(blog)


def check_later(blog: Blog) -> Job:
    return jobs.add(Check(), "Check", lock=f"checks-{blog.id}", blog=blog, once=True, quiet=True)


def check(job: Job, params: Check) -> str | None:
    from webapp.checks.inspection import inspect  # Its parsers are slow to import.

    blog = Blog.get(job.blog_id)
    if is_current(blog):
        return None
    commit = after_sync.indexed_commit(blog)
    version = _version(blog)
    problems, coverage, answers = inspect(blog, commit, since=job.created_at)
    db.session.execute(delete(Finding).where(Finding.blog_id == blog.id))
    insert_rows(Finding, [{"blog_id": blog.id, "place": place, **_row(each)} for place, each in enumerate(problems)])
    # Saved with the job's ending, so that a page which hears of it no longer finds this job under way.
    checkup = Checkup(id=blog.id, version=version, checked_at=now(), coverage=coverage, answers=answers)
    transaction.announce(db.session.merge(checkup))
    db.session.flush()
    if coverage.waiting:
        transaction.commit()
        raise Postponed(1, "The site is being asked about more links.")
    return f"{counted(sum(each.verdict.kind.is_fault for each in problems), 'problem')} found."


def _row(problem: "Problem") -> dict[str, object]:
    post, verdict, reference, line = problem
    target = reference.target.replace("\0", "") if reference else ""
    # A whole URL means the same in every post, and is ignored in all at once, whatever it answers later.
    subject = target if target.startswith(("/", "http")) else f"{post.id} {verdict.kind} {target}"
    is_link = reference and reference.kind != "image" and not reference.is_only_in_header
    return {
        "kind": verdict.kind,
        "path": post.path,
        "title": post.title,
        "line": line,
        "message": verdict.reason.replace("\0", "")[:MAX_MESSAGE],
        "post_id": post.id,
        "key": sha256(subject.encode(errors="replace")).hexdigest()[:20],
        "target": target,
        "fix": verdict.fix,
        "fixed": verdict.fixed,
        "is_safe": verdict.is_safe,
        "can_unlink": bool(is_link and (verdict.kind.is_grave or verdict.kind is CheckKind.DRAFT)),
    }


def _version(blog: Blog) -> str:
    """Return what changes with anything that the findings rest on: the index, the site, and outside links."""
    visited_at = db.session.scalar(select(SiteVisit.visited_at).where(SiteVisit.id == blog.id))
    learnt_at = db.session.scalar(select(LinkWatch.learnt_at).where(LinkWatch.id == blog.id))
    return f"{blog.indexed_commit} {blog.revision} {visited_at} {learnt_at}"
