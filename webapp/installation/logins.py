"""Browsers that are logged in. Each has a row, so that logging out also ends every copy of its cookie."""

import secrets

from sqlalchemy import delete, select

from webapp.installation import owner
from webapp.messaging import live, transaction
from webapp.models import db
from webapp.models.login import Login

MAX_KEPT = 1000  # A cookie expires by itself. This only keeps the rows of those that did from piling up.


def start() -> str:
    """Return the token of a new login."""
    token = secrets.token_urlsafe(32)
    oldest = select(Login.digest).order_by(Login.started_at.desc()).offset(MAX_KEPT)
    db.session.execute(delete(Login).where(Login.digest.in_(oldest)))
    db.session.add(Login(digest=owner.sign_with_password(token)))
    transaction.commit()
    return token


def is_valid(token: str) -> bool:
    """Say whether the login has neither been ended nor outlived its password."""
    return db.session.scalar(select(Login.digest).where(Login.digest == owner.sign_with_password(token))) is not None


def end(token: str) -> None:
    db.session.execute(delete(Login).where(Login.digest == owner.sign_with_password(token)))
    transaction.commit()
    live.broadcast_logout()


def end_all() -> None:
    db.session.execute(delete(Login))
    transaction.commit()
    live.broadcast_logout()
