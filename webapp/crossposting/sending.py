"""One send, from any point at which an earlier try stopped: look, draft, publish, and hand over to the poll."""

from webapp import jobs
from webapp.crossposting import approvals, digest_history, earlier, health, images, lifecycle, remote
from webapp.crossposting.articles import awaited_url, require_sendable
from webapp.crossposting.clients import client_for
from webapp.crossposting.deploy import wait_for_deploy
from webapp.crossposting.freshness import wait_for_sync
from webapp.crossposting.lookups import lookup_for
from webapp.crossposting.params import CrosspostParams, Send, SendTest
from webapp.errors import PermanentError, Postponed, Remedy
from webapp.http import Unreachable
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, JobState
from webapp.models.crosspost import Goal, Status
from webapp.platforms.base import Ability, Platform, Throttled
from webapp.platforms.values import Article, RemotePost, RemoteState


def send(job: Job, params: Send) -> str:
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status not in lifecycle.PENDING:
        return "Nothing is left to do."
    client = client_for(crosspost.account, crosspost)
    if crosspost.started_at is None and not crosspost.may_be_out:
        # Nothing of ours can be there yet, so waiting for the site costs the platform no calls.
        _wait_until_ready(crosspost, params.patience)
    _begin(job, crosspost)
    found = _look(crosspost, client, is_for_readers=crosspost.goal is Goal.PUBLISH)
    if found and found.state is not RemoteState.DRAFT:
        return _follow(crosspost, found)
    if crosspost.digest:
        digest_history.leave_out_mailed(crosspost, client)

    _wait_until_ready(crosspost, params.patience)
    _begin(job, crosspost)
    require_sendable(crosspost)  # The post may have been withdrawn while the site was asked.
    article, text = images.article_to_send(crosspost), approvals.text_of(crosspost)
    _hold_unless_cancelled(job, crosspost)  # Looking the images up takes a while.
    require_sendable(crosspost)
    transaction.commit()
    if client.hand_off:
        lifecycle.hand_off(crosspost, article, client.hand_off.why)
        return _conclude(crosspost)
    draft = _write_draft(crosspost, client, article, found) if Ability.DRAFT in client.abilities else None

    _hold_unless_cancelled(job, crosspost)
    if crosspost.goal is Goal.DRAFT:
        lifecycle.save_draft(crosspost)
        return _conclude(crosspost)
    require_sendable(crosspost)  # The post may have been locked or withdrawn while the draft was written.
    if Ability.MAIL in client.abilities:
        assert draft
        reason = approvals.lapse_at_release(crosspost, text, draft) if crosspost.approval else ""
        if reason is not None:
            lifecycle.ask_for_approval(crosspost, reason)
            return _conclude(crosspost)
    # Where publishing only flips a draft's state, the reply can say yes to a change that did not take.
    return _follow(crosspost, _publish(crosspost, client, article, draft), read_back=draft is not None)


def send_test(job: Job, params: SendTest) -> str:
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job:
        return "A later request has taken over."
    wait_for_sync(crosspost.blog)
    require_sendable(crosspost)
    client, article = client_for(crosspost.account, crosspost), images.article_to_send(crosspost)
    lifecycle.keep_lookup(crosspost, lookup_for(crosspost))
    found = _look(crosspost, client, is_for_readers=False)
    if found and found.state is not RemoteState.DRAFT:
        _hold_unless_cancelled(job, crosspost)
        return _follow(crosspost, found)
    draft = _write_draft(crosspost, client, article, found)
    # An edited campaign is tested as it would be mailed.
    client.send_test((crosspost.theirs or article) if crosspost.edited else article, draft, params.address)

    note = f"A test was sent to {params.address}."
    status = lifecycle.hold(crosspost)
    lifecycle.log(crosspost, note)
    if crosspost.job is job:
        if status is not Status.APPROVAL:
            lifecycle.save_draft(crosspost)
        lifecycle.set_note(crosspost, note)
    transaction.commit(crosspost)
    return note


def give_up(job: Job, params: CrosspostParams) -> None:
    """Record how a send ended, then take back what it half made. The record is true even if that fails too."""
    crosspost = Crosspost.get(params.crosspost_id)
    status = lifecycle.hold(crosspost)
    if crosspost.job is not job or status is Status.PUBLISHED:
        return
    if status in lifecycle.PENDING:
        if job.ends_as is JobState.CANCELLED:
            lifecycle.cancel(crosspost)
        elif crosspost.may_be_out:
            lifecycle.lose_track(crosspost, job.message, job.remedy)
        else:
            lifecycle.fail(crosspost, job.message, job.remedy)
    transaction.commit(crosspost)
    is_locked_out = job.remedy is Remedy.FIX_CREDENTIALS and not crosspost.remote_id
    if crosspost.started_at and crosspost.account.can(Ability.READ) and not is_locked_out:
        take_back(crosspost)


def note_failure(job: Job, params: CrosspostParams) -> None:
    """Record that a test or an update failed or was cancelled. The status stays as it was."""
    crosspost = Crosspost.get(params.crosspost_id)
    lifecycle.hold(crosspost)
    if crosspost.job is not job:
        return
    if job.ends_as is not JobState.CANCELLED:
        lifecycle.set_error(crosspost, job.message, job.remedy)
    elif not crosspost.error:
        lifecycle.set_note(crosspost, "")
    transaction.commit(crosspost)


def take_back(crosspost: Crosspost) -> None:
    """Settle an unknown outcome, and remove a campaign that reached no one. Nothing that readers got is touched."""
    if crosspost.in_doubt or not (crosspost.released or crosspost.account.can(Ability.MAIL)):
        return
    client, job = client_for(crosspost.account, crosspost), crosspost.job
    found = client.find(lookup_for(crosspost))
    if lifecycle.hold(crosspost) in (*lifecycle.PENDING, Status.PUBLISHED):
        return  # The owner has acted meanwhile.
    if found and found.state is RemoteState.LIVE:
        remote.record_live(crosspost, found)
    elif found and found.state is RemoteState.SENDING and crosspost.status is Status.UNCONFIRMED:
        _follow(crosspost, found)
    elif _reached_no_one(crosspost, found):
        if crosspost.status is Status.UNCONFIRMED:
            lifecycle.fail(crosspost, crosspost.error, crosspost.remedy)
        lifecycle.set_released(crosspost, False)
        if found and _discard(crosspost, client, found) and lifecycle.hold(crosspost) is Status.DRAFT:
            lifecycle.lose_draft(crosspost, crosspost.note)
    if job and crosspost.status in (Status.PUBLISHED, Status.CONFIRMING):
        jobs.dismiss(job)  # It went out after all, so the job's failure needs no attention.
    transaction.commit(crosspost)


def _reached_no_one(crosspost: Crosspost, found: RemotePost | None) -> bool:
    if found:
        return found.state in (RemoteState.DRAFT, RemoteState.UNSENT)
    return not crosspost.remote_id  # One that we knew of and that is gone may have been read first.


def _discard(crosspost: Crosspost, client: Platform, unread: RemotePost) -> bool:
    """Get a campaign that reached no one out of the way, and say whether it is. The owner's edits are never deleted."""
    lifecycle.observe(crosspost, unread)
    if crosspost.edited and unread.state is RemoteState.UNSENT:
        lifecycle.set_aside(crosspost)
        lifecycle.log(crosspost, f"The unsent mail was left in {client.label}, as it holds your edits.")
        return True
    if crosspost.edited or not client.withdraw(unread):
        return False
    lifecycle.forget_remote(crosspost)
    lifecycle.log(crosspost, "The unsent mail was removed.")
    return True


def _wait_until_ready(crosspost: Crosspost, patience: float) -> None:
    wait_for_sync(crosspost.blog)
    require_sendable(crosspost)
    if crosspost.goal is Goal.PUBLISH:
        wait_for_deploy(crosspost, awaited_url(crosspost), patience)


def _hold_unless_cancelled(job: Job, crosspost: Crosspost) -> None:
    """Lock the row, then ask. Whoever takes a cross-post from its job cancels the job under the same lock."""
    lifecycle.hold(crosspost)
    jobs.stop_if_cancelled(job)


def _begin(job: Job, crosspost: Crosspost) -> None:
    _hold_unless_cancelled(job, crosspost)
    lifecycle.keep_lookup(crosspost, lookup_for(crosspost))
    still_waits = crosspost.status is Status.WAITING and not _is_deployed(crosspost)
    if not still_waits:
        lifecycle.begin(crosspost)
    transaction.commit(crosspost)


def _is_deployed(crosspost: Crosspost) -> bool:
    return not crosspost.is_orphan and crosspost.deployed_url == awaited_url(crosspost)


def _look(crosspost: Crosspost, client: Platform, *, is_for_readers: bool) -> RemotePost | None:
    """Return what is on the platform already. Raise if readers may have something that cannot be seen."""
    with earlier.asking(crosspost):
        found = earlier.find(crosspost, client, is_for_readers=is_for_readers)
    is_out = found is not None and found.state is not RemoteState.DRAFT
    cannot_tell = found is None and (crosspost.remote_id or Ability.READ not in client.abilities)
    if (crosspost.released and cannot_tell) or (crosspost.in_doubt and not is_out):
        raise PermanentError(
            f"{client.label} may have published this, but does not show it. It is not sent again unless you say so."
        )
    if found is None:
        lifecycle.record_absence(crosspost)
        return None
    remote.require_unclaimed(crosspost, found)
    if found.state is RemoteState.UNSENT and _discard(crosspost, client, found):
        lifecycle.keep_lookup(crosspost, lookup_for(crosspost))
        return _look(crosspost, client, is_for_readers=is_for_readers)
    lifecycle.observe(crosspost, found)
    lifecycle.set_released(crosspost, is_out)
    return found


def _write_draft(crosspost: Crosspost, client: Platform, article: Article, draft: RemotePost | None) -> RemotePost:
    if draft and crosspost.sent == article:
        return draft  # With whatever the owner has done to it there.
    if draft:
        remote.require_unedited(crosspost, draft, article)
    lifecycle.intend_write(crosspost, article)
    with earlier.asking(crosspost):
        written = client.draft(article, lookup_for(crosspost), draft)
    lifecycle.record_write(crosspost, article, written)
    transaction.commit()
    return written


def _publish(crosspost: Crosspost, client: Platform, article: Article, draft: RemotePost | None) -> RemotePost:
    lifecycle.intend_release(crosspost, article)
    transaction.commit()
    try:
        reply = client.publish(article, lookup_for(crosspost), draft)
    except (PermanentError, Throttled, Unreachable, Postponed):
        # Only these prove that nothing happened.
        lifecycle.set_released(crosspost, False)
        transaction.commit()
        raise
    lifecycle.record_reply(crosspost, reply)
    health.record_success(crosspost.account)
    return reply


def _follow(crosspost: Crosspost, found: RemotePost, *, read_back: bool = False) -> str:
    """Record a post that has left the draft stage, and have the poll watch it unless it is known to be live."""
    if found.state is RemoteState.LIVE and not read_back:
        remote.record_live(crosspost, found)
    elif crosspost.account.can(Ability.READ):
        remote.await_confirmation(crosspost, found)
    else:
        raise PermanentError(found.note)
    transaction.commit(crosspost)
    return crosspost.url or ""


def _conclude(crosspost: Crosspost) -> str:
    transaction.commit(crosspost)
    return f"{crosspost.label}. {crosspost.note}".strip()
