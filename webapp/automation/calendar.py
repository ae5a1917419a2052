"""What was sent and what will be, by the days of the owner's time zone."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import joinedload

from webapp.models import Crosspost, db
from webapp.models.crosspost import Status

# When a cross-post was first published, which an update does not move; failing that, when it is or was due.
WHEN = func.coalesce(Crosspost.published_at, Crosspost.send_at)
SHOWN = Crosspost.status.not_in((Status.UNSENT, Status.DRAFT))
PER_DAY = 3


@dataclass(frozen=True)
class CalendarDay:
    first: list[Crosspost]
    more: int


def weeks_of(month: date) -> list[list[date]]:
    return Calendar().monthdatescalendar(month.year, month.month)


def days(first: date, last: date, zone: ZoneInfo) -> dict[date, CalendarDay]:
    """Return the days in this span that have any sends."""
    ids_by_day = defaultdict(list)
    query = select(Crosspost.id, WHEN).where(within(first, last, zone)).order_by(WHEN, Crosspost.id)
    for crosspost_id, at in db.session.execute(query):
        if at:
            ids_by_day[at.astimezone(zone).date()].append(crosspost_id)
    wanted = [each for ids in ids_by_day.values() for each in ids[:PER_DAY]]
    shown = {each.id: each for each in Crosspost.where(Crosspost.id.in_(wanted))}
    return {
        day: CalendarDay([shown[each] for each in ids if each in shown], len(ids[PER_DAY:]))
        for day, ids in ids_by_day.items()
    }


def within(first: date, last: date, zone: ZoneInfo) -> ColumnElement[bool]:
    """Return the condition that a send falls on one of these days."""
    start = datetime.combine(first, time(), zone)
    end = datetime.combine(last + timedelta(days=1), time(), zone)
    return SHOWN & (start <= WHEN) & (end > WHEN)


def count(condition: ColumnElement[bool]) -> int:
    return db.session.execute(select(func.count(Crosspost.id)).where(condition)).scalar_one()


def sends(condition: ColumnElement[bool], part: slice) -> list[Crosspost]:
    related = map(joinedload, (Crosspost.blog, Crosspost.account, Crosspost.job))
    query = select(Crosspost).where(condition).order_by(WHEN, Crosspost.id).options(*related)
    return list(db.session.scalars(query.slice(part.start, part.stop)))
