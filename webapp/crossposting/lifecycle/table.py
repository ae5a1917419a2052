"""Which event may take a cross-post from which status to which. docs/architecture.md draws this table."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import update

from webapp.errors import PermanentError, Remedy
from webapp.models import Crosspost, db, now
from webapp.models.crosspost import HistoryEntry, Status

MAX_HISTORY = 40


class Event(StrEnum):
    REQUEST = "request"
    WAIT_FOR_SITE = "wait for the site"
    BEGIN = "begin"
    SAVE_DRAFT = "save a draft"
    ASK_FOR_APPROVAL = "ask for approval"
    HAND_OFF = "hand off"
    RELEASE = "release"
    GO_LIVE = "go live"
    CANCEL = "cancel"
    FAIL = "fail"
    DOUBT = "doubt"
    LOSE_DRAFT = "lose the draft"
    REMOVE = "remove"
    UNMATCH = "take back a match"
    ANNOUNCE_AGAIN = "announce again"


@dataclass(frozen=True)
class Transition:
    sources: tuple[Status, ...]
    targets: tuple[Status, ...]


# Nothing is under way, and a send may be asked for.
IDLE = (Status.UNSENT, Status.DRAFT, Status.APPROVAL, Status.FAILED)
# A job is to send it, or is sending it.
PENDING = (Status.SCHEDULED, Status.QUEUED, Status.WAITING, Status.SENDING)

TRANSITIONS = {
    Event.REQUEST: Transition(
        (*IDLE, Status.SCHEDULED, Status.UNCONFIRMED, Status.REMOVED), (Status.SCHEDULED, Status.QUEUED)
    ),
    Event.WAIT_FOR_SITE: Transition(PENDING, (Status.WAITING,)),
    Event.BEGIN: Transition(PENDING, (Status.SENDING,)),
    Event.SAVE_DRAFT: Transition((Status.SENDING, Status.UNSENT, Status.DRAFT, Status.FAILED), (Status.DRAFT,)),
    Event.ASK_FOR_APPROVAL: Transition((Status.SENDING,), (Status.APPROVAL,)),
    Event.HAND_OFF: Transition((Status.SENDING,), (Status.HANDOFF,)),
    Event.RELEASE: Transition(
        (*IDLE, Status.WAITING, Status.SENDING, Status.CONFIRMING, Status.UNCONFIRMED), (Status.CONFIRMING,)
    ),
    # What readers can see is published, whatever we thought.
    Event.GO_LIVE: Transition(tuple(Status), (Status.PUBLISHED,)),
    Event.CANCEL: Transition((*PENDING, Status.APPROVAL, Status.HANDOFF), (Status.UNSENT, Status.DRAFT)),
    Event.FAIL: Transition((*PENDING, Status.CONFIRMING, Status.UNCONFIRMED), (Status.FAILED,)),
    Event.DOUBT: Transition((*IDLE, *PENDING, Status.CONFIRMING), (Status.UNCONFIRMED,)),
    Event.LOSE_DRAFT: Transition((Status.DRAFT, Status.APPROVAL), (Status.UNSENT,)),
    Event.REMOVE: Transition((Status.PUBLISHED,), (Status.REMOVED,)),
    Event.UNMATCH: Transition((Status.PUBLISHED,), (Status.UNSENT, Status.UNCONFIRMED)),
    Event.ANNOUNCE_AGAIN: Transition((Status.PUBLISHED,), (Status.UNSENT,)),
}


class IllegalTransition(PermanentError):
    """The table does not allow that event in the cross-post's status."""


def hold(crosspost: Crosspost) -> Status:
    """Lock the row until the commit, read it afresh and return its status. Of two at once, one waits for the other."""
    db.session.flush()
    db.session.connection().execute(
        update(Crosspost).where(Crosspost.id == crosspost.id).values(status=Crosspost.status)
    )
    db.session.expire(crosspost)
    return Crosspost.get(crosspost.id).status


def move(
    crosspost: Crosspost,
    event: Event,
    to: Status | None = None,
    *,
    note: str = "",
    error: str = "",
    remedy: Remedy | None = None,
    entry: str = "",
) -> None:
    """Change the status as the table allows.

    `to` chooses among an event's targets, where it has several. The history gets `entry`, or else the new status.
    """
    transition = TRANSITIONS[event]
    target = to or transition.targets[0]
    if hold(crosspost) not in transition.sources or target not in transition.targets:
        raise IllegalTransition(f"This cross-post has moved on. Its status is now “{crosspost.label}”.")
    is_news = target is not crosspost.status
    crosspost.status = target
    crosspost.note = note
    crosspost.error = error
    crosspost.remedy = remedy
    crosspost.paused = False
    if is_news:
        crosspost.status_at = now()
        crosspost.dismissed = False
        log(crosspost, entry or f"{crosspost.label}. {error or note}")


def log(crosspost: Crosspost, sentence: str) -> None:
    """Add a sentence to the cross-post's history."""
    crosspost.history = [*crosspost.history, HistoryEntry(now(), sentence.strip())][-MAX_HISTORY:]
