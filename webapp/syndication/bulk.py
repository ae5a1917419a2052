"""Sending many posts. Each has a job of its own; this one asks for them, waits, and sums up."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload

from webapp import queue
from webapp.batch import Batch, counted
from webapp.errors import Later, PermanentError
from webapp.models import Blog, Job, Post, db
from webapp.models.account import Account
from webapp.models.crosspost import Crosspost
from webapp.syndication import requests
from webapp.syndication.articles import refusal

MAX_POSTS = 1000
SHORTEST_WAIT, LONGEST_WAIT = 2, 20


def plan(account: Account, post_ids: Sequence[int]) -> list[tuple[Post, str | None]]:
    """Each post, oldest first, with the reason why it would be passed over."""
    _require_few(post_ids)
    known = {each.post_id: each for each in Crosspost.where(Crosspost.account_id == account.id)}
    posts = db.session.scalars(_oldest_first(post_ids).options(selectinload(Post.source)))
    return [(post, refusal(post) or _passed_over(known.get(post.id))) for post in posts]


def send_many_later(blog: Blog, account: Account, post_ids: Sequence[int]) -> Job:
    _require_few(post_ids)
    title = f"Send {counted(len(post_ids), 'post')} to {account.label}"
    params: dict[str, Any] = {"account_id": account.id, "post_ids": list(post_ids), "asked": None}
    return queue.later("tasks.syndication.send_many", title, lock=f"bulk-{account.id}", blog=blog, once=True, **params)


def send_many(job: Job, account_id: int, post_ids: list[int], asked: list[int] | None) -> str:
    account, batch = Account.get(account_id), Batch()
    if asked is None:
        asked = _ask(account, post_ids, batch)
        job.params, job.outcomes = job.params | {"asked": asked}, batch.outcomes
        queue.save(*Crosspost.where(Crosspost.id.in_(asked)))
    crossposts = Crosspost.where(Crosspost.id.in_(asked))
    if left := sum(crosspost.is_busy for crosspost in crossposts):
        raise Later(min(max(left, SHORTEST_WAIT), LONGEST_WAIT), f"{len(asked) - left:,} of {len(asked):,} are done.")

    batch.outcomes = job.outcomes | {crosspost.path: crosspost.error or None for crosspost in crossposts}
    # A retry of this job then asks again, for what is left.
    job.params, job.outcomes = job.params | {"asked": None}, batch.outcomes
    db.session.commit()
    batch.conclude()
    labels = [crosspost.label.lower() for crosspost in crossposts]
    return ", ".join(f"{labels.count(label):,} {label}" for label in dict.fromkeys(labels)) + "."


def stop_many(job: Job, asked: list[int] | None, **_: object) -> None:
    """Cancelling the batch cancels what is left of it."""
    job.params = job.params | {"asked": None}
    for crosspost in Crosspost.where(Crosspost.id.in_(asked or []), Crosspost.status.in_(("queued", "waiting"))):
        requests.cancel(crosspost)
        queue.save(crosspost)


def _ask(account: Account, post_ids: list[int], batch: Batch) -> list[int]:
    asked = []
    for post in db.session.scalars(_oldest_first(post_ids)).all():
        with batch.post(post.path):
            crosspost = Crosspost.find(post, account)
            if crosspost is None or not _passed_over(crosspost):
                crosspost = requests.send_later(post, account)
                if crosspost.outdated:
                    requests.update_later(crosspost)
            if crosspost.status != "scheduled":
                asked.append(crosspost.id)
    return asked


def _passed_over(crosspost: Crosspost | None) -> str | None:
    if crosspost is None or crosspost.status in ("unsent", "draft", "approval", "failed"):
        return None
    # A copy that may hold the owner's own edits is updated only by itself, where the difference is shown.
    updatable = crosspost.outdated and crosspost.account.can("update") and not (crosspost.adopted or crosspost.edited)
    return None if updatable else f"{crosspost.label}."


def _oldest_first(post_ids: Sequence[int]) -> Select[Post]:
    """So that they end up on the platform in the blog's order."""
    return select(Post).where(Post.id.in_(post_ids)).order_by(Post.sort_date, Post.id)


def _require_few(post_ids: Sequence[int]) -> None:
    if len(post_ids) > MAX_POSTS:
        raise PermanentError(f"At most {MAX_POSTS:,} posts can be sent at once.")
