"""The calendar of posts and cross-posts, and the owner's time zone."""

from calendar import Calendar as Months
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import backlogs
from webapp.automation.backlogs import Backlog
from webapp.crossposting import actions
from webapp.crossposting.available import available
from webapp.editing import new, redating
from webapp.editing.edit import Edit
from webapp.errors import PermanentError
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, now
from webapp.publishing.calendar import Calendar
from webapp.publishing.calendar_entries import entries
from webapp.views.replies import Page, back
from webapp.wording import counted

bp = Blueprint("calendar", __name__)
bp.add_app_template_global(backlogs.count_overdue, "overdue_sends")

PER_DAY = 3
PER_PAGE = 30
BACKLOG = "/calendar/backlogs/<int(max=2147483647):blog_id>/<int(max=2147483647):account_id>"


@bp.get("/calendar")
def index() -> str:
    zone, day = _zone(), _date(request.args.get("day", ""))
    today = now().astimezone(zone).date()
    month = (_date(request.args.get("month", "") + "-01") or day or today).replace(day=1)
    grid = list(Months().itermonthdates(month.year, month.month))
    blogs = Blog.all()
    chosen = next((blog for blog in blogs if blog.name == request.args.get("blog")), None)
    calendar = Calendar([chosen] if chosen else blogs, zone)
    slots = calendar.days(grid[0], grid[-1])
    listed = calendar.days(day, day).get(day, []) if day else calendar.coming_up()
    page = Page(len(listed), PER_PAGE)
    shown = entries([slot for some in slots.values() for slot in some[:PER_DAY]])
    return render_template(
        "calendar/index.html",
        zone=zone,
        today=today,
        day=day,
        month=month,
        earlier=month - timedelta(days=1),
        later=month + timedelta(days=31),
        grid=grid,
        days={each: list(some) for each, some in groupby(shown, key=lambda entry: entry.slot.day)},
        more={each: len(some[PER_DAY:]) for each, some in slots.items()},
        blogs=blogs,
        chosen=chosen,
        accounts={account.id: account for account in Account.all()},
        listed=entries(listed[page.part]),
        available=available,
        backlogs=[each for each in Backlog.all() if each.size > 1 and chosen in (None, each.blog)],
        paused=backlogs.count_paused(),
        page=page,
    )


@bp.post("/calendar/new")
def start() -> ResponseReturnValue:
    blog = Blog.named(request.form.get("blog", ""))
    autosave = new.start_post(blog, request.form.get("title", ""), day=_typed_day("day"))
    transaction.commit(blog)
    return redirect(url_for("editor.edit", name=blog.name, path=autosave.path), 303)


@bp.post("/calendar/drafts/<name>/move")
def move_draft(name: str) -> ResponseReturnValue:
    blog, day = Blog.named(name), _typed_day("at")
    edit = Edit.open(blog, request.args.get("path", ""))
    job = redating.move_draft(edit, day)
    kept = " The date is kept with your uncommitted changes." if edit.autosave and not job else ""
    transaction.commit(blog)
    return back(f"Moved to {day:%a} {day.day} {day:%b %Y}. It is still a draft.{kept}")


@bp.post("/calendar/<int(max=2147483647):crosspost_id>/move")
def move(crosspost_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    at = times.future_time(request.form.get("at", ""), _zone())
    backlogs.move_send(crosspost, at)
    transaction.commit(crosspost)
    lapse = " It will wait for your approval." if crosspost.will_ask_for_approval else ""
    return back(f"Moved to {local(at)}.{lapse}")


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


def _typed_day(field: str) -> date:
    if day := _date(request.form.get(field, "")):
        return day
    raise PermanentError("Give a date between the years 1901 and 8999, such as 2031-05-04.")
