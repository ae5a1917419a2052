"""Dates as people write them in front matter and file names."""

import re
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_MONTH_NUMBERS = {name[:size].lower(): n for n, name in enumerate(MONTHS, 1) for size in (3, 4, None)}
_ZONE_HOURS = {"Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "JST": 9}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = (
    r"(?:(?:T|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,]\d+)?)? ?(?P<half>[ap]m)?)?"
    r" ?(?P<zone>[a-z]{1,4})? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: [a-z]+| \(.*\))?)?"
)
_SPELLINGS = [
    re.compile(_WEEKDAY + day + _TIME, re.IGNORECASE)
    for day in (
        r"(?P<year>\d{4})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)日?",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
        r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?P<month>[a-z]{3,9})\.?,?[ -](?P<year>\d{4})",
        r"(?P<day>\d\d?)[-/.](?P<either>\d\d?)[-/.](?P<year>\d{4})",
    )
]
_LATE_DAY = re.compile(r"(\d{4})-(0?[1-9]|1[0-2])-(29|30|31)")
_LONGEST = 100


def parse_date(text: str, zone: tzinfo = UTC) -> datetime:
    """Return the moment that `text` names, in its own offset or else in `zone`.

    A ValueError says what is wrong with it.
    """
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = _parse_loosely(" ".join(text[:_LONGEST].split()))
    if not 1 < moment.year < 9999:  # Placeholders, which also overflow when moved to another zone.
        raise ValueError("is not a real date")
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def rolled_over(text: str) -> str:
    """Return `text` with a day past the end of its month moved into the next, as Ruby reads it."""
    found = _LATE_DAY.match(text)
    if not found or found[1] == "0000":
        return text
    day = date(int(found[1]), int(found[2]), 1) + timedelta(days=int(found[3]) - 1)
    return day.isoformat() + text[found.end() :]


@lru_cache
def zone_named(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name) if name else UTC
    except (KeyError, ValueError, OSError):
        return None


def _parse_loosely(text: str) -> datetime:
    found = next(filter(None, (spelling.fullmatch(text) for spelling in _SPELLINGS)), None)
    if not found:
        raise ValueError("is not a date; write it as 2031-05-04")
    part = found.groupdict("")
    day = int(part["day"])
    if "either" in part:
        month, day = sorted((day, int(part["either"])))
        if day <= 12 and day != month:
            raise ValueError("could have the day or the month first; write it as 2031-05-04")
    else:
        month = int(part["month"]) if part["month"].isdecimal() else _MONTH_NUMBERS.get(part["month"].lower(), 0)
    hour, minute, second = (int(part[name] or 0) for name in ("hour", "minute", "second"))
    if part["half"]:
        hour = hour % 12 + (12 if part["half"].lower() == "pm" else 0)
    try:
        return datetime(int(part["year"]), month, day, hour, minute, second, tzinfo=_offset(part))
    except KeyError:
        raise ValueError("has an unknown time zone; write it as an offset such as +01:00") from None
    except ValueError:
        raise ValueError("is not a real date") from None


def _offset(part: dict[str, str]) -> tzinfo | None:
    if part["sign"]:
        offset = timedelta(hours=int(part["hours"]), minutes=int(part["minutes"] or 0))
        return timezone(-offset if part["sign"] == "-" else offset)
    return timezone(timedelta(hours=_ZONE_HOURS[part["zone"].upper()])) if part["zone"] else None
