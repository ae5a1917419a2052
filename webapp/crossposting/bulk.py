"""Sending many posts now. Each has a job of its own; this one asks for them, waits, and sums up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting import actions, lifecycle, planning
from webapp.crossposting.articles import why_not_for
from webapp.crossposting.available import Action, available
from webapp.crossposting.public import refusal
from webapp.errors import Postponed
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, JobState, Post, db
from webapp.models.crosspost import Status
from webapp.wording import counted

SHORTEST_WAIT, LONGEST_WAIT = 2, 20


class SendMany(jobs.Params, frozen=True):
    kind = "send_many"
    account_id: int
    post_ids: list[int]


@dataclass(frozen=True)
class BatchRow:
    """Where one post of a bulk send stands now."""

    path: str
    label: str
    tone: str = ""
    reason: str = ""


def send_many_later(blog: Blog, account: Account, post_ids: Sequence[int]) -> Job:
    planning.require_few(post_ids)
    title = f"Send {counted(len(post_ids), 'post')} to {account.label}"
    return jobs.add(SendMany(account.id, list(post_ids)), title, lock=f"bulk-{account.id}", blog=blog, once=True)


def send_many(job: Job, params: SendMany) -> str:
    members = _members(job) or _ask(job, params)
    outcomes = _record_outcomes(job, members)
    left = sum(map(_is_unfinished, members))
    if left:
        transaction.commit()
        progress = f"{len(members) - left:,} of {len(members):,} are done."
        raise Postponed(min(max(left, SHORTEST_WAIT), LONGEST_WAIT), progress)

    _let_go(members)
    outcomes.conclude()
    labels = Counter(crosspost.label.lower() for crosspost in members)
    labels["skipped or deleted meanwhile"] = len(set(params.post_ids)) - len(members)
    return ", ".join(f"{count:,} {label}" for label, count in labels.items() if count) + "."


def stop_many(job: Job, params: SendMany) -> None:
    """Cancel what is left of a batch that was cancelled or given up."""
    members = _members(job)
    for crosspost in members:
        lifecycle.hold(crosspost)
        if _is_unfinished(crosspost) and Action.CANCEL in available(crosspost):
            actions.cancel(crosspost)
        transaction.commit(crosspost)
    _record_outcomes(job, members)
    _let_go(members)


def rows_of(job: Job) -> list[BatchRow]:
    """Return a row for each post of a bulk send, failures first. Any other job has none."""
    if job.kind != SendMany.kind:
        return []
    params = SendMany.of(job)
    crossposts = Crosspost.where(Crosspost.account_id == params.account_id, Crosspost.post_id.in_(params.post_ids))
    by_post = {crosspost.post_id: crosspost for crosspost in crossposts}
    posts = db.session.execute(select(Post.id, Post.path).where(Post.id.in_(params.post_ids)))
    rows = [_row(job, path, by_post.get(post_id)) for post_id, path in posts]
    return sorted(rows, key=lambda row: (row.tone != "bad", row.path))


def _row(job: Job, path: str, crosspost: Crosspost | None) -> BatchRow:
    if crosspost and crosspost.status is not Status.UNSENT:
        return BatchRow(path, crosspost.label, crosspost.tone, crosspost.error or crosspost.note)
    if reason := job.outcomes.get(path):
        return BatchRow(path, "Failed", "bad", reason)
    was_asked = path in job.outcomes
    if job.is_open and not job.ends_as and not was_asked:
        return BatchRow(path, "Waiting")
    return BatchRow(path, "Cancelled" if was_asked or job.status is JobState.CANCELLED else "Not sent")


def _members(job: Job) -> list[Crosspost]:
    return Crosspost.where(Crosspost.batch_id == job.id)


def _ask(job: Job, params: SendMany) -> list[Crosspost]:
    """Ask for every send in one transaction, and return the cross-posts that the batch reports on."""
    assert job.blog
    account, outcomes = Account.get(params.account_id), Outcomes()
    plan = planning.plan(planning.posts_to_plan(job.blog, params.post_ids), account)
    for request in plan.requests():
        with outcomes.post(request.path):
            lifecycle.set_batch(planning.ask(account, request), job)
    for post, reason in plan.skipped:
        crosspost = Crosspost.find(post, account)
        if refusal(post) or why_not_for(post, account.platform):
            outcomes.by_path[post.path] = reason
        elif crosspost and crosspost.status is not Status.SCHEDULED and crosspost.batch_id is None:
            lifecycle.set_batch(crosspost, job)  # An earlier attempt, or the owner, has sent it.
    jobs.record_outcomes(job, outcomes)
    members = _members(job)
    transaction.commit(*members)
    return members


def _is_unfinished(crosspost: Crosspost) -> bool:
    return crosspost.is_busy and crosspost.status is not Status.SCHEDULED


def _record_outcomes(job: Job, members: list[Crosspost]) -> Outcomes:
    outcomes = Outcomes()
    outcomes.by_path = job.outcomes | {crosspost.path: crosspost.error or None for crosspost in members}
    jobs.record_outcomes(job, outcomes)
    return outcomes


def _let_go(members: list[Crosspost]) -> None:
    """End the batch's hold on its cross-posts, so that a retry of it asks again for what is left."""
    for crosspost in members:
        lifecycle.set_batch(crosspost, None)
    transaction.commit()
