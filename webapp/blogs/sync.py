"""Catching up with a blog's repository."""

from collections import Counter

from webapp import jobs
from webapp.blogs import lost_pushes, pull_requests
from webapp.blogs.index import Indexer
from webapp.content.roles import Role
from webapp.errors import Failure
from webapp.git.authors import latest_author
from webapp.git.mirror import Mirror
from webapp.messaging import transaction
from webapp.models import Blog, Job, JobState, now
from webapp.wording import counted, posts_and_pages


class Sync(jobs.RepositoryParams, frozen=True):
    kind = "sync"


def sync_later(blog: Blog, *, quiet: bool = False) -> Job:
    """Ask for a sync. When the owner asks, one that is waiting to be tried again starts now."""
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
    sentences = [f"Synced {posts_and_pages(changed[Role.POST], changed[Role.PAGE])}."] if changed else []
    if not job.quiet and (unseen := _uncommitted_posts(blog, mirror)):
        sentences.append(f"Edits to {counted(unseen, 'post')} in the folder will show once you commit them.")
    return " ".join(sentences) or "Nothing has changed."


def catch_up(job: Job, blog: Blog, mirror: Mirror) -> tuple[str, Counter[Role]]:
    """Fetch and index the branch's tip. Return it, and how many posts and pages changed."""
    tip = _fetch(blog, mirror)
    if not blog.author:
        blog.author = latest_author(mirror, tip)
        transaction.commit()
    lost_pushes.settle(blog, mirror, tip)
    return tip, Indexer(job, blog, mirror, tip).run()


def _fetch(blog: Blog, mirror: Mirror) -> str:
    """Fetch the tip, and have the blog say from the first failed try that it cannot be synced."""
    try:
        tip = mirror.fetch()
    except Failure as error:
        _note_error(blog, str(error).replace("\0", ""))
        raise
    _note_error(blog, "")
    return tip


def _note_error(blog: Blog, reason: str) -> None:
    if blog.sync_error != reason:
        blog.sync_error = reason
        transaction.commit(blog)


def _uncommitted_posts(blog: Blog, mirror: Mirror) -> int:
    paths = mirror.checkout.uncommitted_paths() if mirror.checkout else set()
    return sum(map(blog.site.is_post, paths))
