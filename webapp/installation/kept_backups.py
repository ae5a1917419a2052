"""The backups that the app takes by itself: where they are, and which of them stay.

The files' names are the only record, so that the list is right when the database is broken or has been restored.
"""

import logging
import re
import shutil
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp import settings
from webapp.errors import PermanentError
from webapp.installation import backup
from webapp.models import now, storage
from webapp.models.locks import holding
from webapp.wording import sized

LATEST, DAYS, WEEKS, UPGRADES = 3, 7, 4, 3  # How many stay of each.
SPARE_BYTES = 50 * 10**6  # What a backup leaves free for the app, even while it is being made.
STAMP = "%Y%m%d-%H%M%S"
NAME = re.compile(r"(?P<stamp>\d{8}-\d{6})-(daily|before-upgrade-(?P<version>\d{4}))\.tar\.gz")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kept:
    file: Path
    taken_at: datetime
    size: int
    version: str | None  # Of the tables, if it was taken before they were upgraded.


def why_none() -> str | None:
    """Return why the app takes no backups by itself, if it takes none."""
    if not backup.is_possible():
        return f"The app does not back up PostgreSQL, daily or before an upgrade. {backup.USE_PG_DUMP}"
    return None if settings.backups_folder() else "Backups are turned off by BLOG_MANAGER_BACKUPS."


def kept() -> list[Kept]:
    """Return the backups, latest first. Any from a clock that ran ahead is left out, or it would stay the latest."""
    folder = settings.backups_folder()
    found = []
    for file in folder.glob("*.tar.gz") if folder else ():
        if name := NAME.fullmatch(file.name):
            with suppress(OSError, ValueError):  # It has just been deleted, or that is no date.
                taken_at = datetime.strptime(name["stamp"], STAMP).replace(tzinfo=UTC)
                found.append(Kept(file, taken_at, file.stat().st_size, name["version"]))
    return sorted((each for each in found if each.taken_at <= now()), key=lambda each: each.file.name, reverse=True)


def take(label: str = "daily") -> Path:
    """Write a backup, and only then delete those that are no longer needed."""
    folder = settings.backups_folder()
    if not folder:
        raise PermanentError(why_none())
    with holding("backups-folder", patience=600) as held:
        if not held:
            raise PermanentError("Another backup is still being written.")
        try:
            folder.mkdir(0o700, exist_ok=True)
            for scratch in folder.glob(f"{backup.SCRATCH}*"):  # What a backup that was killed left.
                shutil.rmtree(scratch, ignore_errors=True)
            require_room(folder)
            archive = folder / f"{now():{STAMP}}-{label}.tar.gz"
            if not archive.exists():  # Else one was taken this very second.
                backup.write(archive)
            for each in surplus(kept(), storage.free_bytes(folder)):
                each.file.unlink(missing_ok=True)
        except OSError as error:
            raise PermanentError(f"Backups cannot be kept in {folder}: {error.strerror}.") from None
    return archive


def take_before_upgrade(version: str) -> None:
    if reason := why_none():
        log.warning("Upgrading the data without a backup. %s", reason)
        return
    try:
        archive = take(f"before-upgrade-{version}")
    except PermanentError as error:
        raise PermanentError(
            f"The data was not upgraded, as it could not be backed up first. {error} "
            "BLOG_MANAGER_BACKUPS can name another folder, or be `off` to upgrade without a backup."
        ) from None
    log.info("Upgrading the data. It was first backed up to %s", archive)


def require_room(folder: Path) -> None:
    free, needed = storage.free_bytes(folder), backup.room_needed() + SPARE_BYTES
    if free < needed:
        raise PermanentError(f"A backup needs {sized(needed)} free in {folder}, which has {sized(int(free))}.")


def surplus(backups: list[Kept], free: float) -> list[Kept]:
    """Return those to delete, of backups that are given latest first.

    The rest take no more room than is then free, but the latest of each kind stays whatever it takes.
    """
    daily = [each for each in backups if not each.version]
    upgrades = [each for each in backups if each.version]
    wanted = {
        *daily[:LATEST],
        # A day's first, so that a backup taken after a mistake never displaces the one from before it.
        *_one_of_each(daily, lambda each: each.taken_at.date())[:DAYS],
        *_one_of_each(daily, lambda each: each.taken_at.isocalendar()[:2])[:WEEKS],
        # An upgrade that fails is tried at every start, which must not push out the backups of earlier ones.
        *_one_of_each(upgrades[::-1], lambda each: each.version)[-UPGRADES:],
        *upgrades[:1],
    }
    room = free + sum(each.size for each in backups)
    for oldest in reversed(backups):
        if sum(each.size for each in wanted) > room / 2 and oldest not in (*daily[:1], *upgrades[:1]):
            wanted.discard(oldest)
    return [each for each in backups if each not in wanted]


def _one_of_each(backups: list[Kept], group: Callable[[Kept], Hashable]) -> list[Kept]:
    """Return the one that is listed last in each group."""
    return list({group(each): each for each in backups}.values())
