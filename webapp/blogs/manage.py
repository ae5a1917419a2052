"""Adding, changing and removing a blog. None of it changes the repository."""

import re
import secrets
import shutil
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import delete, select
from sqlalchemy.exc import IntegrityError

from webapp import jobs
from webapp.blogs.details import Details
from webapp.blogs.sync import sync_later
from webapp.errors import AuthError, PermanentError
from webapp.git.probe import probe
from webapp.git.remote import Remote
from webapp.messaging import transaction
from webapp.messaging.events import removing_blog
from webapp.messaging.live import broadcast_everything
from webapp.models import Blog, Job, Post, db, search

__all__ = ["Details", "add", "connect", "needs_probe", "remove", "renew_webhook_secret", "update"]

READ_ONLY = "The repository can be read, but changes cannot be pushed to it. Give it a token or key that may push."


class Connection(NamedTuple):
    branch: str
    can_push: bool


def connect(remote: Remote, branch: str) -> Connection:
    """Prove that the repository has the branch, and that a token, if there is one, may push.

    With no token, a repository that can only be read will do: its posts can still be browsed and cross-posted.
    """
    transaction.commit()  # This hands back the database connection, for as long as the host takes.
    access = probe(remote)
    if access.push_refusal and remote.token:
        raise AuthError(f"The repository can be read, but this token may not push to it. {access.push_refusal}")
    return Connection(access.choose_branch(branch.strip()), can_push=not access.push_refusal)


def add(details: Details, *, connection: Connection | None = None) -> tuple[Blog, Job]:
    """Add a blog and ask for its first sync. Asking for the same again gives the same blog."""
    remote = details.remote()
    name = details.checked_name()
    blog = Blog(
        url=remote.url,
        token=remote.token or None,
        author=details.checked_author(remote),
        opens_pull_requests=details.opens_pull_requests,
        overrides=details.checked_overrides(),
    )
    blog.branch = (connection or connect(remote, details.branch)).branch
    try:
        return _insert_once(blog, name)
    except IntegrityError:  # Another request took the name this instant, most likely for this very blog.
        db.session.rollback()
        return _insert_once(blog, name)


def update(blog: Blog, details: Details) -> Job:
    """Save a blog's settings and ask for a sync. The repository is asked only about what concerns it."""
    remote = details.remote(blog)
    name = details.checked_name() or blog.name
    author = details.checked_author(remote)
    overrides = details.checked_overrides(blog)
    if name != blog.name:
        _refuse_taken(name)
    if needs_probe(blog, details):
        blog.branch = connect(remote, details.branch).branch
        blog.sync_error = ""
    blog.name = name
    blog.url = remote.url
    blog.token = remote.token or None
    blog.author = author
    blog.opens_pull_requests = details.opens_pull_requests
    blog.overrides = overrides
    return _sync(blog)


def needs_probe(blog: Blog, details: Details) -> bool:
    """Say whether these settings name another repository, branch or token than the blog has."""
    remote = details.remote(blog)
    has_new_token = bool(details.token.strip()) or (bool(remote.token) and details.repository.strip() != blog.url)
    return has_new_token or remote.url != blog.url or details.branch.strip() != blog.branch


def remove(blog: Blog) -> None:
    folder = blog.mirror_folder.parent
    jobs.withdraw_all(Job.blog_id == blog.id)
    removing_blog.send(blog)
    search.forget(select(Post.id).where(Post.blog_id == blog.id))
    db.session.execute(delete(Blog).where(Blog.id == blog.id))
    transaction.commit()
    shutil.rmtree(folder, ignore_errors=True)
    broadcast_everything()


def renew_webhook_secret(blog: Blog) -> str:
    secret = secrets.token_hex(24)
    blog.webhook_secret = secret
    transaction.commit()
    return secret


def _insert_once(blog: Blog, name: str) -> tuple[Blog, Job]:
    blogs = Blog.all()
    same = (other for other in blogs if (other.url, other.branch) == (blog.url, blog.branch))
    # One repository may hold several blogs, but each has to be asked for by a name of its own.
    if earlier := next((other for other in same if name in ("", other.name)), None):
        if _choices(earlier) != _choices(blog):
            raise PermanentError(
                f"That repository is already here as “{earlier.name}”. Change it in its settings, or give another name."
            )
        return earlier, _sync(earlier)
    blog.name = name or _free_name(blog.remote, taken={other.name for other in blogs})
    if name:
        _refuse_taken(name)
    db.session.add(blog)
    db.session.flush()
    return blog, _sync(blog)


def _choices(blog: Blog) -> tuple[object, ...]:
    return blog.token, blog.overrides, blog.opens_pull_requests


def _refuse_taken(name: str) -> None:
    if db.session.scalar(select(Blog.id).where(Blog.name == name)):
        raise PermanentError(f"There is already a blog named “{name}”.")


def _free_name(remote: Remote, taken: set[str]) -> str:
    stem = re.sub(r"[^\w.-]+", "-", remote.name or urlsplit(remote.url).netloc).strip(".-")[:50] or "blog"
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 3))
    return next(name for name in (stem, *numbered) if name not in taken)


def _sync(blog: Blog) -> Job:
    job = sync_later(blog)
    transaction.commit(blog)
    return job
