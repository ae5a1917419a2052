"""Changing a job's row safely, since the owner and a worker may act in the same instant."""

from sqlalchemy import ColumnElement, update

from webapp.models import Job, db
from webapp.models.job import IDLE

NOT_STARTED = Job.state.in_(IDLE) & Job.ends_as.is_(None)


def update_if(job: Job, *conditions: ColumnElement[bool], **values: object) -> bool:
    """Change the row if it still meets `conditions`, and say whether it did. The row is then held until the commit."""
    db.session.flush()
    statement = update(Job).where(Job.id == job.id, *conditions).values(**values)
    changed = db.session.connection().execute(statement).rowcount
    db.session.expire(job)
    return changed == 1
