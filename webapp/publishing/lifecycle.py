"""The one owner of a publication's stage. docs/reference/publishing.md describes the stages."""

from contextlib import suppress

from sqlalchemy import update

from webapp import jobs
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Job, Publication, db, now
from webapp.models.publication import OPEN, Stage

_ASKABLE = (Stage.SCHEDULED, Stage.FAILED)
# The stages from which each can be reached.
SOURCES = {
    Stage.SCHEDULED: _ASKABLE,
    Stage.COMMITTING: (*_ASKABLE, Stage.COMMITTING, Stage.MERGING),
    Stage.MERGING: (Stage.COMMITTING, Stage.MERGING, Stage.FAILED, Stage.CANCELLED),
    Stage.BUILDING: (*OPEN, Stage.FAILED, Stage.UNCHECKED),
    Stage.LIVE: (Stage.BUILDING, Stage.UNCHECKED, Stage.FAILED),
    Stage.UNCHECKED: (Stage.BUILDING, Stage.FAILED),
    Stage.FAILED: (*OPEN, Stage.FAILED),
    Stage.CANCELLED: (*OPEN, Stage.FAILED, Stage.UNCHECKED, Stage.LIVE),
}


class MovedOn(PermanentError):
    def __init__(self, publication: Publication) -> None:
        super().__init__(f"That cannot be done now. The post's state is “{publication.label}”.")


def hold(publication: Publication) -> Stage:
    """Lock the row until the commit, read it afresh and return its stage. Of two at once, one waits for the other."""
    db.session.flush()
    own = update(Publication).where(Publication.id == publication.id)
    key = publication.id
    db.session.connection().execute(own.values(stage=Publication.stage))
    db.session.expire(publication)
    return Publication.get(key).stage


def enter(publication: Publication, stage: Stage, *, note: str = "", error: str = "") -> None:
    """Move to a stage, if it can be reached from the present one."""
    before = hold(publication)
    if before not in SOURCES[stage]:
        raise MovedOn(publication)
    publication.stage = stage
    if stage is not before:
        publication.stage_at = now()
    if stage is Stage.BUILDING:
        publication.committed_at = publication.committed_at or now()
        if not publication.shares:
            publication.due_at = min(publication.due_at, now())
    if stage is Stage.LIVE:
        publication.live_at = now()
    if publication.post or publication.autosave:
        publication.path, publication.title = publication.current_path, publication.current_title
    explain(publication, note=note, error=error)


def explain(publication: Publication, *, note: str = "", error: str = "") -> None:
    """Say how the publication stands within its stage. An error asks for the owner's attention."""
    if error != publication.error:
        publication.dismissed = False
    publication.note, publication.error = note, error
    transaction.announce(publication)


def hand_to(publication: Publication, job: Job | None) -> None:
    """Give the publication its next job. One that it had is cancelled, or dismissed if it failed."""
    earlier = publication.job
    publication.job = job
    if earlier is None or earlier is job:
        return
    if earlier.is_open and not earlier.ends_as:
        with suppress(PermanentError):  # It has just ended.
            jobs.cancel(earlier)
    jobs.dismiss(earlier)


def release_job(publication: Publication) -> None:
    """Let go of a job that has done its part, and is to end by itself."""
    publication.job = None


def cancel(publication: Publication, reason: str = "") -> None:
    enter(publication, Stage.CANCELLED, note=reason)
    hand_to(publication, None)


def drop_shares(publication: Publication) -> None:
    publication.declined = sorted(publication.decided_accounts)
    publication.shares = []
    if publication.committed_at:
        publication.due_at = min(publication.due_at, now())
    transaction.announce(publication)


def served_by(job: Job) -> Publication | None:
    """Lock and return the publication whose job this is. One that was moved or cancelled has another, or none."""
    for publication in Publication.where(Publication.job_id == job.id):
        hold(publication)
        if publication.job_id == job.id:
            return publication
    return None
