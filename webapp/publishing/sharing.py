"""Turning a share that the owner has confirmed into a cross-post, once the post is live."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from webapp.blogs import rows
from webapp.crossposting import actions, approvals, comparing, lifecycle, updating
from webapp.crossposting.articles import overrides_from
from webapp.crossposting.available import Action, available
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Approval, Status
from webapp.models.publication import Purpose, Share
from webapp.platforms.values import Value
from webapp.publishing.planning import Plan


def yes_to(
    plan: Plan,
    account: Account,
    at: datetime | None,
    delay_minutes: int = 0,
    overrides: Mapping[str, Value] | None = None,
) -> Approval:
    """Return a yes to mailing the planned post, once it has been published now or `at` a time."""
    crosspost = as_overridden(planned_post(plan), account, overrides or {})
    return approvals.give_ahead(crosspost, (at or now()) + timedelta(minutes=delay_minutes))


def planned_post(plan: Plan) -> Post:
    """Return the post as the index will have it. It is for reading, and is never saved."""
    post = plan.edit.post
    file = rows.ParsedFile(plan.path, "", plan.reading, plan.content)
    return rows.unsaved(plan.edit.blog, post.id if post else 0, file)


def as_overridden(post: Post, account: Account, changes: Mapping[str, Value]) -> Crosspost:
    """Return a stand-in for the cross-post as a share with these changes would find it. It is never saved."""
    stored = Crosspost.find(post, account)
    crosspost = Crosspost.blank(post, account, unlisted_allowed=bool(stored and stored.unlisted_allowed))
    crosspost.overrides = overrides_from(crosspost, {**(stored.overrides if stored else {}), **changes})
    return crosspost


def start(post: Post, share: Share, at: datetime | None) -> Crosspost:
    """Ask for the share's cross-post, now or `at` a time. One that is under way or published is left as it is."""
    crosspost = Crosspost.of(post, Account.get(share.account_id))
    lifecycle.hold(crosspost)
    transaction.announce(crosspost)
    if share.purpose is Purpose.UPDATE:
        _update(crosspost, share, at)
    elif share.purpose is Purpose.AGAIN:
        _repeat(crosspost, share, at)
    elif crosspost.status in lifecycle.IDLE:
        _take_overrides(crosspost, share)
        approval = approvals.carried_over(crosspost, share.approval)
        actions.send_later(post, crosspost.account, at=None if crosspost.released else at, approval=approval)
    elif crosspost.status in (Status.UNCONFIRMED, Status.REMOVED):
        raise PermanentError(f"It was not sent, as its status on {crosspost.account.label} is “{crosspost.label}”.")
    return crosspost


def _update(crosspost: Crosspost, share: Share, at: datetime | None) -> None:
    _take_overrides(crosspost, share)
    comparing.compare(crosspost)  # The job that compares may not have run yet.
    if Action.OVERWRITE in available(crosspost):
        raise PermanentError(f"It was written or edited on {crosspost.account.label}, so it was left alone.")
    if crosspost.outdated or crosspost.error or crosspost.status is not Status.PUBLISHED:
        actions.update_later(crosspost, at=at)


def _repeat(crosspost: Crosspost, share: Share, at: datetime | None) -> None:
    if crosspost.status_at != share.follows:
        raise PermanentError(f"It has moved on since you asked, so it was not sent to {crosspost.account.label} again.")
    _take_overrides(crosspost, share)
    if crosspost.status is Status.PUBLISHED:
        actions.announce_again(crosspost, at)
    else:
        actions.send_again(crosspost, approvals.carried_over(crosspost, share.approval), at=at)


def _take_overrides(crosspost: Crosspost, share: Share) -> None:
    if share.overrides:
        updating.set_overrides(crosspost, crosspost.overrides | share.overrides)
