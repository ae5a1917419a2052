"""What went out and what will, by the days of the owner's time zone."""

from calendar import Calendar
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import joinedload

from webapp.models import Crosspost, db

# A copy's first day out, which an update does not move; failing that, when it is or was due.
WHEN = func.coalesce(Crosspost.published_at, Crosspost.send_at)
SHOWN = Crosspost.status.not_in(("unsent", "draft"))
PER_DAY = 3
UPCOMING = Crosspost.status == "scheduled"


def weeks_of(month: date) -> list[list[date]]:
    return Calendar().monthdatescalendar(month.year, month.month)


def entries_by_day(first: date, last: date, zone: ZoneInfo) -> dict[date, tuple[list[Crosspost], int]]:
    """Each day's first few, and how many more it has."""
    days = defaultdict(list)
    query = select(Crosspost.id, WHEN).where(within(first, last, zone)).order_by(WHEN, Crosspost.id)
    for crosspost_id, at in db.session.execute(query):
        if at:
            days[at.astimezone(zone).date()].append(crosspost_id)
    wanted = [each for ids in days.values() for each in ids[:PER_DAY]]
    shown = {each.id: each for each in Crosspost.where(Crosspost.id.in_(wanted))}
    return {day: ([shown[each] for each in ids if each in shown], len(ids[PER_DAY:])) for day, ids in days.items()}


def within(first: date, last: date, zone: ZoneInfo) -> ColumnElement[bool]:
    start, end = (datetime.combine(day, time(), zone) for day in (first, last + timedelta(days=1)))
    return SHOWN & (start <= WHEN) & (end > WHEN)


def count(condition: ColumnElement[bool]) -> int:
    return db.session.execute(select(func.count(Crosspost.id)).where(condition)).scalar_one()


def sends(condition: ColumnElement[bool], part: slice) -> list[Crosspost]:
    related = map(joinedload, (Crosspost.blog, Crosspost.account, Crosspost.job))
    query = select(Crosspost).where(condition).order_by(WHEN, Crosspost.id).options(*related)
    return list(db.session.scalars(query.slice(part.start, part.stop)))
