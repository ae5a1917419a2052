"""Catching up with a blog's repository."""

from webapp import jobs
from webapp.blogs import lost_pushes, pull_requests
from webapp.blogs.index import Indexer
from webapp.git.mirror import Mirror
from webapp.models import Blog, Job, JobState, now
from webapp.wording import counted


class Sync(jobs.RepositoryParams, frozen=True):
    kind = "sync"


def sync_later(blog: Blog, *, quiet: bool = False) -> Job:
    job = jobs.add(Sync(), "Sync", blog=blog, once=True, quiet=quiet)
    if job.state == JobState.RETRYING and not quiet:
        jobs.retry(job)
    return job


def sync(job: Job, params: Sync) -> str:
    blog = Blog.get(job.blog_id)
    mirror = blog.mirror
    tip, changed = catch_up(job, blog, mirror)
    pull_requests.follow_all(blog, mirror, tip)
    blog.synced_at = now()
    mirror.tidy()
    return f"Updated {counted(changed, 'post')} in the index." if changed else "Nothing has changed."


def catch_up(job: Job, blog: Blog, mirror: Mirror) -> tuple[str, int]:
    """Fetch and index the branch's tip. Returns it, and how many posts changed."""
    tip = mirror.fetch()
    lost_pushes.settle(blog, mirror, tip)
    return tip, Indexer(job, blog, mirror, tip).run()
