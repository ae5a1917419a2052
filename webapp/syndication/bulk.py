"""Sending many posts. Each has a job of its own; this one asks for them, waits, and sums up."""

from collections.abc import Sequence
from typing import Any

from webapp import queue
from webapp.batch import Batch, counted
from webapp.errors import Later, PermanentError
from webapp.models import Blog, Job, Post, db
from webapp.models.account import Account
from webapp.models.crosspost import Crosspost
from webapp.syndication import requests

MAX_POSTS = 1000
SHORTEST_WAIT, LONGEST_WAIT = 2, 20


def send_many_later(blog: Blog, account: Account, post_ids: Sequence[int]) -> Job:
    if not 0 < len(post_ids) <= MAX_POSTS:
        raise PermanentError(f"Select between 1 and {MAX_POSTS:,} posts.")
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
    for post in filter(None, (db.session.get(Post, post_id) for post_id in post_ids)):
        with batch.post(post.path):
            crosspost = Crosspost.find(post, account)
            if crosspost and crosspost.status == "scheduled":
                continue  # The owner chose its time.
            crosspost = requests.send_later(post, account)
            if crosspost.outdated and account.can("update") and not crosspost.adopted:
                requests.update_later(crosspost)
            asked.append(crosspost.id)
    return asked
