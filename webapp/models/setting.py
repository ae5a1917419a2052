from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record, Secret, db


class Setting(Record):
    """Something that the owner has one of: a password, a time zone, a key for a photo service."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(JSON(none_as_null=True), nullable=True)
    secret: Mapped[Any] = mapped_column(Secret, nullable=True, deferred=True)

    @classmethod
    def read(cls, name: str, *, secret: bool = False) -> Any:
        setting = db.session.get(cls, name)
        return setting and (setting.secret if secret else setting.value)

    @classmethod
    def write(cls, name: str, value: Any, *, secret: bool = False) -> None:
        setting = db.session.get(cls, name) or cls(name=name)
        setting.value, setting.secret = (None, value) if secret else (value, None)
        db.session.add(setting)
