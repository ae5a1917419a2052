"""Answers that many views give, with or without JavaScript."""

import math
from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Blueprint, current_app, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from redis import RedisError
from werkzeug.exceptions import HTTPException

from webapp.errors import Failure, RecordGone, StorageError
from webapp.messaging.live import swap
from webapp.models import db, storage
from webapp.views import forms

bp = Blueprint("replies", __name__)
bp.after_app_request(forms.forget_mark)


def is_htmx() -> bool:
    return "HX-Request" in request.headers


def back(message: str = "", *, to: str | None = None) -> ResponseReturnValue:
    """Answer a button that changed something. The page stays, and the broadcast brings what changed."""
    if is_htmx():
        return _notice(message, "ok")
    if message:
        flash(message, "ok")
    referrer = urlsplit(request.referrer or "")
    return redirect(to or local_address(f"{referrer.path}?{referrer.query}".rstrip("?")), 303)


def go_to(url: str) -> ResponseReturnValue:
    """Answer a button by opening another page."""
    return ("", {"HX-Redirect": url}) if is_htmx() else redirect(url, 303)


def local_address(address: str | None) -> str:
    """Return `address` if it is one of this app's, or else home, so that no link can send the owner elsewhere."""
    safe = address and address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable()
    return str(address) if safe else "/"


@dataclass(frozen=True)
class Page:
    """The part of a long list that the query string asks for."""

    total: int
    size: int

    @property
    def last(self) -> int:
        return max(1, math.ceil(self.total / self.size))

    @property
    def number(self) -> int:
        return min(max(request.values.get("page", 1, type=int), 1), self.last)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def part(self) -> slice:
        return slice(self.offset, self.offset + self.size)


@bp.app_errorhandler(Failure)
def explain_failure(error: Failure) -> ResponseReturnValue:
    db.session.rollback()
    if isinstance(error, StorageError):
        return _explain("The data cannot be reached", str(error), 503)
    if isinstance(error, RecordGone):
        return _explain("Not found", str(error), 404)
    return _explain("That could not be done", str(error), 422)


@bp.app_errorhandler(OSError)
def explain_disk(error: OSError) -> ResponseReturnValue:
    explained = storage.explain(error)
    if explained is None:
        raise error
    return current_app.handle_user_exception(explained)  # A blueprint may have its own answer to a failure.


@bp.app_errorhandler(RedisError)
def explain_no_queue(error: RedisError) -> ResponseReturnValue:
    return _explain("The queue is down", "This page needs Valkey or Redis, which is not answering.", 503)


@bp.app_errorhandler(HTTPException)
def explain_status(error: HTTPException) -> ResponseReturnValue:
    db.session.rollback()
    if isinstance(error, CSRFError):
        return _explain("That could not be done", "This form has expired. Reload the page, then try again.", 400)
    if error.code == 500:
        return _explain("Something went wrong", "An unexpected error stopped this. The log has the details.", 500)
    return _explain(error.name, error.description or "", error.code or 500)


def _explain(heading: str, message: str, status: int) -> ResponseReturnValue:
    if is_htmx():
        return _notice(message, "bad"), status
    if reply := forms.refuse(message, status):
        return reply
    return render_template("error.html", heading=heading, message=message), status


def _notice(message: str, kind: str) -> str:
    return swap("notices", render_template("_notices.html", notices=[(kind, message)] if message else []), [])
