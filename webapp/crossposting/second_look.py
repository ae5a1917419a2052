"""Which buttons would give readers something that the owner has not confirmed, and so must show it first."""

from webapp.crossposting.available import Action, available
from webapp.models import Crosspost
from webapp.models.crosspost import Goal, Status
from webapp.platforms.base import Ability

CHANGED = "Nothing was sent, as the post has changed since. This is what would go out."
OVERDUE = "Nothing was sent, as its time has passed. This is what would go out, at once."
_SENDING = (Action.RETRY, Action.RESUME, Action.SEND_ANYWAY, Action.UPDATE, Action.OVERWRITE, Action.KEEP)


def reason_to_look(crosspost: Crosspost, action: Action, seen: str | None = None) -> str | None:
    """Return why a button must wait. `seen` is the cross-post's version, if the button stood beside its preview."""
    # A mail has its own approval.
    if action not in _SENDING or crosspost.account.can(Ability.MAIL) or action not in available(crosspost):
        return None
    if seen is not None:
        return None if seen == crosspost.version else CHANGED
    if not _reaches_readers(crosspost):
        return None
    if action is Action.RESUME:
        return OVERDUE if crosspost.is_overdue else None
    # A job that is at work would send the latest text without the button, too.
    is_stopped = action is Action.SEND_ANYWAY or (action is Action.RETRY and not crosspost.active_job)
    return CHANGED if is_stopped and crosspost.asked_for != crosspost.version else None


def _reaches_readers(crosspost: Crosspost) -> bool:
    if crosspost.post is None:
        return False
    return not crosspost.relinks if crosspost.status is Status.PUBLISHED else crosspost.goal is Goal.PUBLISH
