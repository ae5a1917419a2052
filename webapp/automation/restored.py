"""Making restored data safe. It is older than the world, so whatever it would send may have been sent since."""

import logging

from sqlalchemy import delete

from webapp import jobs
from webapp.automation import candidates
from webapp.automation.auto_share import MAY_BE_SENT
from webapp.crossposting import actions, lifecycle
from webapp.crossposting.params import Confirm
from webapp.errors import TransientError
from webapp.installation import logins, seal
from webapp.installation.daily_backup import BackUp
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, NewsWatch, Publication, db, now
from webapp.models.crosspost import Status
from webapp.models.locks import holding
from webapp.models.publication import MAY_BE_SHARED, Stage

UNFINISHED = (
    "This was unfinished in the backup that was restored, and may have been done since. Look before you retry it."
)

log = logging.getLogger(__name__)


def settle() -> None:
    """Leave to the owner all that the data would go on to do by itself. Doing so twice is harmless."""
    candidates.doubt_all()
    db.session.execute(delete(NewsWatch))  # Webhooks start afresh, with whatever happens after the next sync.
    for crosspost in Crosspost.where(Crosspost.status.in_(lifecycle.PENDING)):
        if crosspost.status is Status.SCHEDULED and crosspost.moment > now():
            actions.pause(crosspost)
        else:
            actions.doubt(crosspost, MAY_BE_SENT)
    for publication in Publication.where(Publication.shared_at.is_(None), Publication.due_at <= now()):
        if publication.shares and publication.stage is not Stage.CANCELLED:
            publication.shared_at, publication.error, publication.dismissed = now(), MAY_BE_SHARED, False
    # A poll only looks and a backup only copies, so they may go on.
    jobs.fail_unfinished(UNFINISHED, Job.ends_as.is_(None), Job.kind.not_in((Confirm.kind, BackUp.kind)))
    logins.end_all()  # The backup may hold some that were ended since.


def check_and_reseal() -> None:
    """Settle the data if it is a copy that was put back. Then seal it anew, so that copies made until now show."""
    transaction.commit()  # The lock's holder has to write.
    with holding("seal", patience=120) as held:
        if not held:
            raise TransientError("The database is busy.")
        if seal.is_broken():
            log.info("This data is a copy, which may be behind. Sends wait for you on the home page.")
            settle()
        seal.renew()
