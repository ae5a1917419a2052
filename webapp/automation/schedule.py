"""Sending one post at a set time, or a backlog of them at a set pace."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from webapp import jobs
from webapp.crossposting import actions, approvals, lifecycle
from webapp.crossposting.articles import refusal
from webapp.crossposting.clients import at_once, client_for
from webapp.crossposting.planning import MAX_POSTS
from webapp.errors import Failure, PermanentError
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post, db
from webapp.models.bulk import in_chunks
from webapp.wording import counted

PACES = {
    "hours": timedelta(hours=1),
    "days": timedelta(days=1),
    "weekdays": timedelta(days=1),
    "weeks": timedelta(weeks=1),
}
MAX_EVERY = 52
AT_ONCE = 25  # More in one transaction would keep the page, and every other writer, waiting.


class ScheduleMany(jobs.Params, frozen=True):
    kind = "schedule_many"
    account_id: int
    slots: list[tuple[int, str, datetime]]
    approved: bool


@dataclass(frozen=True)
class Pace:
    every: int = 1
    unit: str = "days"

    def times(self, start: datetime, zone: ZoneInfo) -> Iterator[datetime]:
        """Hours are counted as they pass. Days keep the time on the clock, whatever daylight saving does."""
        if self.unit not in PACES or not 1 <= self.every <= MAX_EVERY:
            raise PermanentError(f"The pace is one post every 1 to {MAX_EVERY} hours, days, weekdays or weeks.")
        start = start.astimezone(UTC if self.unit == "hours" else zone)
        steps = (start + number * PACES[self.unit] for number in count())
        allowed = (step for step in steps if self.unit != "weekdays" or step.weekday() < 5)
        return (step.astimezone(UTC) for number, step in enumerate(allowed) if number % self.every == 0)


@dataclass
class Plan:
    account: Account
    slots: list[tuple[Post, datetime]] = field(default_factory=list)
    left_out: list[tuple[Post, str]] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        """Equal for equal plans, so that what is confirmed is what was shown."""
        facts = [self.account.id, [(post.id, at.isoformat()) for post, at in self.slots]]
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]

    def audience(self) -> str:
        """Whom the mails go to. A post may have lists of its own, so one of each kind is asked about."""
        chosen = {
            each.post_id: each.overrides.get("list_ids")
            for each in Crosspost.where(Crosspost.account_id == self.account.id)
        }
        samples = {repr(chosen.get(post.id)): post for post, _ in self.slots}
        try:
            with at_once():
                crossposts = [Crosspost.find_or_blank(post, self.account) for post in samples.values()]
                return " or ".join(str(client_for(self.account, each).count_audience()) for each in crossposts)
        except Failure as error:
            return f"the list, whose size is not known ({error})"

    def carry_out(self, *, approved: bool) -> Job | None:
        """A long backlog is left to a job, which is returned."""
        if len(self.slots) <= AT_ONCE:
            transaction.commit(*[_ask(post, self.account, at, approved) for post, at in self.slots])
            return None
        job = jobs.add(
            ScheduleMany(self.account.id, [(post.id, post.path, at) for post, at in self.slots], approved),
            f"Schedule {counted(len(self.slots), 'post')} for {self.account.label}",
            lock=f"bulk-{self.account.id}",
            blog=self.slots[0][0].blog,
            once=True,
        )
        transaction.commit()
        return job


def schedule_many(job: Job, params: ScheduleMany) -> str:
    slots, approved = params.slots, params.approved
    account, outcomes = Account.get(params.account_id), Outcomes(job.outcomes)
    # What an earlier attempt scheduled may since have been moved or cancelled.
    for some in in_chunks((slot for slot in slots if not outcomes.is_done(slot[1])), AT_ONCE):
        asked = []
        for post_id, path, at in some:
            with outcomes.post(path):
                asked.append(_ask(Post.get(post_id), account, at, approved))
        jobs.record_outcomes(job, outcomes)
        transaction.commit(*asked)
        jobs.report(job, len(outcomes.by_path), len(slots))
    outcomes.conclude()
    return f"{counted(len(slots), 'post')} on the calendar."


def _ask(post: Post, account: Account, at: datetime, approved: bool) -> Crosspost:
    return actions.send_later(post, account, at=at, approval=approvals.give(post, account, at) if approved else None)


def posts_to_plan(blog: Blog, post_ids: Sequence[int], *, newest_first: bool) -> list[Post]:
    if not 0 < len(post_ids) <= MAX_POSTS:
        raise PermanentError(f"Select between 1 and {MAX_POSTS:,} posts.")
    query = select(Post).where(Post.blog_id == blog.id, Post.id.in_(post_ids)).options(selectinload(Post.source))
    return sorted(db.session.scalars(query), key=lambda post: (post.sort_date, post.path), reverse=newest_first)


def plan(posts: Sequence[Post], account: Account, times: Iterator[datetime]) -> Plan:
    """Give each post that can be sent the next of `times`. Nothing is saved."""
    records = Crosspost.where(Crosspost.account_id == account.id, Crosspost.post_id.in_([post.id for post in posts]))
    taken = {each.post_id: each.label for each in records if each.status not in lifecycle.IDLE}
    result, at = Plan(account), next(times)
    for post in posts:
        if reason := f"{account.label}: {taken[post.id]}." if post.id in taken else refusal(post, at):
            result.left_out.append((post, reason))
        else:
            result.slots.append((post, at))
            at = next(times)
    return result
