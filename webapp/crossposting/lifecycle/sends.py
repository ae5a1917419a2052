"""The transitions of a send, from the request to its ending."""

from datetime import datetime

from webapp.crossposting.lifecycle.announcements import reinstate_announcement
from webapp.crossposting.lifecycle.table import PENDING, Event, hold, log, move
from webapp.errors import Remedy
from webapp.models import Crosspost, Job, now
from webapp.models.crosspost import Approval, Goal, Status
from webapp.platforms.values import Article, Lookup


def request(crosspost: Crosspost, goal: Goal, at: datetime | None, approval: Approval | None) -> None:
    """Queue a send, or schedule it if `at` is still to come. Any earlier approval is replaced."""
    is_for_later = at is not None and at > now()
    if hold(crosspost) is not Status.SCHEDULED:  # Resuming a send is not asking for it anew.
        crosspost.asked_as_page = crosspost.post is not None and crosspost.post.is_page
    move(crosspost, Event.REQUEST, Status.SCHEDULED if is_for_later else Status.QUEUED)
    crosspost.goal = goal
    crosspost.asked_for = crosspost.version
    crosspost.send_at = at if is_for_later else now()
    crosspost.approval = approval
    crosspost.compared_sha = ""


def request_update(crosspost: Crosspost, at: datetime | None) -> None:
    crosspost.send_at = at or now()
    crosspost.asked_for = crosspost.version
    set_note(crosspost, "An update is on its way.")


def request_relink(crosspost: Crosspost) -> None:
    crosspost.send_at = now()
    set_note(crosspost, "The post has moved. This gets the new URL once that is live.")


def request_test(crosspost: Crosspost) -> None:
    """Note that a test is on its way. Whoever tests a mail again has not settled on it, so an earlier yes ends."""
    crosspost.approval = None
    if crosspost.status is not Status.FAILED:
        set_note(crosspost, "Sending a test.")


def hand_to(crosspost: Crosspost, job: Job | None) -> None:
    """Name the one job that may work on the cross-post. An earlier job then leaves it alone."""
    crosspost.job = job


def set_batch(crosspost: Crosspost, batch: Job | None) -> None:
    crosspost.batch_id = batch.id if batch else None


def change_date(crosspost: Crosspost, at: datetime) -> None:
    """Move a scheduled send. A mail's approval was for the old time, so it ends."""
    if crosspost.approval and at != crosspost.send_at:
        crosspost.approval = None
        set_error(crosspost, "The mail has been moved since you approved it.", Remedy.APPROVE)
    crosspost.send_at = at


def set_paused(crosspost: Crosspost, paused: bool) -> None:
    crosspost.paused = paused
    log(crosspost, "Paused." if paused else "Resumed.")


def approve(crosspost: Crosspost, approval: Approval) -> None:
    crosspost.approval = approval
    set_note(crosspost, "")
    log(crosspost, "You approved the mail.")


def allow_unlisted(crosspost: Crosspost) -> None:
    crosspost.unlisted_allowed = True
    log(crosspost, "You chose to share it although the post is unlisted.")


def wait_for_site(crosspost: Crosspost, reason: str) -> None:
    """Show that a send waits for the post's URL. An update waits too, and stays published meanwhile."""
    if hold(crosspost) in PENDING and crosspost.active_job:
        move(crosspost, Event.WAIT_FOR_SITE, note=reason)


def accept_url(crosspost: Crosspost, url: str) -> None:
    """Record that the post is at this URL, so that no send waits for it."""
    crosspost.deployed_url = url


def begin(crosspost: Crosspost) -> None:
    move(crosspost, Event.BEGIN)


def keep_lookup(crosspost: Crosspost, lookup: Lookup) -> None:
    """Keep what a later try needs to find whatever this one makes."""
    crosspost.started_at = lookup.started
    crosspost.first_url = next(iter(lookup.urls), None)


def save_draft(crosspost: Crosspost, note: str = "") -> None:
    move(crosspost, Event.SAVE_DRAFT, note=note)


def ask_for_approval(crosspost: Crosspost, why: str) -> None:
    move(crosspost, Event.ASK_FOR_APPROVAL, note=why)
    crosspost.approval = None


def hand_off(crosspost: Crosspost, article: Article, why: str) -> None:
    move(crosspost, Event.HAND_OFF, note=why)
    crosspost.sent = article


def intend_release(crosspost: Crosspost, article: Article) -> None:
    """Record, before the call that readers notice, that they may get this."""
    crosspost.sent = article
    crosspost.released = True


def set_released(crosspost: Crosspost, released: bool) -> None:
    """Record what the platform has shown about whether any reader got it."""
    crosspost.released = released


def await_confirmation(crosspost: Crosspost, note: str) -> None:
    move(crosspost, Event.RELEASE, note=note)
    crosspost.released = True
    crosspost.in_doubt = False
    crosspost.doubt_overruled = False


def cancel(crosspost: Crosspost) -> None:
    """End a send that was called off. Its date, its approval and the owner's word that it is not there end too."""
    if crosspost.may_be_out:
        move(crosspost, Event.DOUBT, error="It was cancelled before it was known whether readers have it.")
    elif crosspost.announcements:
        reinstate_announcement(crosspost)
    else:
        move(crosspost, Event.CANCEL, Status.DRAFT if crosspost.remote_id else Status.UNSENT, note="Cancelled.")
        crosspost.send_at = None
    crosspost.approval = None
    crosspost.doubt_overruled = False


def fail(crosspost: Crosspost, error: str, remedy: Remedy | None = None) -> None:
    move(crosspost, Event.FAIL, error=error, remedy=remedy)


def lose_track(crosspost: Crosspost, error: str, remedy: Remedy | None = None) -> None:
    """End a send whose outcome is unknown. A later look at the platform may settle it."""
    move(crosspost, Event.DOUBT, error=error, remedy=remedy)


def doubt(crosspost: Crosspost, reason: str) -> None:
    """Ask the owner whether the post is on the platform already. Nothing is sent until they say that it is not."""
    move(crosspost, Event.DOUBT, error=reason)
    crosspost.in_doubt = True
    crosspost.doubt_overruled = False
    crosspost.approval = None


def overrule_doubt(crosspost: Crosspost) -> None:
    crosspost.released = False
    crosspost.in_doubt = False
    crosspost.doubt_overruled = True
    log(crosspost, "You said that it is not there.")


def set_note(crosspost: Crosspost, note: str) -> None:
    """Say something beside the status, in place of any error."""
    crosspost.note = note
    crosspost.error = ""
    crosspost.remedy = None


def set_error(crosspost: Crosspost, error: str, remedy: Remedy | None = None) -> None:
    """Show a problem that leaves the status as it is, as a failed test or update does."""
    is_news = error != crosspost.error
    crosspost.note = ""
    crosspost.error = error
    crosspost.remedy = remedy
    if is_news:
        crosspost.dismissed = False
        log(crosspost, f"{crosspost.label}. {error}")


def dismiss(crosspost: Crosspost) -> None:
    crosspost.dismissed = True
