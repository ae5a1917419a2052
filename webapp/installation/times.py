"""Times as the owner types and reads them."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from webapp.errors import PermanentError
from webapp.models import Setting, now

ZONE = Setting("time_zone", str)
YEARS_AHEAD = 20


def chosen_zone() -> str | None:
    """Return the name of the zone that the owner has saved, if any."""
    return ZONE.read()


def owners_zone() -> ZoneInfo:
    return ZoneInfo(chosen_zone() or "UTC")


def choose_zone(name: str) -> None:
    """Save the owner's zone. Sends that are already scheduled keep their instant."""
    ZONE.write(zone_named(name).key)


def zone_named(name: str) -> ZoneInfo:
    if name not in zone_names():
        raise PermanentError(f"“{name}” is not a time zone. Choose one such as Europe/Lisbon.")
    return ZoneInfo(name)


@cache
def zone_names() -> list[str]:
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]


def spell(moment: datetime, zone: ZoneInfo | None = None) -> str:
    """Return a time on the owner's clock, with its zone, such as "Sun 4 May 2031, 09:00 WEST"."""
    there = moment.astimezone(zone or owners_zone())
    return f"{there:%a} {there.day} {there:%b %Y, %H:%M %Z}"


def future_time(typed: str, zone: ZoneInfo) -> datetime:
    """Read a time on the owner's clock. Of one that happens twice, as the clocks go back, the first is meant."""
    try:
        written = datetime.fromisoformat(typed.strip())
    except ValueError:
        raise PermanentError("Give a date and a time, such as 2031-05-04 09:00.") from None
    if written.year < now().year - 1:  # The year 1 cannot be moved between time zones.
        raise PermanentError(f"That time has passed. The year is {now().astimezone(zone).year}.")
    if written.year > now().year + YEARS_AHEAD:
        raise PermanentError(f"Choose a time within the next {YEARS_AHEAD} years.")
    moment = (written if written.tzinfo else written.replace(tzinfo=zone)).astimezone(UTC)
    if not written.tzinfo and moment.astimezone(zone).replace(tzinfo=None) != written:
        raise PermanentError(f"There is no {written:%H:%M} on that day in {zone.key}, as the clocks go forward.")
    if moment <= now():
        raise PermanentError(f"That time has passed. It is {now().astimezone(zone):%H:%M} in {zone.key}.")
    return moment
