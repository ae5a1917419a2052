"""The daily backup. It is a job, so it holds up nothing, and a failure is shown and reported like any other."""

from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import or_, select

from webapp import jobs, settings
from webapp.errors import PermanentError
from webapp.installation import kept_backups
from webapp.installation.kept_backups import Kept
from webapp.messaging import transaction
from webapp.models import Account, Blog, Job, JobState, db, now
from webapp.models.job import OPEN
from webapp.wording import sized

INTERVAL = timedelta(days=1)
AFTER_FAILURE = timedelta(hours=1)


class BackUp(jobs.Params, frozen=True):
    kind = "back_up"


class Overview(NamedTuple):
    why_none: str | None
    folder: Path | None
    kept: list[Kept]
    failure: str | None


def back_up_when_due() -> None:
    if kept_backups.why_none() or any(each.taken_at > now() - INTERVAL for each in kept_backups.kept()):
        return
    lately = or_(Job.state.in_(OPEN), Job.ended_at > now() - AFTER_FAILURE)
    was_tried = db.session.scalar(select(Job.id).where(Job.kind == BackUp.kind, lately).limit(1))
    if not was_tried and (Blog.all() or Account.all()):
        back_up_later(quiet=True)


def back_up_later(*, quiet: bool = False) -> Job:
    if reason := kept_backups.why_none():
        raise PermanentError(reason)
    return jobs.add(BackUp(), "Back up the data", lock="backup", once=True, quiet=quiet)


def back_up(job: Job, params: BackUp) -> str:
    # Each backup holds the job that took it, which therefore runs again after a restore.
    if any(each.taken_at >= job.created_at.replace(microsecond=0) for each in kept_backups.kept()):
        return "A backup has been taken since this was asked for."
    transaction.commit()  # No connection is held while the data is copied.
    archive = kept_backups.take()
    return f"Wrote and checked {archive.name} ({sized(archive.stat().st_size)})."


def overview() -> Overview:
    kept = kept_backups.kept()
    return Overview(kept_backups.why_none(), settings.backups_folder(), kept, failure_since(kept))


def failure_since(kept: list[Kept]) -> str | None:
    """Return why the latest try failed, unless a backup has been taken since."""
    ended = select(Job).where(Job.kind == BackUp.kind, Job.state.in_((JobState.DONE, JobState.FAILED)))
    job = db.session.scalars(ended.order_by(Job.ended_at.desc()).limit(1)).first()
    if not job or job.state is not JobState.FAILED or not job.ended_at:
        return None
    return None if kept and kept[0].taken_at > job.ended_at else job.message
