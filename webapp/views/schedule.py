"""Choosing when posts are sent. The dates are always shown before they are confirmed."""

from datetime import timedelta

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import schedule
from webapp.crossposting import approvals, planning
from webapp.crossposting.planning import SendPlan
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.models import Account, Blog, now
from webapp.views.layout import render_blog_page
from webapp.views.selection import selected_ids
from webapp.wording import counted

bp = Blueprint("schedule", __name__)


@bp.route("/blogs/<name>/schedule", methods=["GET", "POST"])
def plan(name: str) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.values
    account = _chosen_account(blog)
    posts = planning.posts_to_plan(blog, _post_ids(blog), newest_first=form.get("order") == "newest")
    zone = times.zone_named(form["zone"]) if "zone" in form else times.owners_zone()
    start = form.get("start", f"{now().astimezone(zone) + timedelta(days=1):%Y-%m-%d}T09:00")
    pace = schedule.Pace(form.get("every", 0, type=int) if "every" in form else 1, form.get("unit", "days"))
    planned = error = None
    try:
        planned = planning.plan(posts, account, pace.times(times.future_time(start, zone), zone))
    except PermanentError as problem:
        error = str(problem)  # It takes the place of the dates, which are shown anew at each change to the form.
    if planned and "confirm" in request.form:
        if request.form["confirm"] == planned.fingerprint:
            return _confirm(blog, planned)
        error = "The plan has changed since it was shown. Look over it, then confirm again."
    return render_blog_page(
        "automation/schedule.html",
        blog,
        posts=posts,
        accounts=Account.for_blog(blog),
        account=account,
        audiences={each: approvals.name_audience(account, each) for each in planned.audiences()} if planned else {},
        zone=zone,
        zone_names=[] if times.chosen_zone() else times.zone_names(),
        start=start,
        pace=pace,
        units=schedule.UNITS,
        plan=planned,
        error=error,
    )


def _confirm(blog: Blog, planned: SendPlan) -> ResponseReturnValue:
    if "zone" in request.form:
        times.choose_zone(request.form["zone"])
    # The yes counts only for the account whose lists were shown beside it.
    approved = request.form.get("approved", type=int) == planned.account.id
    if job := schedule.carry_out(blog, planned, approved=approved):
        return redirect(url_for("activity.show", job_id=job.id), 303)
    flash(f"{counted(len(planned.sends), 'post')} scheduled for {planned.account.label}.", "ok")
    first = min((send.at for send in planned.sends if send.at), default=now()).astimezone(times.owners_zone())
    return redirect(url_for("calendar.index", month=f"{first:%Y-%m}"), 303)


def _chosen_account(blog: Blog) -> Account:
    """Return the account that a link or this page names, or else that of the platform in the bulk bar."""
    accounts = Account.for_blog(blog)
    if "account" in request.values:
        for account in accounts:
            if account.id == request.values.get("account", type=int):
                return account
        raise PermanentError(f"{blog.name} no longer uses that account. Choose another.")
    if "platform" in request.values:
        return Account.serving(blog, request.values["platform"])
    if not accounts:
        raise PermanentError("Connect an account in Settings first.")
    return accounts[0]


def _post_ids(blog: Blog) -> list[int]:
    """Return the posts of the posts page's selection, of a link, or of this page's own form."""
    if request.method == "POST" and "posts" not in request.form:
        return selected_ids(blog)
    typed = request.values.get("posts", request.args.get("post", "")).split()
    return [int(each) for each in typed if each.isdecimal() and len(each) < 10]
