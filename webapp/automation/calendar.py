"""What went out and what will, by the days of the owner's time zone."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Row, func, select
from sqlalchemy.orm import joinedload

from webapp.models import db
from webapp.models.crosspost import Crosspost

# A copy's first day out, which an update does not move; failing that, when it is or was due.
WHEN = func.coalesce(Crosspost.published_at, Crosspost.send_at)
SHOWN = Crosspost.status.not_in(("unsent", "draft"))
UPCOMING = Crosspost.status == "scheduled"


def weeks_of(month: date) -> list[list[date]]:
    return Calendar().monthdatescalendar(month.year, month.month)


def entries_by_day(first: date, last: date, zone: ZoneInfo) -> dict[date, list[Row[*tuple[Any, ...]]]]:
    columns = select(WHEN.label("at"), Crosspost.title, Crosspost.status, Crosspost.account_id)
    days = defaultdict(list)
    for entry in db.session.execute(columns.where(within(first, last, zone)).order_by(WHEN, Crosspost.id)):
        days[entry.at.astimezone(zone).date()].append(entry)
    return days


def within(first: date, last: date, zone: ZoneInfo) -> Any:
    start, end = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(days=1)))
    return SHOWN & (start <= WHEN) & (end > WHEN)


def count(condition: Any) -> int:
    return db.session.execute(select(func.count(Crosspost.id)).where(condition)).scalar_one()


def sends(condition: Any, part: slice) -> list[Crosspost]:
    related = map(joinedload, (Crosspost.blog, Crosspost.account, Crosspost.job))
    query = select(Crosspost).where(condition).order_by(WHEN, Crosspost.id).options(*related)
    return list(db.session.scalars(query.slice(part.start, part.stop)))
