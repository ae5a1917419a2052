"""Telling new posts without a rule's memory, as on a CI runner: by their dates, and by asking the platform."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import func, select

from webapp import jobs
from webapp.blogs.lookalikes import lookalike_of
from webapp.crossposting import articles, earlier
from webapp.crossposting.clients import client_for
from webapp.crossposting.public import is_public
from webapp.errors import PermanentError
from webapp.models import Account, Blog, Crosspost, Job, Post, Rule, db, now
from webapp.models.crosspost import Status
from webapp.platforms.values import RemoteState

# In any other status it has been sent, or is the owner's business.
OPEN_TO_SENDING = (Status.UNSENT, Status.DRAFT, Status.APPROVAL, Status.FAILED)


class LookFor(jobs.Params, frozen=True):
    kind = "look_for_post"
    post_id: int
    account_id: int


def recent(blog: Blog, days: int, tags: Sequence[str], locale: str) -> list[Post]:
    """Return the public posts of the last days that a rule with these options would take, the oldest first."""
    start = func.coalesce(Post.live_from, Post.published_at)
    dated = select(Post).where(Post.blog_id == blog.id, ~Post.is_page, start >= now() - timedelta(days=days))
    terms = Rule(tags=list(tags), locale=locale)
    posts = db.session.scalars(dated.order_by(start, Post.path))
    return [post for post in posts if terms.matches(post) and is_public(post)]


def lacks_history(blog: Blog) -> bool:
    """Say whether the blog is a shallow checkout. Unlike a mirror of our own, that is not ours to deepen."""
    return bool(blog.remote.folder) and blog.mirror.git("rev-parse", "--is-shallow-repository").strip() == b"true"


def look_later(post: Post, account: Account) -> Job:
    # Not the account's lock: a command runs whatever is ahead of its job, and a dry run must not make a send.
    lock = f"look-{account.id}"
    return jobs.add(LookFor(post.id, account.id), f"Look for “{post.title}” on {account.label}", lock=lock, quiet=True)


def look(job: Job, params: LookFor) -> str | None:
    """Return why the post need not be sent, or None if it is to be. Raise if only the owner can tell."""
    post, account = Post.get(params.post_id), Account.get(params.account_id)
    crosspost = Crosspost.find_or_blank(post, account)
    if crosspost.status is Status.UNCONFIRMED:
        raise PermanentError(crosspost.error)
    if crosspost.status not in OPEN_TO_SENDING:
        return f"{crosspost.label}."
    articles.require_sendable(crosspost)
    crosspost = Crosspost.of(post, account)
    found = earlier.find(crosspost, client_for(account, crosspost), is_for_readers=True)
    db.session.rollback()  # What was found is for a send to record.
    if found and found.state not in (RemoteState.DRAFT, RemoteState.UNSENT):
        return f"It is there already. {found.url}".strip()
    if original := lookalike_of(post):
        raise PermanentError(f"It has mostly the same words as {original.path}. If it is new, send it by its path.")
    return None
