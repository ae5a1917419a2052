"""Writing a date the way that a post already spells its own."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from webapp.content.dates import parse_date, zone_named

_FULL_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d.*)?")
_ISO = re.compile(r"\d{4}-\d\d?-\d\d?(?:([T ])\d\d?:\d\d(:\d\d)?(\.\d+)?( ?)(Z|[-+]\d\d:?\d\d)?)?")
_OTHER_DATES = ("%b %d %Y", "%b %d, %Y", "%B %d, %Y", "%d %B %Y", "%d %b %Y", "%Y/%m/%d", "%Y/%m/%d %H:%M:%S")


def spell_date(typed: str, old: str, owners_zone: tzinfo | None, site_zone: str) -> str:
    """Return what to write for a date that was typed over `old`. A time with no offset is on the owner's clock."""
    try:
        date = parse_date(typed)
    except ValueError:
        return typed  # Reading it back names the fault and its line.
    has_time, has_offset = ":" in typed, _offset_of(typed) is not None
    if has_time and not has_offset:
        assumed = zone_named(site_zone) if site_zone else None
        if old_offset := _offset_of(old):
            return _with_offset(date.replace(tzinfo=owners_zone or assumed or old_offset), old)
        # A post that already has a bare time shows it on the site's clock, and stays that way.
        meant = date.replace(tzinfo=owners_zone or assumed or UTC)
        if ":" not in old and meant != date.replace(tzinfo=assumed or UTC):
            return meant.isoformat()

    # Many sites fail to build on a date that is not full ISO. Another spelling stays only where the post had one.
    if _FULL_ISO.fullmatch(typed) or (old and not _FULL_ISO.fullmatch(old)):
        return typed
    if not has_time:
        return date.date().isoformat()
    return (date if has_offset else date.replace(tzinfo=None)).isoformat(" " if " " in old else "T")


def date_like(written: str, now: datetime) -> str | None:
    """Return `now`, spelt as `written` is. None if that is no date."""
    try:
        then = parse_date(written)
    except ValueError:
        return None
    iso = _ISO.fullmatch(written)
    if not iso:
        pattern = next((pattern for pattern in _OTHER_DATES if then.strftime(pattern) == written), "%Y-%m-%d")
        return None if written.isdecimal() else now.strftime(pattern)
    zone = iso[5] or ""
    return _clock_like(iso, now.astimezone(then.tzinfo) if zone else now) + zone


def _with_offset(moment: datetime, old: str) -> str:
    """Return `moment` with its own offset, in the style of `old`."""
    iso = _ISO.fullmatch(old)
    if not iso or (moment.second and not iso[2]):
        return moment.isoformat()
    offset = f"{moment:%z}"
    if iso[5] == "Z" and not moment.utcoffset():
        offset = "Z"
    elif iso[5] == "Z" or ":" in iso[5]:
        offset = f"{offset[:3]}:{offset[3:5]}"
    return _clock_like(iso, moment) + offset


def _clock_like(iso: re.Match[str], moment: datetime) -> str:
    """Return `moment` with the parts and separators of a matched date, up to where its offset starts."""
    gap, seconds, fraction, space, _ = iso.groups("")
    pattern = "%Y-%m-%d"
    if gap:
        pattern += f"{gap}%H:%M"
    if seconds:
        pattern += ":%S"
    if fraction:
        pattern += ".000"
    return moment.strftime(pattern) + space


def _offset_of(written: str) -> tzinfo | None:
    """Return the offset that a date names, if it is a date and names one."""
    try:
        date = parse_date(written)
    except ValueError:
        return None
    return date.tzinfo if date == parse_date(written, timezone(timedelta(hours=1))) else None
