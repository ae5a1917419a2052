"""Approving a mail. The form carries the yes that was shown, so a change in between makes it lapse."""

from collections.abc import Callable
from datetime import datetime

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import escape

from webapp.crossposting import actions, approvals, articles, comparing
from webapp.crossposting.available import Action, available
from webapp.digests import making
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Approval
from webapp.platforms.base import Ability
from webapp.views.crossposts import PAIR, crosspost_link

bp = Blueprint("mail", __name__)

OF_DIGEST = "/digests/<int(max=2147483647):crosspost_id>/mail"


@bp.get(f"{PAIR}/mail")
@bp.get(OF_DIGEST)
def ask(**ids: int) -> ResponseReturnValue:
    crosspost = _named(ids, Crosspost.find_or_blank)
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
    shown: dict[str, object] = {"article": article, "question": question, "error": error, "difference": difference}
    shown["posts"] = list(articles.links_of(crosspost).values())
    shown["remarks"] = making.remarks_on(crosspost) if crosspost.digest else []
    return render_template("crossposting/mail.html", crosspost=crosspost, actions=offered, **shown)


@bp.post(f"{PAIR}/mail")
@bp.post(OF_DIGEST)
def approve(**ids: int) -> ResponseReturnValue:
    crosspost, approval = _named(ids, Crosspost.of), _approval_in_form()
    if "at" in request.form:
        actions.approve(crosspost, approval)
    else:
        actions.send(crosspost, approval=approval)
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


@bp.app_template_global()
def mail_link(crosspost: Crosspost, question: int | None = None) -> str:
    """Return the URL of the page that asks for the mail's approval."""
    if crosspost.digest:
        return url_for("mail.ask", crosspost_id=crosspost.id, question=question)
    return url_for("mail.ask", post_id=crosspost.post_id, account_id=crosspost.account_id, question=question)


def _named(ids: dict[str, int], of_pair: Callable[[Post, Account], Crosspost]) -> Crosspost:
    if "post_id" in ids:
        return of_pair(Post.get(ids["post_id"]), _mailing_account(ids["account_id"]))
    crosspost = Crosspost.get(ids["crosspost_id"])
    if crosspost.digest is None:
        abort(404)
    return crosspost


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
