"""What the owner has one of: a password, a time zone, a key for a photo service."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec
from sqlalchemy import JSON, delete, select
from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record, Secret, db

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A stored value of a declared shape. Declare it beside its use: `ZONE = Setting("time_zone", str)`."""

    name: str
    shape: type[T]
    secret: bool = False  # It is then encrypted.

    def read(self) -> T | None:
        column = StoredSetting.secret if self.secret else StoredSetting.value
        stored = db.session.scalar(select(column).where(StoredSetting.name == self.name))
        return None if stored is None else msgspec.convert(stored, self.shape)

    def exists(self) -> bool:
        """Say whether there is a value, without decrypting it."""
        return db.session.scalar(select(StoredSetting.name).where(StoredSetting.name == self.name)) is not None

    def write(self, value: T) -> None:
        row = db.session.get(StoredSetting, self.name) or StoredSetting(name=self.name)
        if self.secret:
            row.secret = msgspec.to_builtins(value)
        else:
            row.value = msgspec.to_builtins(value)
        db.session.add(row)

    def forget(self) -> None:
        db.session.execute(delete(StoredSetting).where(StoredSetting.name == self.name))


class StoredSetting(Record):
    """The row of one `Setting`."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[object] = mapped_column(JSON(none_as_null=True), nullable=True)
    secret: Mapped[object] = mapped_column(Secret, nullable=True, deferred=True)
