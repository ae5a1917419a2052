"""What all tables share."""

import base64
import hashlib
import json
from collections.abc import Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, ClassVar, Self

from flask import current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, DateTime, Dialect, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped

from webapp.errors import PermanentError, RecordGone

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

# For __table_args__. Ids name locks, mirrors and page elements, so SQLite must not hand one out twice.
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """An aware datetime, stored as UTC with no offset. SQLAlchemy's own conversions are slow in bulk."""

    impl = DateTime
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[datetime | None], str | None]:
        return lambda moment: moment.astimezone(UTC).isoformat(" ", "microseconds")[:-6] if moment else None

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], datetime | None]:
        if dialect.name == "sqlite":
            return lambda text: text and datetime.fromisoformat(text + "+00:00")
        return lambda moment: moment and moment.replace(tzinfo=UTC)


class Secret(TypeDecorator[object]):
    """JSON, encrypted at rest. Declare it `deferred`, so that only what needs the secret reads it."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: object, dialect: Dialect) -> str | None:
        return None if value is None else _cipher().encrypt(json.dumps(value).encode()).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> object:
        from cryptography.fernet import InvalidToken

        try:
            return None if value is None else json.loads(_cipher().decrypt(value))
        except InvalidToken:
            raise PermanentError(
                "A stored secret was encrypted with another key. Set BLOG_MANAGER_SECRET_KEY to that key, "
                "or enter the secret again in Settings."
            ) from None


class Record(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {
        str: Text,
        datetime: Moment,
        list[str]: JSON(none_as_null=True),
    }

    @classmethod
    def get(cls, key: int | str | None) -> Self:
        """Return the record with this primary key, or raise `RecordGone`."""
        record = db.session.get(cls, key)
        if record is None:
            raise RecordGone(f"That {cls.__name__.lower()} has been removed.")
        return record


class Live:
    """A record that open pages follow. It names its own partial, which gets the record as its lower-case class name.

    A record that cannot be shown without a view's data has no partial, and pages follow it by its topics alone.
    """

    partial: ClassVar[str | None] = None

    if TYPE_CHECKING:
        id: Mapped[int]

    @property
    def dom_id(self) -> str:
        return f"{type(self).__name__.lower()}-{self.id}"

    @property
    def topics(self) -> list[str]:
        """Regions marked `data-live` with one of these reload when this record is broadcast."""
        return []


db = SQLAlchemy(metadata=Record.metadata)


def _cipher() -> "Fernet":
    from cryptography.fernet import Fernet

    key = hashlib.sha256(b"secrets at rest\0" + current_app.config["SECRET_KEY"].encode()).digest()
    return Fernet(base64.urlsafe_b64encode(key))
