from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.automation import rules
from webapp.blogs.counts import post_counts
from webapp.errors import PermanentError, RecordGone
from webapp.messaging import transaction
from webapp.messaging.live import broadcast_everything
from webapp.models import Account, Blog, Rule
from webapp.views.layout import render_blog_page
from webapp.views.replies import back
from webapp.wording import counted

bp = Blueprint("rules", __name__, url_prefix="/blogs/<name>/rules")

MINUTES_IN = {"days": 24 * 60, "hours": 60, "minutes": 1}
HELD_SHOWN = 500


@bp.get("")
def index(name: str) -> str:
    blog = Blog.named(name)
    on = {rule.account_id: rule for rule in Rule.of(blog)}
    return render_blog_page(
        "automation/rules.html",
        blog,
        accounts=Account.for_blog(blog),
        rules=on,
        locales=post_counts(blog).locales,
        held={rule: found[:HELD_SHOWN] for rule in on.values() if (found := rules.held(rule))},
        delays={account_id: _delay(rule.delay_minutes) for account_id, rule in on.items()},
    )


@bp.post("/<int(max=2147483647):account_id>")
def turn_on(name: str, account_id: int) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.form
    account = _account(blog, account_id)
    delay, unit = form.get("delay", "").strip() or "0", form.get("unit", "hours")
    if not delay.isdecimal() or len(delay) > 9 or unit not in MINUTES_IN:
        raise PermanentError("The delay is a whole number of minutes, hours or days.")
    tags = [tag.strip() for tag in form.get("tags", "").split(",") if tag.strip()]
    terms = rules.Terms(tags, form.get("locale", ""), int(delay) * MINUTES_IN[unit], "mails_unasked" in form)
    transaction.commit(rules.turn_on(blog, account, terms))
    return back(f"Posts published from now on will go to {account.label}.")


@bp.post("/<int(max=2147483647):account_id>/off")
def turn_off(name: str, account_id: int) -> ResponseReturnValue:
    rules.turn_off(Blog.named(name), Account.get(account_id))
    transaction.commit()
    broadcast_everything()
    return back("The rule is off. Sends that it has already scheduled stay on the calendar.")


@bp.post("/held/<int(max=2147483647):rule_id>/<any(send, skip):answer>")
def answer(name: str, rule_id: int, answer: str) -> ResponseReturnValue:
    rule, post_ids = Rule.get(rule_id), set(request.form.getlist("post", type=int))
    if not post_ids:
        raise PermanentError("Select at least one post first.")
    if answer == "skip":
        rules.skip(rule, post_ids)
        transaction.commit(rule)
        return back("Skipped.")
    sent = rules.release(rule, post_ids)
    transaction.commit(rule, *sent)
    return back(f"{counted(len(sent), 'post')} will go to {rule.account.label}.")


def _account(blog: Blog, account_id: int) -> Account:
    if (account := Account.get(account_id)) not in Account.for_blog(blog):
        raise RecordGone(f"{blog.name} does not use that account.")
    return account


def _delay(minutes: int) -> tuple[int, str]:
    return next(
        ((minutes // size, unit) for unit, size in MINUTES_IN.items() if minutes and not minutes % size), (0, "hours")
    )
