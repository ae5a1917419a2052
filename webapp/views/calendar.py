"""The calendar of sends, and the owner's time zone."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from flask import Blueprint, g, render_template, request
from flask.typing import ResponseReturnValue

from webapp.automation import calendar
from webapp.crossposting import actions, lifecycle
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, now
from webapp.views.replies import Page, back

bp = Blueprint("calendar", __name__)

PER_PAGE = 30


@bp.get("/calendar")
def index() -> str:
    zone, day = _zone(), _date(request.args.get("day", ""))
    today = now().astimezone(zone).date()
    month = (_date(request.args.get("month", "") + "-01") or day or today).replace(day=1)
    weeks = calendar.weeks_of(month)
    listed = calendar.within(day, day, zone) if day else calendar.UPCOMING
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
        entries=calendar.entries_by_day(weeks[0][0], weeks[-1][-1], zone),
        accounts={account.id: account.label for account in Account.all()},
        sends=calendar.sends(listed, page.part),
        page=page,
    )


@bp.post("/calendar/<int(max=2147483647):crosspost_id>/move")
def move(crosspost_id: int) -> ResponseReturnValue:
    crosspost, at = Crosspost.get(crosspost_id), times.future_time(request.form.get("at", ""), _zone())
    actions.reschedule(crosspost, at)
    lifecycle.log(crosspost, f"Moved to {local(at)}.")
    transaction.commit(crosspost)
    return back(f"Moved to {local(at)}.")


@bp.post("/calendar/<int(max=2147483647):crosspost_id>/cancel")
def cancel(crosspost_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    actions.cancel(crosspost)
    transaction.commit(crosspost)
    return back()


@bp.post("/settings/time-zone")
def choose_zone() -> ResponseReturnValue:
    times.choose_zone(request.form.get("zone", ""))
    transaction.commit()
    return back(f"Times are now in {times.chosen_zone()}.")


@bp.app_template_filter()
def local(moment: datetime, zone: ZoneInfo | None = None) -> str:
    """Such as "Sun 4 May 2031, 09:00 WEST"."""
    return times.spell(moment, zone or _zone())


def _zone() -> ZoneInfo:
    zone: ZoneInfo = g.get("zone") or g.setdefault("zone", times.owners_zone())
    return zone


def _date(typed: str) -> date | None:
    with suppress(ValueError):
        found = date.fromisoformat(typed)
        return found if 1900 < found.year < 9000 else None
    return None
