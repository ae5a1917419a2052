"""Choosing when posts go out. The dates are always shown before they are confirmed."""

from datetime import timedelta

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import schedule
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.models import Account, Blog, now
from webapp.platforms.base import Ability
from webapp.views.layout import render_blog_page
from webapp.views.selection import selected_ids
from webapp.wording import counted

bp = Blueprint("schedule", __name__)


@bp.route("/blogs/<name>/schedule", methods=["GET", "POST"])
def plan(name: str) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.values
    accounts = Account.for_blog(blog)
    if not accounts:
        raise PermanentError("Connect an account in Settings first.")
    account = next((each for each in accounts if each.id == form.get("account", type=int)), accounts[0])
    posts = schedule.posts_to_plan(blog, _post_ids(blog), newest_first=form.get("order") == "newest")
    zone = times.zone_named(form["zone"]) if "zone" in form else times.owners_zone()
    start = form.get("start", f"{now().astimezone(zone) + timedelta(days=1):%Y-%m-%d}T09:00")
    pace = schedule.Pace(form.get("every", 1, type=int), form.get("unit", "days"))
    planned, error = None, None
    try:
        planned = schedule.plan(posts, account, pace.times(times.future_time(start, zone), zone))
    except PermanentError as problem:
        error = str(problem)
    if planned and "confirm" in request.form:
        if request.form["confirm"] == planned.fingerprint:
            return _confirm(planned)
        error = "The plan has changed since it was shown. Look over it, then confirm again."
    return render_blog_page(
        "automation/schedule.html",
        blog,
        posts=posts,
        accounts=accounts,
        account=account,
        audience=planned.audience() if planned and account.can(Ability.MAIL) else "",
        zone=zone,
        zone_names=[] if times.chosen_zone() else times.zone_names(),
        start=start,
        pace=pace,
        units=schedule.PACES,
        plan=planned,
        error=error,
    )


def _confirm(planned: schedule.Plan) -> ResponseReturnValue:
    if "zone" in request.form:
        times.choose_zone(request.form["zone"])
    # The yes counts only for the list whose size was shown beside it.
    if job := planned.carry_out(approved=request.form.get("approved", type=int) == planned.account.id):
        return redirect(url_for("activity.show", job_id=job.id), 303)
    flash(f"{counted(len(planned.slots), 'post')} scheduled for {planned.account.label}.", "ok")
    first = min((at for _, at in planned.slots), default=now()).astimezone(times.owners_zone())
    return redirect(url_for("calendar.index", month=f"{first:%Y-%m}"), 303)


def _post_ids(blog: Blog) -> list[int]:
    """From the posts page's selection, from a link, or from this page's own form."""
    if request.method == "POST" and "posts" not in request.form:
        return selected_ids(blog)
    typed = request.values.get("posts", request.args.get("post", "")).split()
    return [int(each) for each in typed if each.isdecimal() and len(each) < 10]
