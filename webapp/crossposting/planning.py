"""Planning a batch of sends: which posts go, when, and why the others are skipped. A plan saves nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import msgspec
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from webapp.crossposting import actions, approvals, traces
from webapp.crossposting.articles import why_not_for
from webapp.crossposting.available import Action, available
from webapp.crossposting.public import refusal
from webapp.errors import PermanentError
from webapp.installation.times import spell
from webapp.models import Account, Blog, Crosspost, Post, db
from webapp.models.crosspost import Approval, Status
from webapp.platforms.base import Ability
from webapp.platforms.values import short_hash

MAX_POSTS = 1000


class SendRequest(msgspec.Struct, frozen=True):
    """One send of a confirmed plan, in a form that a job can keep."""

    post_id: int
    path: str
    at: datetime | None = None
    approval: Approval | None = None


@dataclass(frozen=True)
class PlannedSend:
    post: Post
    crosspost: Crosspost  # A blank one, if nothing has been asked for yet.
    at: datetime | None

    @property
    def is_update(self) -> bool:
        return self.crosspost.status is Status.PUBLISHED


@dataclass
class SendPlan:
    account: Account
    sends: list[PlannedSend] = field(default_factory=list)
    skipped: list[tuple[Post, str]] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        """Equal for equal plans, so that what is confirmed is what was shown. It covers each mail's text and lists."""
        sends = [(send.post.id, str(send.at)) for send in self.sends]
        mails = [approvals.text_of(send.crosspost) for send in self.sends if self.account.can(Ability.MAIL)]
        return short_hash([self.account.id, sends, mails])

    def audiences(self) -> list[tuple[int, ...]]:
        """Return each choice of lists that a mail would go to. A post may have lists of its own."""
        chosen = {approvals.chosen_lists(send.crosspost) for send in self.sends}
        return sorted(list_ids for list_ids in chosen if approvals.has_audience(self.account, list_ids))

    def requests(self, *, approved: bool = False) -> list[SendRequest]:
        """Return the sends to ask for. With `approved`, each mail carries a yes for its text, lists and time."""
        approved = approved and self.account.can(Ability.MAIL)
        return [
            SendRequest(
                send.post.id,
                send.post.path,
                send.at,
                approvals.approval_for(send.crosspost, send.at) if approved else None,
            )
            for send in self.sends
        ]


def posts_to_plan(blog: Blog, post_ids: Sequence[int], *, newest_first: bool = False) -> list[Post]:
    """Return the posts oldest first, so that they end up on the platform in the blog's order."""
    require_few(post_ids)
    query = select(Post).where(Post.blog_id == blog.id, Post.id.in_(post_ids)).options(selectinload(Post.source))
    return sorted(db.session.scalars(query), key=lambda post: (post.sort_date, post.path), reverse=newest_first)


def require_few(post_ids: Sequence[int]) -> None:
    if not 0 < len(post_ids) <= MAX_POSTS:
        raise PermanentError(f"Select between 1 and {MAX_POSTS:,} posts.")


def plan(posts: Sequence[Post], account: Account, times: Iterator[datetime] | None = None) -> SendPlan:
    """Plan to send each post that can be sent: now, or at the next of `times`."""
    rows = Crosspost.where(Crosspost.account_id == account.id, Crosspost.post_id.in_([post.id for post in posts]))
    by_post = {crosspost.post_id: crosspost for crosspost in rows}
    result = SendPlan(account)
    at = next(times) if times else None
    for post in posts:
        crosspost = by_post.get(post.id) or Crosspost.blank(post, account)
        if reason := _reason_to_skip(post, crosspost, at):
            result.skipped.append((post, reason))
            continue
        result.sends.append(PlannedSend(post, crosspost, at))
        at = next(times) if times else None
    return result


def ask(account: Account, request: SendRequest) -> Crosspost:
    """Ask for one send of a plan, or raise the reason why it has to be skipped after all."""
    post = Post.get(request.post_id)
    crosspost = Crosspost.find_or_blank(post, account)
    if reason := _reason_to_skip(post, crosspost, request.at):
        raise PermanentError(reason)
    if crosspost.status is Status.PUBLISHED:
        actions.update_later(crosspost)
        return crosspost
    return actions.send_later(post, account, at=request.at, approval=request.approval)


def _reason_to_skip(post: Post, crosspost: Crosspost, at: datetime | None) -> str | None:
    if post.is_page:
        return "It is a page, and pages are sent only one by one."
    if crosspost.status is Status.SCHEDULED:
        return f"It is already scheduled for {spell(crosspost.moment)}."
    # This refuses every unlisted post, since a yes to one was not given for a batch.
    if reason := refusal(post, at) or why_not_for(post, crosspost.account.platform):
        return reason
    if crosspost.status is Status.UNSENT:
        trace = traces.unanswered_trace(crosspost)
        return traces.in_words(trace, crosspost.account.label) if trace else None
    wanted = {Action.SCHEDULE} if at else {Action.PUBLISH, Action.UPDATE}
    return None if wanted & available(crosspost, at) else f"{crosspost.account.label}: {crosspost.label}."
