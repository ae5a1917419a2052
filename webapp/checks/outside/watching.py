"""The job that checks a blog's outside links. The owner starts it, and it follows up each day."""

from datetime import timedelta

from sqlalchemy import select

from webapp import jobs
from webapp.checks import checkup
from webapp.models import Blog, Job, LinkWatch, db, now
from webapp.models.job import OPEN
from webapp.models.upsert import insert_if_missing

FOLLOW_UP = timedelta(days=1)


class CheckOutside(jobs.Params, frozen=True):
    kind = "check_outside"


def start(blog: Blog, *, quiet: bool = False) -> Job:
    """Ask about the links that are due, as the last checkup knows them, and follow up from now on."""
    insert_if_missing(LinkWatch, id=blog.id)
    LinkWatch.get(blog.id).due_at = now() + FOLLOW_UP
    lock = f"outside-{blog.id}"
    return under_way(blog) or jobs.add(CheckOutside(), "Check outside links", lock=lock, blog=blog, quiet=quiet)


def stop(blog: Blog) -> None:
    """Stop following up. What was learnt is kept."""
    if watch := db.session.get(LinkWatch, blog.id):
        watch.due_at = None
    if job := under_way(blog):
        jobs.cancel(job)


def under_way(blog: Blog) -> Job | None:
    own = select(Job).where(Job.state.in_(OPEN), Job.blog_id == blog.id, Job.kind == CheckOutside.kind)
    return db.session.scalar(own.where(Job.ends_as.is_(None)).limit(1))


def check_outside_when_due() -> None:
    for blog in db.session.scalars(select(Blog).join(LinkWatch).where(LinkWatch.due_at <= now())).all():
        # The checkup comes first, as it finds the links that are new.
        if checkup.is_current(blog) or not checkup.catch_up(blog).is_open:
            start(blog, quiet=True)


def check_outside(job: Job, params: CheckOutside) -> str:
    from webapp.checks.outside.rounds import Round  # The HTTP client is slow to import.

    work = Round(job, Blog.get(job.blog_id).id)
    result = work.run()
    watch = LinkWatch.get(work.blog_id)
    db.session.refresh(watch)
    watch.due_at = watch.due_at and now() + FOLLOW_UP  # By then a whole day has passed for each link that failed.
    return result
