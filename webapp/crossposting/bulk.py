"""Sending many posts. Each has a job of its own; this one asks for them, waits, and sums up."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload

from webapp import jobs
from webapp.crossposting import requests
from webapp.crossposting.articles import refusal
from webapp.errors import PermanentError, Postponed
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post, db
from webapp.platforms.base import Ability
from webapp.wording import counted

MAX_POSTS = 1000
SHORTEST_WAIT, LONGEST_WAIT = 2, 20


class SendMany(jobs.Params, frozen=True):
    kind = "send_many"
    account_id: int
    post_ids: list[int]
    asked: list[int] | None = None


def plan(account: Account, post_ids: Sequence[int]) -> list[tuple[Post, str | None]]:
    """Each post, oldest first, with the reason why it would be passed over."""
    _require_few(post_ids)
    known = {each.post_id: each for each in Crosspost.where(Crosspost.account_id == account.id)}
    posts = db.session.scalars(_oldest_first(post_ids).options(selectinload(Post.source)))
    return [(post, refusal(post) or _passed_over(known.get(post.id))) for post in posts]


def send_many_later(blog: Blog, account: Account, post_ids: Sequence[int]) -> Job:
    _require_few(post_ids)
    title = f"Send {counted(len(post_ids), 'post')} to {account.label}"
    params = SendMany(account.id, list(post_ids))
    return jobs.add(params, title, lock=f"bulk-{account.id}", blog=blog, once=True)


def send_many(job: Job, params: SendMany) -> str:
    asked = params.asked
    account, outcomes = Account.get(params.account_id), Outcomes()
    if asked is None:
        asked = _ask(account, params.post_ids, outcomes)
        jobs.revise(job, replace(params, asked=asked))
        jobs.record_outcomes(job, outcomes)
        transaction.commit(*Crosspost.where(Crosspost.id.in_(asked)))
    crossposts = Crosspost.where(Crosspost.id.in_(asked))
    if left := sum(crosspost.is_busy for crosspost in crossposts):
        raise Postponed(
            min(max(left, SHORTEST_WAIT), LONGEST_WAIT), f"{len(asked) - left:,} of {len(asked):,} are done."
        )

    outcomes.by_path = job.outcomes | {crosspost.path: crosspost.error or None for crosspost in crossposts}
    # A retry of this job then asks again, for what is left.
    jobs.revise(job, replace(params, asked=None))
    jobs.record_outcomes(job, outcomes)
    transaction.commit()
    outcomes.conclude()
    labels = [crosspost.label.lower() for crosspost in crossposts]
    return ", ".join(f"{labels.count(label):,} {label}" for label in dict.fromkeys(labels)) + "."


def stop_many(job: Job, params: SendMany) -> None:
    """Cancelling the batch cancels what is left of it."""
    jobs.revise(job, replace(params, asked=None))
    for crosspost in Crosspost.where(Crosspost.id.in_(params.asked or []), Crosspost.status.in_(("queued", "waiting"))):
        requests.cancel(crosspost)
        transaction.commit(crosspost)


def _ask(account: Account, post_ids: list[int], outcomes: Outcomes) -> list[int]:
    asked = []
    for post in db.session.scalars(_oldest_first(post_ids)).all():
        with outcomes.post(post.path):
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
    updatable = (
        crosspost.outdated and crosspost.account.can(Ability.UPDATE) and not (crosspost.adopted or crosspost.edited)
    )
    return None if updatable else f"{crosspost.label}."


def _oldest_first(post_ids: Sequence[int]) -> Select[Post]:
    """So that they end up on the platform in the blog's order."""
    return select(Post).where(Post.id.in_(post_ids)).order_by(Post.sort_date, Post.id)


def _require_few(post_ids: Sequence[int]) -> None:
    if len(post_ids) > MAX_POSTS:
        raise PermanentError(f"At most {MAX_POSTS:,} posts can be sent at once.")
