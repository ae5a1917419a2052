"""The checks of what the app runs on: git, the disk, the key, the queue and the backups."""

import os
import shlex
from datetime import timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from webapp import settings
from webapp.doctor.findings import Verdict, fault, ok, warning
from webapp.errors import PermanentError, StorageError
from webapp.git.command import require_git
from webapp.installation import backup, kept_backups, times
from webapp.installation.kept_backups import Kept
from webapp.messaging import broker
from webapp.models import now, storage
from webapp.wording import counted, sized

LOW_BYTES = 500 * 10**6
STALE = timedelta(days=2)
START = "Run `blog-manager serve`, or start its service."
MOVE_BACKUPS = "Make room for them, or name a folder that can be written to in BLOG_MANAGER_BACKUPS."


def git() -> Verdict:
    try:
        return ok(f"This is git {require_git()}.")
    except PermanentError as error:
        return fault(error, "Use your system's packages, as in `apt install git`, and see that it is on PATH.")


def disk() -> Verdict:
    folder = settings.home_path()
    if not os.path.lexists(folder):
        parent = _nearest(folder)
        if parent.is_dir() and os.access(parent, os.W_OK):
            return ok(f"The data folder {folder} will be made at the first start.")
        return fault(f"The data folder {folder} cannot be made.", "Choose another with BLOG_MANAGER_HOME.")
    try:
        storage.require_room()
    except StorageError as error:
        return fault(error, f"See to the disk that holds {folder}. Its `mirrors` folder is safe to delete.")
    except PermanentError as error:
        return fault(error, "Run this as the user that runs the app, with the same BLOG_MANAGER_HOME.")
    free = storage.free_bytes(folder)
    if free < LOW_BYTES:
        return warning(f"Only {sized(int(free))} is free for {folder}.", "Free some space on that disk.")
    return ok(f"{folder} can be written to, and has room.")


def key(*, is_needed: bool) -> Verdict:
    remedy = (
        f"Take it from a backup with `tar -xzf ARCHIVE -C {shlex.quote(str(settings.home()))} secret-key`, "
        "or set BLOG_MANAGER_SECRET_KEY if the app runs with that."
    )
    try:
        if settings.existing_secret_key():
            return ok("The key to your tokens can be read.")
    except PermanentError as error:
        return fault(error, remedy)
    if is_needed:
        return fault("The key to your tokens is missing.", remedy)
    return ok("The key to your tokens will be made at the first start.")


def queue() -> Verdict:
    try:
        health = broker.health()
    except ValueError:
        return fault("BLOG_MANAGER_REDIS_URL is not a Valkey or Redis URL.", "Write it as in redis://host:6379.")
    if health is broker.Health.OK:
        return ok("The queue and its workers are running.")
    if health is broker.Health.NO_QUEUE and settings.external_redis_url():
        return fault("Valkey does not answer, or refuses the login.", "Start it, or correct BLOG_MANAGER_REDIS_URL.")
    return warning("The app is not running, so scheduled posts, sends and daily backups wait.", START)


def backups(failure: str | None) -> Verdict:
    """`failure` is why the latest try failed, where the database can tell."""
    if reason := kept_backups.why_none():
        return warning(reason, "See that you take backups yourself.")
    folder, kept = settings.backups_folder(), kept_backups.kept()
    assert folder
    if kept and not backup.is_intact(kept[0].file):
        return fault(f"{kept[0].file} is damaged.", "Check its disk, then press Back up now in Settings.")
    if failure:
        return fault(f"The latest backup failed. {failure}", "Mend that, then press Back up now in Settings.")
    place = folder if folder.exists() else folder.parent
    if not (place.is_dir() and os.access(place, os.W_OK)):
        return fault(f"Backups cannot be written to {folder}.", MOVE_BACKUPS)
    try:
        kept_backups.require_room(place)
    except PermanentError as error:
        return fault(error, MOVE_BACKUPS)
    if not kept:
        return warning("There is no backup yet.", "The app takes one each day while it runs, once it has a blog.")
    if now() - kept[0].taken_at > STALE:
        return warning(f"The latest backup is from {_time_of(kept[0])}.", f"They are taken while the app runs. {START}")
    return ok(f"The latest is whole, and from {_time_of(kept[0])}. {folder} has {counted(len(kept), 'backup')}.")


def how_to_restore() -> str:
    if not backup.is_possible():
        return "Check the server's log and BLOG_MANAGER_DATABASE_URL. If the data is lost, use pg_restore."
    for each in kept_backups.kept():
        if backup.is_intact(each.file):
            command = f"blog-manager restore {shlex.quote(str(each.file))}"
            return f"The latest whole backup is from {_time_of(each)}. Stop the app, then run: {command}"
    return "No whole backup is kept here. Restore one of your own, or start afresh: the posts are safe in git."


def _time_of(kept: Kept) -> str:
    return times.spell(kept.taken_at, ZoneInfo("UTC"))  # The owner's zone is in the database, which may be broken.


def _nearest(path: Path) -> Path:
    return next(parent for parent in path.parents if os.path.lexists(parent))
