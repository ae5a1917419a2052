"""Connecting, testing and disconnecting accounts."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import rules
from webapp.crossposting import accounts
from webapp.crossposting.refreshing import refresh_later
from webapp.messaging import transaction
from webapp.models import Account, Blog
from webapp.platforms import platform
from webapp.platforms.fields import Field
from webapp.views.replies import back

bp = Blueprint("accounts", __name__)

ONE = "/accounts/<int(max=2147483647):account_id>"


@bp.get("/connect/<name>")
def edit(name: str) -> str:
    declared, blog = platform(name), _blog()
    account = Account.owned_by(blog, name)
    return render_template(
        "crossposting/account.html",
        declared=declared,
        account=account,
        blog=blog,
        fields=declared.fields_for("account", "any"),
        usage=accounts.usage(account) if account else None,
        rules_at_stake=rules.paused_by_changing(name, blog),
        left_behind=accounts.left_behind(blog, name),
    )


@bp.post("/connect/<name>")
def connect(name: str) -> ResponseReturnValue:
    fields = platform(name).fields_for("account", "any")
    account = accounts.connect(name, form_values(fields), _blog())
    account.updates_itself = "updates_itself" in request.form
    refresh_later(account)
    transaction.commit()
    flash(f"Connected to {account.label} as {account.name}.", "ok")
    # Some choices can be offered only once the service has been asked for them.
    has_more_to_choose = any(each.kind == "ids" and each.name not in account.settings for each in fields)
    return redirect(request.full_path if has_more_to_choose else url_for("home.settings", _anchor="accounts"), 303)


@bp.get(ONE)
def show(account_id: int) -> ResponseReturnValue:
    account = Account.get(account_id)
    return redirect(url_for(".edit", name=account.platform, blog=account.blog and account.blog.name))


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


def form_values(fields: list[Field]) -> dict[str, str]:
    return {each.name: " ".join(request.form.getlist(each.name)) for each in fields}


def _blog() -> Blog | None:
    """Return the blog that the account is for, or None for the shared one."""
    return Blog.named(request.args["blog"]) if request.args.get("blog") else None
