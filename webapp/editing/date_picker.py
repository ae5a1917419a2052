"""Between a date as it is written and a picker, which holds "2031-05-04" or "2031-05-04 09:00"."""

import re
from datetime import datetime, tzinfo

from webapp.content.dates import parse_date
from webapp.editing.dates import date_like, spell_date

_PARTS = re.compile(r"(?P<day>.*?)(?:(?P<gap>T|,? (?:at )?)\d\d?:\d\d?(?P<seconds>:\d\d?(?:[.,]\d+)?)?(?P<zone>.*))?")
_HALF = re.compile(r"\A ?[ap]m", re.IGNORECASE)


def as_picked(written: str) -> str:
    """Return the day, and the time if it has one, on the date's own clock."""
    if not written:
        return ""
    moment = parse_date(written)
    return f"{moment.date()} {moment:%H:%M}" if _parts(written)["gap"] else str(moment.date())


def zone_in(written: str) -> str:
    """Return the time zone that a date names, in words for beside its picker."""
    zone = _HALF.sub("", _parts(written)["zone"] or "").strip()
    if zone == "Z":
        return "UTC"
    return f"UTC{zone}" if zone.startswith(("+", "-")) else zone


def as_spelt(picked: str, old: str, usual: str, owners_zone: tzinfo | None, site_zone: str) -> str:
    """Return what was picked, spelt as the `old` date is, or else as the blog's `usual` one. A time keeps its zone."""
    try:
        moment = datetime.fromisoformat(picked)
        was = as_picked(old)
        own, others = _parts(old), _parts(usual)
        day = own["day"] if was[:10] == picked[:10] else date_like(own["day"] or others["day"], moment) or picked[:10]
    except ValueError:
        return picked  # Reading it back names the fault.
    if " " not in picked:
        return day
    if not own["gap"]:
        # A time that is new is on the owner's clock. With no model it is full ISO, which every site reads.
        return spell_date(picked, usual if zone_in(usual) else "", owners_zone, site_zone)
    if was[10:] == picked[10:]:
        return day + old[own.end("day") :]
    seconds = re.sub(r"\d", "0", own["seconds"] or "")
    return f"{day}{own['gap']}{moment:%H:%M}{seconds}{_HALF.sub('', own['zone'])}"


def _parts(written: str) -> re.Match[str]:
    found = _PARTS.fullmatch(written.replace("\n", " "))
    assert found  # Any line is at least a day.
    return found
