"""What failure alerts remember."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from webapp.models.base import Record
from webapp.models.job import Job


class PendingAlert(Record):
    """A failure that will be reported, unless the owner sees it first."""

    __tablename__ = "pending_alerts"

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    due_at: Mapped[datetime]

    job: Mapped[Job] = relationship()


class SentAlert(Record):
    """The latest alert for one cause of failure."""

    __tablename__ = "sent_alerts"

    cause: Mapped[str] = mapped_column(primary_key=True)
    request: Mapped[str]  # A hash of the failed job's params.
    sent_at: Mapped[datetime]
