"""What the owner, a rule or a command can ask for. Each request adds to the transaction."""

from datetime import datetime
from typing import Literal

from webapp import jobs
from webapp.crossposting.articles import article_for, canonical_url, post_of, require_sendable
from webapp.errors import PermanentError, Remedy
from webapp.models import Account, Crosspost, Job, JobState, Post, now
from webapp.platforms.base import Ability
from webapp.platforms.fields import web_address

Goal = Literal["publish", "draft", "approval"]
SENDABLE = ("unsent", "draft", "approval", "failed", "scheduled")
DEPLOY_PATIENCE = 6 * 3600


class CrosspostParams(jobs.Params, frozen=True):
    crosspost_id: int


class Send(CrosspostParams, frozen=True):
    kind = "send"
    goal: str
    patience: float


class SendTest(CrosspostParams, frozen=True):
    kind = "send_test"
    address: str


class Update(CrosspostParams, frozen=True):
    kind = "update_crosspost"
    overwrite: bool
    patience: float


class Confirm(CrosspostParams, frozen=True):
    kind = "confirm_crosspost"


def send_later(
    post: Post,
    account: Account,
    *,
    at: datetime | None = None,
    goal: Goal = "publish",
    approved: bool = False,
    patience: float = DEPLOY_PATIENCE,
) -> Crosspost:
    """Send the post, now or `at` a time. A send that is under way, done or in doubt is left as it is.

    The goal "approval" prepares it and waits for the owner. So does any mail that is not `approved`.
    """
    require_sendable(post, at)
    if goal == "draft" and not account.can(Ability.DRAFT):
        raise PermanentError(f"{account.label} has no drafts.")
    crosspost = Crosspost.of(post, account)
    if crosspost.claim(*SENDABLE):
        crosspost.goal = "approval" if goal == "publish" and account.can(Ability.MAIL) and not approved else goal
        _start(crosspost, at, patience)
    return crosspost


def reschedule(crosspost: Crosspost, at: datetime) -> None:
    require_sendable(post_of(crosspost), at)
    if not crosspost.claim("scheduled") or crosspost.job is None:
        raise PermanentError("That send is no longer scheduled.")
    jobs.move(crosspost.job, at)
    crosspost.send_at = at


def cancel(crosspost: Crosspost) -> None:
    """A send that has begun stops before readers notice it, if it still can."""
    if crosspost.job and crosspost.job.is_open:
        jobs.cancel(crosspost.job)
    if crosspost.claim("scheduled", "queued", "waiting", "approval", "handoff") and not crosspost.released:
        crosspost.become("draft" if crosspost.remote_id else "unsent", "Cancelled.")
        crosspost.send_at = None


def retry(crosspost: Crosspost) -> None:
    """Look again, then do what is left of the last request."""
    if crosspost.status == "published":
        update_later(crosspost)
    elif crosspost.claim("failed", "unconfirmed"):
        _start(crosspost)
    elif crosspost.job and crosspost.job.status == JobState.RETRYING:
        jobs.retry(crosspost.job)


def send_again(crosspost: Crosspost) -> None:
    """The owner has looked, and says that the platform does not have it."""
    require_sendable(post_of(crosspost))
    if crosspost.claim("unconfirmed", "removed"):
        crosspost.log("You said that it is not there.")
        crosspost.released = False
        if crosspost.status == "removed" or crosspost.account.can(Ability.MAIL):
            crosspost.forget_copy()
        crosspost.goal = "approval" if crosspost.account.can(Ability.MAIL) else "publish"
        _start(crosspost)


def send_anyway(crosspost: Crosspost) -> None:
    """For a site that turns robots away."""
    crosspost.deployed_url = canonical_url(post_of(crosspost))
    if crosspost.job and crosspost.job.state == JobState.WAITING and not crosspost.job.ends_as:
        jobs.move(crosspost.job, now())
    elif crosspost.remedy is Remedy.SEND_ANYWAY:
        retry(crosspost)


def update_later(
    crosspost: Crosspost, *, at: datetime | None = None, overwrite: bool = False, patience: float = DEPLOY_PATIENCE
) -> None:
    if not crosspost.account.can(Ability.UPDATE):
        raise PermanentError(f"A copy on {crosspost.account.label} cannot be updated from here.")
    require_sendable(post_of(crosspost))
    if crosspost.claim("published"):
        crosspost.send_at = at or now()
        crosspost.become("published", "An update is on its way.")
        assign(crosspost, Update(crosspost.id, overwrite, patience), "Update “{}” on {}", at)


def overwrite(crosspost: Crosspost) -> None:
    """Replace what was edited on the platform."""
    if crosspost.status == "published":
        update_later(crosspost, overwrite=True)
    elif crosspost.claim("failed"):
        crosspost.fingerprint = ""
        _start(crosspost)


def send_test_later(post: Post, account: Account, address: str) -> Crosspost:
    require_sendable(post)
    if not account.can(Ability.MAIL) or "@" not in address:
        raise PermanentError("A test needs a mailing list's account and an email address.")
    crosspost = Crosspost.of(post, account)
    if not crosspost.claim("unsent", "draft", "approval", "failed") or crosspost.released:
        raise PermanentError("This mail is already scheduled or on its way.")
    crosspost.note = "Sending a test."
    assign(crosspost, SendTest(crosspost.id, address.strip()), "Test “{}” on {}")
    return crosspost


def mark_published(crosspost: Crosspost, url: str) -> None:
    """The owner has seen the copy, at this address."""
    address = web_address(url.strip(), "The copy's address")
    if crosspost.claim("unsent", "handoff", "unconfirmed", "failed"):
        _retire_job(crosspost)
        crosspost.url, crosspost.published_at, crosspost.released = address, now(), True
        crosspost.sent = crosspost.sent or (article_for(crosspost).content if crosspost.post else None)
        crosspost.become("published", "Confirmed by you.")


def mark_current(crosspost: Crosspost) -> None:
    """The copy is good as it is, until the post changes again."""
    if crosspost.claim("published"):
        _retire_job(crosspost)
        crosspost.sent, crosspost.outdated = article_for(crosspost).content, False
        crosspost.become("published")
        crosspost.log("Marked as current.")


def dismiss(crosspost: Crosspost) -> None:
    crosspost.dismissed = True
    if crosspost.job:
        jobs.dismiss(crosspost.job)


def assign(crosspost: Crosspost, params: CrosspostParams, title: str, at: datetime | None = None) -> Job:
    """Put the record in the hands of a new job. An earlier job that is no longer named here leaves it alone."""
    account = crosspost.account
    _retire_job(crosspost)
    crosspost.job = job = jobs.add(
        params, title.format(crosspost.title, account.label), blog=crosspost.blog, account=account, at=at
    )
    return job


def _start(crosspost: Crosspost, at: datetime | None = None, patience: float = DEPLOY_PATIENCE) -> None:
    crosspost.send_at = at or now()
    crosspost.become("scheduled" if at and at > now() else "queued")
    title = "Send “{}” to {}" if crosspost.goal == "publish" else "Prepare “{}” for {}"
    assign(crosspost, Send(crosspost.id, crosspost.goal, patience), title, at)


def _retire_job(crosspost: Crosspost) -> None:
    if job := crosspost.job:
        jobs.dismiss(job)
        if job.state in ("waiting", "retrying") and not job.ends_as:
            jobs.cancel(job)
        crosspost.job = None
