from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import AuthError, PermanentError, TransientError
from webapp.installation import owner
from webapp.views.replies import local_address

bp = Blueprint("auth", __name__)


@bp.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("auth/login.html", has_password=owner.has_password())
    try:
        owner.verify(request.form.get("password", ""), request.remote_addr or "")
    except (AuthError, TransientError) as error:
        page = render_template("auth/login.html", has_password=owner.has_password(), error=error)
        return (page, 401) if isinstance(error, AuthError) else (page, 429, {"Retry-After": f"{error.retry_after:.0f}"})
    return _let_in()


@bp.route("/setup", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    if not owner.accepts_setup(request.args.get("token", "")):
        abort(403, "This link has been used, or is not whole. For a new one, run: blog-manager reset-password")
    if request.method == "GET":
        return render_template("auth/setup.html")
    try:
        owner.choose_password(request.form.get("password", ""))
    except PermanentError as error:
        return render_template("auth/setup.html", error=error), 422
    return _let_in()


@bp.post("/logout")
def logout() -> ResponseReturnValue:
    session.clear()
    return redirect(url_for("auth.login"), 303)


def _let_in() -> ResponseReturnValue:
    session.permanent = True
    session["owner"] = owner.stamp()
    return redirect(local_address(request.args.get("next")), 303)
