"""Making restored data safe. It is older than the world, so whatever it would send may have been sent since."""

import logging

from webapp import jobs
from webapp.automation import candidates
from webapp.errors import TransientError
from webapp.installation import seal
from webapp.messaging import transaction
from webapp.models.locks import holding

UNFINISHED = "This was unfinished in the backup that was restored. Retry it if it is still wanted."

log = logging.getLogger(__name__)


def settle() -> None:
    """Leave to the owner all that the data would go on to do by itself. The caller commits."""
    candidates.doubt_all()
    jobs.fail_unfinished(UNFINISHED)
    seal.remove()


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
