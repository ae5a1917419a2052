"""Approving a mail. The form carries the yes that was shown, so a change in between makes it lapse."""

from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import escape

from webapp.crossposting import actions, approvals, articles, comparing
from webapp.crossposting.available import Action, available
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Approval
from webapp.platforms.base import Ability
from webapp.views.crossposts import PAIR, crosspost_link

bp = Blueprint("mail", __name__)


@bp.get(f"{PAIR}/mail")
def ask(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.find_or_blank(Post.get(post_id), _mailing_account(account_id))
    offered = available(crosspost)
    if not offered & {Action.PUBLISH, Action.APPROVE}:
        articles.require_sendable(crosspost)
        flash(f"There is no mail to approve. Its status is “{crosspost.label}”.", "ok")
        return redirect(crosspost_link(crosspost))
    article = articles.preview_for(crosspost)
    question, error, difference = None, "", []
    # The platform may be slow or silent, so the page shows first, and then asks for itself with the question.
    if "question" in request.args:
        try:
            question = approvals.question(crosspost)
        except Failure as failure:
            error = str(failure)
    if question and question.edited:
        difference = comparing.diff_articles(article, comparing.as_far_as_shown(question.edited, article))
    shown = {"article": article, "question": question, "error": error, "difference": difference}
    return render_template("crossposting/mail.html", crosspost=crosspost, actions=offered, **shown)


@bp.post(f"{PAIR}/mail")
def approve(post_id: int, account_id: int) -> ResponseReturnValue:
    post, account = Post.get(post_id), _mailing_account(account_id)
    approval = _approval_in_form()
    if "at" in request.form:
        crosspost = Crosspost.of(post, account)
        actions.approve(crosspost, approval)
    else:
        crosspost = actions.send_later(post, account, approval=approval)
    transaction.commit(crosspost)
    return redirect(crosspost_link(crosspost), 303)


@bp.get("/accounts/<int(max=2147483647):account_id>/audience")
def audience(account_id: int) -> str:
    """Say how many people these lists have. A page that names the lists asks for this once it shows."""
    account, list_ids = _mailing_account(account_id), tuple(request.args.getlist("list", type=int))
    try:
        return escape(approvals.count_audience(account, list_ids))
    except Failure as error:
        return escape(f"{approvals.name_audience(account, list_ids)}, whose number is not known ({error})")


def _mailing_account(account_id: int) -> Account:
    account = Account.get(account_id)
    if not account.can(Ability.MAIL):
        abort(404)
    return account


def _approval_in_form() -> Approval:
    form = request.form
    try:
        at = datetime.fromisoformat(form["at"]) if "at" in form else now()
        return Approval(form["text"], tuple(map(int, form["lists"].split())), at, form.get("edit", ""))
    except (KeyError, ValueError):
        raise PermanentError("Nothing was sent. Reload the page, check who gets the mail, and confirm again.") from None
