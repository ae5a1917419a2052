"""What the owner may do with a publication now. Pages show these as buttons, and `actions` refuses all others."""

from enum import StrEnum

from webapp.models import Publication
from webapp.models.publication import Stage


class Action(StrEnum):
    MOVE = "move"
    CANCEL = "cancel"
    RETRY = "retry"
    CONFIRM_LIVE = "confirm-live"
    UNDO = "undo"
    DISMISS = "dismiss"


def available(publication: Publication) -> set[Action]:
    stage, commit = publication.stage, publication.commit
    is_committed = publication.committed_at is not None
    is_unproven = is_committed and stage in (Stage.BUILDING, Stage.UNCHECKED, Stage.FAILED)
    is_waiting = stage is Stage.SCHEDULED or (stage is Stage.FAILED and not is_committed)
    has_shares_to_stop = stage is not Stage.CANCELLED and publication.awaits_sharing
    is_settled = stage is Stage.UNCHECKED and publication.shared_at is not None
    offered = {
        Action.MOVE: is_waiting,
        Action.CANCEL: is_waiting or stage is Stage.COMMITTING or has_shares_to_stop,
        Action.RETRY: stage is Stage.FAILED or (stage is Stage.UNCHECKED and bool(publication.url) and not is_settled),
        Action.CONFIRM_LIVE: is_unproven and stage is not Stage.BUILDING and not is_settled,
        Action.UNDO: is_unproven and commit is not None and commit.can_be_undone,
        Action.DISMISS: publication.needs_attention and stage is not Stage.SCHEDULED,
    }
    return {action for action, is_offered in offered.items() if is_offered}
