"""One send, from any point at which an earlier try stopped: look, draft, publish, and hand over to the poll."""

from webapp import jobs
from webapp.crossposting import copies
from webapp.crossposting.articles import article_for, post_of, require_sendable
from webapp.crossposting.clients import client_for
from webapp.crossposting.deploy import wait_for_deploy
from webapp.crossposting.requests import Confirm, CrosspostParams, Send, SendTest, assign
from webapp.errors import PermanentError, Postponed, Remedy
from webapp.http import Unreachable
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, JobState
from webapp.platforms.base import Ability, Platform, Throttled
from webapp.platforms.values import Article, RemotePost, RemoteState


def send(job: Job, params: Send) -> str:
    goal, patience = params.goal, params.patience
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status in ("published", "removed"):
        return "Nothing is left to do."
    client = client_for(crosspost.account, crosspost)
    if crosspost.started_at is None:
        # Nothing of ours can be there yet, so waiting for the site costs the platform no calls.
        _ready(crosspost, goal, patience)
    _begin(job, crosspost)
    copy = _look(crosspost, client)
    if copy and copy.state is not RemoteState.DRAFT:
        return _follow(crosspost, copy)

    article = _ready(crosspost, goal, patience)
    if client.hand_off:
        crosspost.sent = article.content
        return _rest(crosspost, "handoff", client.hand_off.why)
    if Ability.DRAFT in client.abilities:
        copy = _draft(crosspost, client, article, copy)
    if goal != "publish":
        return _rest(crosspost, goal)
    jobs.stop_if_cancelled(job)
    # Where publishing only flips a draft's state, the reply can say yes to a change that did not take.
    return _follow(crosspost, _publish(crosspost, client, article, copy), read_back=copy is not None)


def send_test(job: Job, params: SendTest) -> str:
    address = params.address
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job:
        return "A later request has taken over."
    client, article = client_for(crosspost.account, crosspost), article_for(crosspost)
    _fix_lookup(crosspost)
    copy = _look(crosspost, client)
    if copy and copy.state is not RemoteState.DRAFT:
        return _follow(crosspost, copy)
    client.send_test(article, _draft(crosspost, client, article, copy), address)
    crosspost.log(f"A test was sent to {address}.")
    return _rest(crosspost, "approval" if crosspost.status == "approval" else "draft", f"A test was sent to {address}.")


def give_up(job: Job, params: CrosspostParams) -> None:
    """Mark the record first, so that it is true even if taking back what was half made fails too."""
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status == "published":
        return
    if job.ends_as == JobState.CANCELLED and not crosspost.released:
        crosspost.become("draft" if crosspost.remote_id else "unsent", "Cancelled.")
        crosspost.send_at = None
    else:
        crosspost.fail("unconfirmed" if crosspost.released else "failed", job.message, job.remedy)
    transaction.commit(crosspost)
    locked_out = job.remedy is Remedy.FIX_CREDENTIALS and not crosspost.remote_id
    if crosspost.started_at and crosspost.account.can(Ability.READ) and not locked_out:
        take_back(crosspost)


def note_failure(job: Job, params: CrosspostParams) -> None:
    """A test or an update that fails leaves the copy as it was."""
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is job:
        if job.ends_as == JobState.CANCELLED:
            crosspost.note = ""
        else:
            crosspost.fail(crosspost.status, job.message, job.remedy)
        transaction.commit(crosspost)


def take_back(crosspost: Crosspost) -> None:
    """Settle a doubt, and remove a campaign that reached no one. Nothing that readers got is touched."""
    if not crosspost.released and not crosspost.account.can(Ability.MAIL):
        return
    client, job = client_for(crosspost.account, crosspost), crosspost.job
    copy = client.find(copies.lookup_for(crosspost))
    if copy and copy.state is RemoteState.LIVE:
        copies.went_live(crosspost, copy)
    elif copy and copy.state is RemoteState.SENDING and crosspost.status == "unconfirmed":
        _follow(crosspost, copy)
    elif _reached_no_one(crosspost, copy):
        crosspost.released = False
        if copy and client.withdraw(copy):
            crosspost.forget_copy()
            crosspost.log("The unsent campaign was removed.")
        if crosspost.status == "unconfirmed":
            crosspost.fail("failed", crosspost.error, crosspost.remedy)
        elif crosspost.status == "draft" and not crosspost.remote_id:
            crosspost.become("unsent", crosspost.note)
    if job and crosspost.status in ("published", "confirming"):
        jobs.dismiss(job)  # It went out after all, so the job's failure needs no attention.
    transaction.commit(crosspost)


def _reached_no_one(crosspost: Crosspost, copy: RemotePost | None) -> bool:
    # A copy that we knew of and is gone may have been read first.
    return copy.state in (RemoteState.DRAFT, RemoteState.UNSENT) if copy else not crosspost.remote_id


def _ready(crosspost: Crosspost, goal: str, patience: float) -> Article:
    require_sendable(post_of(crosspost))
    article = article_for(crosspost)
    if goal != "draft":
        wait_for_deploy(crosspost, article.canonical_url, patience)
    return article


def _begin(job: Job, crosspost: Crosspost) -> None:
    jobs.stop_if_cancelled(job)
    _fix_lookup(crosspost)
    if crosspost.status != "waiting" or crosspost.deployed_url:
        crosspost.become("sending")
    transaction.commit(crosspost)


def _fix_lookup(crosspost: Crosspost) -> None:
    lookup = copies.lookup_for(crosspost)
    crosspost.started_at, crosspost.first_url = lookup.started, lookup.urls[0]


def _look(crosspost: Crosspost, client: Platform) -> RemotePost | None:
    """What is already there. Raises if readers may have a copy that cannot be seen."""
    copy = client.find(copies.lookup_for(crosspost))
    if copy is None:
        if crosspost.released and (crosspost.remote_id or Ability.READ not in client.abilities):
            raise PermanentError(
                f"{client.label} may have published this, but does not show it. It is not sent again unless you say so."
            )
        crosspost.remote_id, crosspost.url, crosspost.released = None, None, False
        return None
    copies.require_unclaimed(crosspost, copy)
    if copy.state is RemoteState.UNSENT and client.withdraw(copy):
        crosspost.forget_copy()
        _fix_lookup(crosspost)
        return _look(crosspost, client)
    copies.saw(crosspost, copy)
    crosspost.released = copy.state is not RemoteState.DRAFT
    return copy


def _draft(crosspost: Crosspost, client: Platform, article: Article, draft: RemotePost | None) -> RemotePost:
    if draft and crosspost.sent == article.content:
        return draft  # With whatever the owner has done to it there.
    if draft:
        copies.guard_edits(crosspost, draft, article)
    # If this write fails half way, what it leaves must not pass for the owner's edit or for a checked draft.
    crosspost.sent, crosspost.fingerprint = None, ""
    draft = client.draft(article, copies.lookup_for(crosspost), draft)
    copies.wrote(crosspost, article, draft)
    transaction.commit()
    return draft


def _publish(crosspost: Crosspost, client: Platform, article: Article, draft: RemotePost | None) -> RemotePost:
    crosspost.sent, crosspost.released = article.content, True
    transaction.commit()
    try:
        return client.publish(article, copies.lookup_for(crosspost), draft)
    except (PermanentError, Throttled, Unreachable, Postponed):
        # Only these prove that nothing happened.
        crosspost.released = False
        transaction.commit()
        raise


def _follow(crosspost: Crosspost, copy: RemotePost, *, read_back: bool = False) -> str:
    account = crosspost.account
    if copy.state is RemoteState.LIVE and not read_back:
        copies.went_live(crosspost, copy)
    elif account.can(Ability.READ):
        copies.saw(crosspost, copy)
        crosspost.become("confirming", copy.note)
        assign(crosspost, Confirm(crosspost.id), "Confirm “{}” on {}")
    else:
        raise PermanentError(copy.note)
    transaction.commit(crosspost)
    return crosspost.url or ""


def _rest(crosspost: Crosspost, status: str, note: str = "") -> str:
    crosspost.become(status, note)
    transaction.commit(crosspost)
    return f"{crosspost.label}. {note}".strip()
