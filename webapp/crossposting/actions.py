"""Carrying out what the owner, a rule or a command asks of a cross-post. Each adds to the current transaction."""

from collections.abc import Callable
from datetime import datetime
from urllib.parse import urlsplit

from webapp import jobs
from webapp.crossposting import comparing, lifecycle
from webapp.crossposting.articles import (
    article_for,
    awaited_url,
    current_article,
    post_of,
    refusal_for,
    require_sendable,
)
from webapp.crossposting.available import NEED_THE_POST, Action, available
from webapp.crossposting.params import DEPLOY_PATIENCE, Send, SendTest, Update, assign, assign_relink
from webapp.crossposting.public import canonical_url
from webapp.errors import PermanentError
from webapp.models import Account, Crosspost, JobState, Post, now
from webapp.models.crosspost import UNDER_WAY, Approval, Goal, Status
from webapp.platforms.base import Ability
from webapp.platforms.fields import checked_url


class NotAvailable(PermanentError):
    """The action is not among those that `available` gives."""


def send_later(
    post: Post,
    account: Account,
    *,
    at: datetime | None = None,
    goal: Goal = Goal.PUBLISH,
    approval: Approval | None = None,
    patience: float = DEPLOY_PATIENCE,
) -> Crosspost:
    """Send the post, now or `at` a time. A send that is under way, done or in doubt is left as it is.

    A mail without an approval that covers it is prepared, and then waits for the owner.
    """
    require_sendable(Crosspost.find_or_blank(post, account), at)
    crosspost = Crosspost.of(post, account)
    send(crosspost, at=at, goal=goal, approval=approval, patience=patience)
    return crosspost


def send(
    crosspost: Crosspost,
    *,
    at: datetime | None = None,
    goal: Goal = Goal.PUBLISH,
    approval: Approval | None = None,
    patience: float = DEPLOY_PATIENCE,
) -> None:
    """Do as `send_later` does, for a cross-post that has its row."""
    status = lifecycle.hold(crosspost)
    require_sendable(crosspost, at)
    if goal is Goal.DRAFT and not crosspost.account.can(Ability.DRAFT):
        raise PermanentError(f"{crosspost.account.label} has no drafts.")
    if status is Status.SCHEDULED and goal is Goal.DRAFT:
        _require(crosspost, Action.DRAFT)
    if (Action.SCHEDULE if at else Action.PUBLISH) in available(crosspost, at):
        _start(crosspost, goal, at, approval, patience)


def send_test_later(post: Post, account: Account, address: str) -> Crosspost:
    return send_test(Crosspost.of(post, account), address)


def send_test(crosspost: Crosspost, address: str) -> Crosspost:
    if not crosspost.account.can(Ability.MAIL) or "@" not in address:
        raise PermanentError("A test needs a mailing list's account and an email address.")
    _require(crosspost, Action.TEST)
    _stop_job(crosspost)
    lifecycle.request_test(crosspost)
    assign(crosspost, SendTest(crosspost.id, address.strip()), "Test “{}” on {}")
    return crosspost


def approve(crosspost: Crosspost, approval: Approval) -> None:
    """Say yes to a scheduled mail, for the date that it has."""
    if lifecycle.hold(crosspost) is Status.SCHEDULED and crosspost.approval == approval:
        return
    _require(crosspost, Action.APPROVE)
    if approval.at != crosspost.send_at:
        raise PermanentError("The mail has been moved since this page was shown. Look at it again.")
    lifecycle.approve(crosspost, approval)
    comparing.compare(crosspost)


def reschedule(crosspost: Crosspost, at: datetime) -> None:
    """Give a scheduled send another time. A mail's approval was for the old one."""
    _require(crosspost, Action.MOVE)
    require_sendable(crosspost, at)
    if job := crosspost.active_job:
        jobs.move(job, at)
    lifecycle.change_date(crosspost, at)
    comparing.compare(crosspost)


def pause(crosspost: Crosspost) -> None:
    """Keep a scheduled send on the calendar, but hold it back until it is resumed."""
    if lifecycle.hold(crosspost) is Status.SCHEDULED and not crosspost.paused:
        _stop_job(crosspost)
        lifecycle.hand_to(crosspost, None)
        lifecycle.set_paused(crosspost, True)


def resume(crosspost: Crosspost) -> None:
    """Let a paused send go at its time, or now if that has passed. A mail then needs a new yes."""
    _require(crosspost, Action.RESUME)
    lifecycle.set_paused(crosspost, False)
    _start(crosspost, crosspost.goal, crosspost.send_at, None if crosspost.is_overdue else crosspost.approval)


def doubt(crosspost: Crosspost, reason: str) -> None:
    """Stop a send that may have been made already, and ask the owner about it."""
    _stop_job(crosspost)
    lifecycle.hand_to(crosspost, None)
    lifecycle.doubt(crosspost, reason)


def cancel(crosspost: Crosspost) -> None:
    """Call off what was asked for. A job that is running stops before readers notice, if it still can."""
    _require(crosspost, Action.CANCEL)
    job, status = crosspost.active_job, crosspost.status
    if job:
        jobs.cancel(job)
    if job is None or (status in lifecycle.PENDING and job.state is not JobState.RUNNING):
        lifecycle.cancel(crosspost)


def retry(crosspost: Crosspost) -> None:
    """Look at the platform again, then do what is left of the last request, on its date if that is still to come."""
    _require(crosspost, Action.RETRY)
    if job := crosspost.active_job:
        jobs.retry(job)
    else:
        _repeat(crosspost)


def look_again(crosspost: Crosspost, goal: Goal, approval: Approval | None, patience: float) -> None:
    """Retry a send whose outcome is unknown, on new terms in case it turns out that no reader got it."""
    _require(crosspost, Action.RETRY)
    _start(crosspost, goal, None, approval, patience)


def send_anyway(crosspost: Crosspost) -> None:
    """Stop waiting for the post's URL, as for a site that turns robots away."""
    _require(crosspost, Action.SEND_ANYWAY)
    lifecycle.accept_url(crosspost, awaited_url(crosspost))
    job = crosspost.active_job
    if job is None:
        _repeat(crosspost)
    elif job.state is not JobState.RUNNING:
        jobs.move(job, now())


def send_again(
    crosspost: Crosspost,
    approval: Approval | None = None,
    patience: float = DEPLOY_PATIENCE,
    at: datetime | None = None,
) -> None:
    """Send it anew, because the owner has looked and says that the platform does not have it."""
    _require(crosspost, Action.SEND_AGAIN)
    lifecycle.overrule_doubt(crosspost)
    if crosspost.status is Status.REMOVED or crosspost.account.can(Ability.MAIL):
        lifecycle.forget_remote(crosspost)
    _start(crosspost, Goal.PUBLISH, at, approval, patience)


def announce_again(crosspost: Crosspost, at: datetime | None = None) -> None:
    """Follow a published announcement with another. No button, batch, rule or retry comes here: only a share does."""
    _require(crosspost, Action.ANNOUNCE_AGAIN)
    lifecycle.file_announcement(crosspost)
    _start(crosspost, Goal.PUBLISH, at, None)


def update_later(crosspost: Crosspost, *, at: datetime | None = None, patience: float = DEPLOY_PATIENCE) -> None:
    _require(crosspost, Action.UPDATE)
    _start_update(crosspost, at=at, patience=patience)


def overwrite(crosspost: Crosspost, patience: float = DEPLOY_PATIENCE) -> None:
    """Replace what was written on the platform with the post."""
    _require(crosspost, Action.OVERWRITE)
    if crosspost.status is Status.PUBLISHED:
        _start_update(crosspost, overwrite=crosspost.edited, patience=patience)
        return
    lifecycle.give_up_their_version(crosspost)
    goal = Goal.DRAFT if crosspost.status is Status.DRAFT else crosspost.goal
    _start(crosspost, goal, None, crosspost.approval, patience)


def keep(crosspost: Crosspost) -> None:
    """Keep what is on the platform as it is, until the post changes again. A send that stopped at it goes on."""
    _require(crosspost, Action.KEEP)
    lifecycle.keep_their_version(crosspost, article_for(crosspost))
    if crosspost.status is Status.FAILED:
        _repeat(crosspost)
        return
    _stop_job(crosspost)
    lifecycle.set_note(crosspost, "")


def mark_published(crosspost: Crosspost, typed_url: str) -> None:
    url = checked_url(typed_url.strip(), "The cross-post's URL")
    parts = urlsplit(url)
    if "." not in (parts.hostname or "") or not parts.path.strip("/"):
        raise PermanentError(f"“{typed_url.strip()}” is not the URL of a post. Copy it from your browser.")
    _require(crosspost, Action.MARK_PUBLISHED)
    _stop_job(crosspost)
    lifecycle.mark_published(crosspost, url, current_article(crosspost))


def unmatch(crosspost: Crosspost) -> None:
    _require(crosspost, Action.UNMATCH)
    _stop_job(crosspost)
    lifecycle.hand_to(crosspost, None)
    lifecycle.unmatch(crosspost)


def allow_unlisted(crosspost: Crosspost) -> None:
    _require(crosspost, Action.ALLOW_UNLISTED)
    lifecycle.allow_unlisted(crosspost)
    comparing.compare(crosspost)


def dismiss(crosspost: Crosspost) -> None:
    _require(crosspost, Action.DISMISS)
    lifecycle.dismiss(crosspost)
    if crosspost.job:
        jobs.dismiss(crosspost.job)


# The actions that need nothing but a click.
BUTTONS: dict[Action, Callable[[Crosspost], None]] = {
    Action.RETRY: retry,
    Action.CANCEL: cancel,
    Action.RESUME: resume,
    Action.SEND_ANYWAY: send_anyway,
    Action.SEND_AGAIN: send_again,
    Action.UPDATE: update_later,
    Action.OVERWRITE: overwrite,
    Action.KEEP: keep,
    Action.UNMATCH: unmatch,
    Action.DISMISS: dismiss,
}


def _require(crosspost: Crosspost, action: Action) -> None:
    """Lock the cross-post's row, and refuse an action that is not available."""
    lifecycle.hold(crosspost)
    if action in available(crosspost):
        return
    needs_post = action in (*NEED_THE_POST, Action.RETRY, Action.APPROVE)
    reason = refusal_for(crosspost) if needs_post and crosspost.status not in UNDER_WAY else None
    status = f"Its status on {crosspost.account.label} is “{crosspost.label}”."
    raise NotAvailable(reason or f"That cannot be done with this cross-post now. {status}")


def _repeat(crosspost: Crosspost) -> None:
    if crosspost.status is Status.PUBLISHED and crosspost.relinks:
        assign_relink(crosspost, canonical_url(post_of(crosspost)))  # An update would send what nobody asked for.
    elif crosspost.status is Status.PUBLISHED:
        _start_update(crosspost)
    else:
        _start(crosspost, crosspost.goal, crosspost.send_at, crosspost.approval)


def _start(
    crosspost: Crosspost, goal: Goal, at: datetime | None, approval: Approval | None, patience: float = DEPLOY_PATIENCE
) -> None:
    _stop_job(crosspost)
    # Looking for what readers may have is not put off.
    lifecycle.request(crosspost, goal, None if crosspost.may_be_out else at, approval)
    only_prepares = goal is Goal.DRAFT or crosspost.will_ask_for_approval
    title = "Prepare “{}” for {}" if only_prepares else "Send “{}” to {}"
    assign(crosspost, Send(crosspost.id, patience), title, crosspost.send_at)
    comparing.compare(crosspost)


def _start_update(
    crosspost: Crosspost, *, at: datetime | None = None, overwrite: bool = False, patience: float = DEPLOY_PATIENCE
) -> None:
    _stop_job(crosspost)
    lifecycle.request_update(crosspost, at)
    assign(crosspost, Update(crosspost.id, overwrite, patience), "Update “{}” on {}", at)


def _stop_job(crosspost: Crosspost) -> None:
    """Cancel the cross-post's job if it is still at work, or dismiss it if it failed."""
    if job := crosspost.active_job:
        jobs.cancel(job)
    elif crosspost.job:
        jobs.dismiss(crosspost.job)
