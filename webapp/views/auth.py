"""Choosing a password, and logging in and out."""

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import AuthError, Failure
from webapp.installation import logins, owner
from webapp.views.replies import local_address

bp = Blueprint("auth", __name__)


@bp.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return _login_page()
    try:
        owner.verify(request.form.get("password", ""), request.remote_addr or "")
    except AuthError as error:
        return _login_page(error), 401
    except owner.TooManyGuesses as error:
        return _login_page(error), 429, {"Retry-After": f"{error.retry_after:.0f}"}
    return _let_in()


@bp.route("/setup", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    if not owner.accepts_setup(request.args.get("token", "")):
        abort(403, "This link has been used, or is not whole. For a new one, run: blog-manager reset-password")
    if request.method == "GET":
        return render_template("auth/setup.html")
    owner.choose_password(request.form.get("password", ""))
    return _let_in()


@bp.post("/logout")
def logout() -> ResponseReturnValue:
    logins.end(session["login"])
    session.clear()
    return redirect(url_for("auth.login"), 303)


def _login_page(error: Failure | None = None) -> str:
    return render_template("auth/login.html", has_password=owner.has_password(), error=error)


def _let_in() -> ResponseReturnValue:
    if "login" in session:
        logins.end(session["login"])  # Otherwise a copy of the earlier cookie would outlast the next logout.
    session.permanent = True
    session["login"] = logins.start()
    return redirect(local_address(request.args.get("next")), 303)
