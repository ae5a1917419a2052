"""The calendar of sends, and the owner's time zone."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import backlogs, calendar
from webapp.automation.backlogs import Backlog
from webapp.crossposting import actions
from webapp.crossposting.available import available
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Job, now
from webapp.views.replies import Page, back
from webapp.wording import counted

bp = Blueprint("calendar", __name__)

PER_PAGE = 30
BACKLOG = "/calendar/backlogs/<int(max=2147483647):blog_id>/<int(max=2147483647):account_id>"


@bp.get("/calendar")
def index() -> str:
    zone, day = _zone(), _date(request.args.get("day", ""))
    today = now().astimezone(zone).date()
    month = (_date(request.args.get("month", "") + "-01") or day or today).replace(day=1)
    weeks = calendar.weeks_of(month)
    listed = calendar.within(day, day, zone) if day else backlogs.SCHEDULED
    page = Page(calendar.count(listed), PER_PAGE)
    return render_template(
        "automation/calendar.html",
        zone=zone,
        today=today,
        day=day,
        month=month,
        earlier=month - timedelta(days=1),
        later=month + timedelta(days=31),
        weeks=weeks,
        days=calendar.days(weeks[0][0], weeks[-1][-1], zone),
        accounts={account.id: account.label for account in Account.all()},
        sends={send: available(send) for send in calendar.sends(listed, page.part)},
        backlogs=[backlog for backlog in Backlog.all() if backlog.size > 1],
        paused=backlogs.count_paused(),
        page=page,
    )


@bp.post("/calendar/<int(max=2147483647):crosspost_id>/move")
def move(crosspost_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    at = times.future_time(request.form.get("at", ""), _zone())
    backlogs.move_send(crosspost, at)
    transaction.commit(crosspost)
    return back(f"Moved to {local(at)}.")


@bp.post("/calendar/<int(max=2147483647):crosspost_id>/cancel")
def cancel(crosspost_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    actions.cancel(crosspost)
    transaction.commit(crosspost)
    return back()


@bp.post(f"{BACKLOG}/move")
def move_backlog(blog_id: int, account_id: int) -> ResponseReturnValue:
    backlog = Backlog.of(blog_id, account_id)
    start = times.future_time(request.form.get("at", ""), _zone())
    job = backlogs.move(backlog, start, _zone())
    return _follow(job) if job else back(f"{counted(backlog.size, 'send')} moved, starting on {local(start)}.")


@bp.post(f"{BACKLOG}/cancel")
def cancel_backlog(blog_id: int, account_id: int) -> ResponseReturnValue:
    backlog = Backlog.of(blog_id, account_id)
    job = backlogs.cancel(backlog)
    return _follow(job) if job else back(f"{counted(backlog.size, 'send')} cancelled.")


@bp.post("/calendar/resume")
def resume() -> ResponseReturnValue:
    backlogs.resume_all()
    return back("The schedule is resumed.")


@bp.post("/settings/time-zone")
def choose_zone() -> ResponseReturnValue:
    times.choose_zone(request.form.get("zone", ""))
    transaction.commit()
    return back(f"Times are now in {times.chosen_zone()}.")


@bp.app_template_filter()
def local(moment: datetime, zone: ZoneInfo | None = None) -> str:
    """Return a time such as "Sun 4 May 2031, 09:00 WEST"."""
    return times.spell(moment, zone or _zone())


def _follow(job: Job) -> ResponseReturnValue:
    return redirect(url_for("activity.show", job_id=job.id), 303)


def _zone() -> ZoneInfo:
    zone: ZoneInfo = g.get("zone") or g.setdefault("zone", times.owners_zone())
    return zone


def _date(typed: str) -> date | None:
    with suppress(ValueError):
        found = date.fromisoformat(typed)
        return found if 1900 < found.year < 9000 else None
    return None
