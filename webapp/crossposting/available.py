"""What the owner may do with a cross-post now. Every page and command shows this, and `actions` enforces it."""

from datetime import datetime
from enum import StrEnum

from webapp.crossposting.articles import needs_yes_as_unlisted, refusal_for
from webapp.errors import Remedy
from webapp.models import Crosspost, Job, JobState, now
from webapp.models.crosspost import Goal, Status
from webapp.platforms.base import Ability


class Action(StrEnum):
    """The values appear in routes."""

    PUBLISH = "publish"
    DRAFT = "draft"
    SCHEDULE = "schedule"
    TEST = "test"
    APPROVE = "approve"  # A scheduled mail, for its date.
    MOVE = "move"
    RESUME = "resume"
    CANCEL = "cancel"
    RETRY = "retry"
    SEND_ANYWAY = "anyway"
    SEND_AGAIN = "again"
    ANNOUNCE_AGAIN = "announce"
    UPDATE = "update"
    OVERWRITE = "overwrite"
    KEEP = "current"  # What is on the platform.
    MARK_PUBLISHED = "mark"
    UNMATCH = "unmatch"
    CHOOSE_IMAGES = "images"  # And go on with the request that stopped at them.
    ALLOW_UNLISTED = "unlisted"
    DISMISS = "dismiss"


# These put the post's words on the platform, or compare with them.
NEED_THE_POST = {
    Action.PUBLISH,
    Action.DRAFT,
    Action.TEST,
    Action.SEND_ANYWAY,
    Action.SEND_AGAIN,
    Action.ANNOUNCE_AGAIN,
    Action.UPDATE,
    Action.OVERWRITE,
    Action.KEEP,
    Action.CHOOSE_IMAGES,
}


def available(crosspost: Crosspost, at: datetime | None = None) -> frozenset[Action]:
    """Return what the owner may do now. `at` is the time to schedule for, if one has been chosen."""
    actions = _for_status(crosspost)
    if job := crosspost.active_job:
        actions |= _for_job(crosspost, job)
    elif crosspost.remedy is Remedy.CHOOSE_IMAGES:
        actions.add(Action.CHOOSE_IMAGES)
    if actions & NEED_THE_POST or Action.RETRY in actions or crosspost.post_gone:
        actions = _as_the_post_allows(crosspost, actions, at)
    if crosspost.digest:
        actions.discard(Action.KEEP)  # The version on the platform may have a post that has been withdrawn since.
    if crosspost.needs_attention:
        actions.add(Action.DISMISS)
    return frozenset(actions)


def _for_status(crosspost: Crosspost) -> set[Action]:
    match crosspost.status:
        case Status.UNSENT | Status.DRAFT | Status.APPROVAL | Status.FAILED:
            return _when_idle(crosspost)
        case Status.SCHEDULED:
            return _when_scheduled(crosspost)
        case Status.HANDOFF:
            return {Action.MARK_PUBLISHED, Action.CANCEL}
        case Status.UNCONFIRMED:
            return {Action.RETRY, Action.MARK_PUBLISHED, Action.SEND_AGAIN}
        case Status.REMOVED:
            return {Action.SEND_AGAIN}
        case Status.PUBLISHED:
            return _when_published(crosspost)
        case Status.QUEUED | Status.WAITING | Status.SENDING | Status.CONFIRMING:
            return set()


def _when_idle(crosspost: Crosspost) -> set[Action]:
    account, status = crosspost.account, crosspost.status
    actions = {Action.PUBLISH}
    if status is Status.FAILED:
        actions.add(Action.RETRY)
    if status is Status.APPROVAL:
        actions.add(Action.CANCEL)
    if status in (Status.UNSENT, Status.FAILED):
        actions.add(Action.MARK_PUBLISHED)
    if crosspost.released:
        return actions
    actions.add(Action.SCHEDULE)
    if account.can(Ability.DRAFT):
        actions.add(Action.DRAFT)
    if account.can(Ability.MAIL):
        actions.add(Action.TEST)
    if status is Status.FAILED and crosspost.remedy is Remedy.SEND_ANYWAY:
        actions.add(Action.SEND_ANYWAY)
    if crosspost.edited:
        actions.add(Action.OVERWRITE)
    if crosspost.edited and crosspost.remedy is Remedy.OVERWRITE:
        actions.add(Action.KEEP)
        actions.discard(Action.RETRY)  # It would stop at the same question.
    return actions


def _when_scheduled(crosspost: Crosspost) -> set[Action]:
    actions = {Action.PUBLISH, Action.MOVE, Action.CANCEL}
    if crosspost.paused:
        actions.add(Action.RESUME)
    if crosspost.goal is Goal.PUBLISH and (crosspost.will_ask_for_approval or crosspost.remedy is Remedy.APPROVE):
        actions.add(Action.APPROVE)
    return actions


def _when_published(crosspost: Crosspost) -> set[Action]:
    job = crosspost.active_job
    if job and job.state is JobState.RUNNING:
        # An update that was confirmed together with a move falls due just as the new URL is being set.
        may_follow = crosspost.relinks and crosspost.outdated and not (crosspost.edited or crosspost.adopted)
        return {Action.UPDATE} if may_follow else set()
    actions = {Action.UNMATCH} if crosspost.unmatched_status else set()
    is_behind = crosspost.outdated or bool(crosspost.error)
    if is_behind and not job:
        actions.add(Action.KEEP)
    if crosspost.account.platform_class.announces() and not crosspost.is_busy:
        actions.add(Action.ANNOUNCE_AGAIN)
    if not crosspost.account.can(Ability.UPDATE):
        return actions
    if crosspost.edited or (is_behind and crosspost.adopted):
        actions.add(Action.OVERWRITE)
    elif is_behind:
        actions.add(Action.UPDATE)
    if crosspost.error and (Action.UPDATE in actions or crosspost.relinks):
        actions.add(Action.RETRY)
        if crosspost.remedy is Remedy.SEND_ANYWAY:
            actions.add(Action.SEND_ANYWAY)
    return actions


def _for_job(crosspost: Crosspost, job: Job) -> set[Action]:
    # Once the platform has taken it, cancelling could only stop us from looking.
    actions = set() if crosspost.status is Status.CONFIRMING else {Action.CANCEL}
    if job.state is JobState.RETRYING:
        actions.add(Action.RETRY)
    if crosspost.status is Status.WAITING or (job.state is JobState.WAITING and job.remedy is Remedy.SEND_ANYWAY):
        actions.add(Action.SEND_ANYWAY)
    return actions


def _as_the_post_allows(crosspost: Crosspost, actions: set[Action], at: datetime | None) -> set[Action]:
    if refusal_for(crosspost) is None:
        return actions
    allowed = actions - NEED_THE_POST
    only_looks = crosspost.may_be_out and crosspost.status is not Status.PUBLISHED
    if not only_looks and not crosspost.active_job:
        allowed.discard(Action.RETRY)
    if refusal_for(crosspost, at or _earliest_time(crosspost)):
        allowed -= {Action.SCHEDULE, Action.APPROVE}
    if needs_yes_as_unlisted(crosspost):
        allowed.add(Action.ALLOW_UNLISTED)
    return allowed


def _earliest_time(crosspost: Crosspost) -> datetime:
    """Return when a later send could go: a post that is dated in the future can be scheduled already."""
    dated = crosspost.post.published_at if crosspost.post else None
    due = crosspost.send_at if crosspost.status is Status.SCHEDULED else None
    return due or max(dated or now(), now())
