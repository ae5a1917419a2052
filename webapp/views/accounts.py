from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.crossposting import accounts
from webapp.crossposting.refreshing import refresh_later
from webapp.errors import Failure
from webapp.messaging import transaction
from webapp.models import Account, Blog, db
from webapp.platforms import platform
from webapp.platforms.fields import Field
from webapp.views.replies import back

bp = Blueprint("accounts", __name__)

ONE = "/accounts/<int(max=2147483647):account_id>"


@bp.route("/connect/<name>", methods=["GET", "POST"])
def connect(name: str) -> ResponseReturnValue:
    declared = platform(name)
    blog = Blog.named(request.args["blog"]) if request.args.get("blog") else None
    account, fields = Account.owned_by(blog, name), declared.fields_for("account", "any")
    values, error = account.settings if account else {}, ""
    if request.method == "POST":
        values = form_values(fields)
        try:
            account = accounts.connect(name, values, blog)
        except Failure as failure:
            db.session.rollback()
            error = str(failure)
        else:
            account.updates_itself = "updates_itself" in request.form
            refresh_later(account)
            transaction.commit()
            flash(f"Connected to {account.label} as {account.name}.", "ok")
            # Some choices can be offered only once the service has been asked for them.
            unchosen = any(each.kind == "ids" and each.name not in account.settings for each in fields)
            return redirect(request.full_path if unchosen else url_for("home.settings", _anchor="accounts"), 303)
    shown = {"declared": declared, "account": account, "blog": blog, "fields": fields, "values": values, "error": error}
    return render_template("crossposting/account.html", **shown), 422 if error else 200


@bp.get(ONE)
def show(account_id: int) -> ResponseReturnValue:
    account = Account.get(account_id)
    return redirect(url_for(".connect", name=account.platform, blog=account.blog and account.blog.name))


@bp.post(f"{ONE}/test")
def test(account_id: int) -> ResponseReturnValue:
    account = Account.get(account_id)
    accounts.test(account)
    return back(f"{account.label} works: connected as {account.name}.")


@bp.post(f"{ONE}/blogs/<name>")
def set_for_blog(account_id: int, name: str) -> ResponseReturnValue:
    account = Account.get(account_id)
    accounts.set_blog_settings(account, Blog.named(name), form_values(account.platform_class.fields_for("any")))
    transaction.commit()
    return back("Saved.")


@bp.post(f"{ONE}/remove")
def remove(account_id: int) -> ResponseReturnValue:
    accounts.disconnect(Account.get(account_id))
    return back("The account is disconnected.", to=url_for("home.settings"))


def form_values(fields: list[Field]) -> dict[str, Any]:
    return {each.name: " ".join(request.form.getlist(each.name)) for each in fields}
