"""A blog's deploy hook: a secret URL that makes its host build the site, called when a post's date arrives."""

from datetime import datetime
from urllib.parse import urlsplit

from sqlalchemy import func, select

from webapp import http, jobs
from webapp.errors import PermanentError
from webapp.git.diagnosis import GitError
from webapp.git.remote import Remote
from webapp.models import Blog, Job, Post, db, now
from webapp.models.base import Moment
from webapp.platforms.fields import checked_url

MAX_LENGTH = 2000
TIMEOUT = 15


class Rebuild(jobs.Params, frozen=True):
    kind = "rebuild"


def save(blog: Blog, typed: str) -> None:
    if len(typed) > MAX_LENGTH:
        raise PermanentError(f"A deploy hook's URL may have up to {MAX_LENGTH:,} characters.")
    url = checked_url(typed.strip(), "The deploy hook")
    if urlsplit(url).scheme == "http" and not Remote(url).is_nearby:
        raise PermanentError("Over http:// the hook's URL would cross the internet unencrypted. Use https://.")
    blog.deploy_hook = url
    blog.rebuilt_at = blog.rebuilt_at or now()


def remove(blog: Blog) -> None:
    blog.deploy_hook = blog.rebuilt_at = None


def rebuild_later(blog: Blog, title: str) -> Job:
    if not blog.has_deploy_hook:
        raise PermanentError(f"{blog.name} has no deploy hook. Paste its URL first.")
    return jobs.add(Rebuild(), title, blog=blog, lock=f"deploy-hook-{blog.id}", once=True)


def latest_call(blog: Blog) -> Job | None:
    calls = select(Job).where(Job.blog_id == blog.id, Job.kind == Rebuild.kind)
    return db.session.scalars(calls.order_by(Job.id.desc()).limit(1)).first()


def rebuild_when_due() -> None:
    """Ask for one build of each blog in which the date of a post has arrived since the latest commit."""
    due_at = func.coalesce(Post.live_from, Post.published_at, type_=Moment)
    for blog in db.session.scalars(select(Blog).where(Blog.rebuilt_at.is_not(None))).all():
        arrived = select(Post.title, due_at).where(
            Post.blog_id == blog.id, ~Post.draft, due_at > blog.rebuilt_at, due_at <= now()
        )
        latest = db.session.execute(arrived.order_by(due_at.desc()).limit(1)).first()
        if latest is None or blog.indexed_commit is None:
            continue
        title, due = latest
        blog.rebuilt_at = due
        if not _was_committed_since(blog, blog.indexed_commit, due):
            rebuild_later(blog, f"Rebuild the site for “{title}”")


def rebuild(job: Job, params: Rebuild) -> str:
    """Call the hook. After a lost reply it is called again: a second build does no harm, and a missed one does."""
    url = Blog.get(job.blog_id).deploy_hook
    if url is None:
        return "The deploy hook had been removed, so it was not called."
    host = urlsplit(url).hostname or ""
    reply = http.request("POST", url, timeout=TIMEOUT)
    http.raise_if_busy(reply, host)
    if not reply.is_success and reply.status_code != 304:  # Not Modified: no second build was needed.
        raise PermanentError(
            f"{host} refused the deploy hook (HTTP {reply.status_code}), so the site was not rebuilt. "
            "Check the hook in the blog's settings."
        )
    return f"{host} was asked to build the site."


def _was_committed_since(blog: Blog, tip: str, moment: datetime) -> bool:
    """Say whether the tip was made at or after a moment, so that its own build had all that was due by then."""
    mirror = blog.mirror
    try:
        seconds = mirror.git("log", "-1", "--no-show-signature", "--format=%ct", tip) if mirror.has(tip) else b"0"
    except GitError:
        return False
    return int(seconds) >= int(moment.timestamp())
