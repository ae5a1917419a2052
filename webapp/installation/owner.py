"""The one owner: a password, the link for choosing it, and a brake on guessing."""

import hashlib
import hmac
import secrets
from datetime import timedelta

from flask import current_app
from sqlalchemy import delete, func, select
from werkzeug.security import check_password_hash, generate_password_hash

from webapp import settings
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.messaging import transaction
from webapp.models import LoginAttempt, Setting, db, now
from webapp.models.locks import holding

PASSWORD_HASH = Setting("password", str)
SETUP_NONCE = Setting("setup", str)
MIN_PASSWORD = 8
GUESSES = [(5, timedelta(minutes=1), "a minute"), (30, timedelta(hours=1), "an hour")]


class TooManyGuesses(TransientError):
    """One client has tried too many wrong passwords."""


def greeting(url: str) -> str:
    """Return what `serve` prints when it has started."""
    running = f"blog-manager is running at {url}"
    if has_password():
        return running
    return f"{running}\nChoose your password with this one-time link:\n{setup_link(url)}"


def has_password() -> bool:
    return bool(settings.password() or PASSWORD_HASH.read())


def setup_link(url: str) -> str:
    """Return the one-time link for choosing a password."""
    with holding("setup", patience=5):
        nonce = SETUP_NONCE.read()
        if not nonce:
            nonce = secrets.token_hex(16)
            SETUP_NONCE.write(nonce)
            transaction.commit()
    return f"{url}/setup?token={_sign(nonce)}"


def accepts_setup(token: str) -> bool:
    nonce = SETUP_NONCE.read()
    return nonce is not None and not has_password() and hmac.compare_digest(token.encode(), _sign(nonce).encode())


def choose_password(password: str) -> None:
    if len(password) < MIN_PASSWORD:
        raise PermanentError(f"Choose a password of at least {MIN_PASSWORD} characters.")
    PASSWORD_HASH.write(generate_password_hash(password))
    SETUP_NONCE.forget()
    transaction.commit()


def forget_password() -> None:
    if settings.password():
        raise PermanentError("The password comes from BLOG_MANAGER_PASSWORD. Change it there.")
    PASSWORD_HASH.forget()
    SETUP_NONCE.forget()
    db.session.execute(delete(LoginAttempt))
    transaction.commit()


def verify(password: str, address: str) -> None:
    """Raise unless the password is right, and the client at this IP address may still guess."""
    # Counted before it is checked, so that guesses made side by side are counted too.
    attempt = LoginAttempt(address=address)
    db.session.add(attempt)
    db.session.execute(delete(LoginAttempt).where(LoginAttempt.made_at < now() - GUESSES[-1][1]))
    transaction.commit()
    for most, window, wait in GUESSES:
        recent = select(func.count()).where(LoginAttempt.address == address, LoginAttempt.made_at > now() - window)
        if db.session.execute(recent.where(LoginAttempt.id < attempt.id)).scalar_one() >= most:
            db.session.delete(attempt)
            transaction.commit()
            raise TooManyGuesses(f"Too many wrong passwords. Try again in {wait}.", window.total_seconds())
    if not _matches(password):
        raise AuthError("That password is wrong.")
    db.session.delete(attempt)
    transaction.commit()


def sign_with_password(value: str) -> str:
    """Return a signature that holds only until the password changes."""
    password = settings.password() or PASSWORD_HASH.read()
    return _sign(f"{value} {password}")


def _matches(password: str) -> bool:
    if fixed := settings.password():
        return hmac.compare_digest(_sign(password), _sign(fixed))
    stored = PASSWORD_HASH.read()
    return stored is not None and check_password_hash(stored, password)


def _sign(value: str) -> str:
    return hmac.new(current_app.config["SECRET_KEY"].encode(), value.encode(), hashlib.sha256).hexdigest()[:40]
