"""Who is logged in, and who has tried to."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from webapp.models.base import Record, now


class Login(Record):
    """A browser that is logged in."""

    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(primary_key=True)  # Of the token in its cookie, and of the password.
    started_at: Mapped[datetime] = mapped_column(default=now)


class LoginAttempt(Record):
    """A password that was wrong, or is being checked."""

    __tablename__ = "login_attempts"

    id: Mapped[int] = mapped_column(primary_key=True)
    address: Mapped[str] = mapped_column(index=True)  # The client's IP address.
    made_at: Mapped[datetime] = mapped_column(default=now)
