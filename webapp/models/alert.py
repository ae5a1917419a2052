from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record


class Alert(Record):
    """A cause of failure that the owner has been told of."""

    __tablename__ = "alerts"

    cause: Mapped[str] = mapped_column(primary_key=True)
    told_at: Mapped[datetime]
