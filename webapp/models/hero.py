"""Hero images that wait to be committed."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record


class HeroUpload(Record):
    """A prepared image on its way to a worker, which may share no disk with the page that took it."""

    __tablename__ = "hero_uploads"

    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str]  # Of the file that it came from, without the extension.
    extension: Mapped[str]
    width: Mapped[int]
    height: Mapped[int]
    data: Mapped[bytes]
