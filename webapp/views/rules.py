"""A blog's Auto-share tab."""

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
    accounts = Account.for_blog(blog)
    by_platform = {rule.platform: rule for rule in Rule.of(blog)}
    connected = {account.platform for account in accounts}
    held = {rule: rules.held(rule)[:HELD_SHOWN] for rule in by_platform.values() if rule.active_account}
    return render_blog_page(
        "automation/rules.html",
        blog,
        accounts=accounts,
        rules=by_platform,
        without_account=[rule for rule in by_platform.values() if rule.platform not in connected],
        lists={account.platform: rules.lists_of(blog, account) for account in accounts},
        locales=post_counts(blog).locales,
        held=held,
        delays={platform: _in_largest_unit(rule.delay_minutes) for platform, rule in by_platform.items()},
    )


@bp.post("/<int(max=2147483647):account_id>")
def turn_on(name: str, account_id: int) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.form
    account = _account(blog, account_id)
    delay, unit = form.get("delay", "").strip() or "0", form.get("unit", "hours")
    if not delay.isdecimal() or len(delay) > 9 or unit not in MINUTES_IN:
        raise PermanentError("The delay is a whole number of minutes, hours or days.")
    lists = " ".join(map(str, rules.lists_of(blog, account)))
    if "mails_unasked" in form and form.get("lists", lists) != lists:
        raise PermanentError("The lists have changed since this page was shown. Reload it, and look at them again.")
    tags = [tag.strip() for tag in form.get("tags", "").split(",") if tag.strip()]
    options = rules.RuleOptions(tags, form.get("locale", ""), int(delay) * MINUTES_IN[unit], "mails_unasked" in form)
    transaction.commit(rules.turn_on(blog, account, options))
    return back(f"Posts published from now on will be sent to {account.label}.")


@bp.post("/<int(max=2147483647):account_id>/off")
def turn_off_account(name: str, account_id: int) -> ResponseReturnValue:
    return turn_off(name, Account.get(account_id).platform)


@bp.post("/<platform>/off")
def turn_off(name: str, platform: str) -> ResponseReturnValue:
    rules.turn_off(Blog.named(name), platform)
    transaction.commit()
    broadcast_everything()
    return back("Auto-share is off. Sends that it has already scheduled stay on the calendar.")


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
    if refused := [each for each in rules.held(rule) if each.post_id in post_ids]:
        raise PermanentError(
            f"{counted(len(refused), 'post')} could not be sent, and {len(sent):,} will be. "
            f"{refused[0].post.title}: {refused[0].held_because}"
        )
    return back(f"{counted(len(sent), 'post')} will be sent to {rule.label}.")


def _account(blog: Blog, account_id: int) -> Account:
    if (account := Account.get(account_id)) not in Account.for_blog(blog):
        raise RecordGone(f"{blog.name} does not use that account.")
    return account


def _in_largest_unit(minutes: int) -> tuple[int, str]:
    for unit, size in MINUTES_IN.items():
        if minutes and minutes % size == 0:
            return minutes // size, unit
    return 0, "hours"
