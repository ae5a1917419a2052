"""One archive of all that cannot be fetched again: the database, and the key to its secrets."""

import gzip
import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from sqlalchemy import make_url

from webapp import settings
from webapp.errors import PermanentError

DATABASE = "blog-manager.db"
KEY = "secret-key"
CACHES = ("mirrors", "valkey")
SCRATCH = ".backup-"  # How the folder's name starts in which an archive is made.
USE_PG_DUMP = "Use pg_dump and pg_restore, and keep the secret key with them."
UNREADABLE = (tarfile.TarError, EOFError, gzip.BadGzipFile, zlib.error)


def write(archive: Path) -> None:
    """Write the archive. It gets its name only once it has been unpacked and checked, as `restoring` would."""
    database = _database()
    if not database.exists():
        raise PermanentError(f"There is no data to back up in {settings.home()}.")
    if archive.exists():
        raise PermanentError(f"{archive} already exists. Choose another name.")
    key = settings.home() / KEY if includes_key() else None
    if key and not (key.exists() and key.read_text().strip()):
        raise PermanentError(f"{key} is missing or empty, so a backup could not open your tokens. None was written.")
    # Beside the archive, so that a backup can still be made when the data's own disk is full.
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=archive.parent) as scratch:
        snapshot, unfinished = Path(scratch, DATABASE), Path(scratch, "archive")
        try:
            with closing(sqlite3.connect(database)) as reader, closing(sqlite3.connect(snapshot)) as writer:
                reader.backup(writer)  # It only reads, so pages and jobs go on writing meanwhile.
            _pack(unfinished, snapshot, key)
            snapshot.unlink()
            _unpack(unfinished, Path(scratch))
        except sqlite3.OperationalError as error:
            raise PermanentError(f"The database could not be copied: {error}. No backup was written.") from None
        except sqlite3.DatabaseError:
            raise PermanentError(f"{database} is damaged, so no backup was written. Restore an earlier one.") from None
        except UNREADABLE:
            raise PermanentError(f"The backup could not be read back. Check the disk of {archive.parent}.") from None
        _move_into_place(unfinished, archive)


def room_needed() -> int:
    """Return the most bytes that `write` takes while it works: a copy of the database, and the archive of that."""
    size = 0
    for suffix in ("", "-wal"):
        with suppress(FileNotFoundError):
            size += Path(f"{_database()}{suffix}").stat().st_size
    return 2 * size


def is_intact(archive: Path) -> bool:
    """Say whether an archive is still as it was written, going by its checksum. Nothing is unpacked."""
    try:
        return DATABASE in [name for name, _ in _files_in(archive)]
    except (*UNREADABLE, OSError):
        return False


@contextmanager
def restoring(archive: Path) -> Iterator[None]:
    """Unpack the archive aside, let the block open it as the app's data, and only then put it in the data's place.

    If the archive is not whole, or the block fails or is killed, nothing has changed.
    """
    database, key = _database(), settings.home() / KEY
    aside = database.with_name("restoring")
    shutil.rmtree(aside, ignore_errors=True)  # What a killed restore left.
    aside.mkdir(0o700)
    try:
        try:
            _unpack(archive, aside)
        except (*UNREADABLE, sqlite3.DatabaseError):
            raise PermanentError(f"{archive} is not a whole blog-manager backup. Nothing was changed.") from None
        has_key = (aside / KEY).exists()
        if not has_key and key.exists():
            shutil.copy(key, aside)
        with _as_data_folder(aside):
            yield
        _empty_log(aside / DATABASE)
        with suppress(sqlite3.DatabaseError):  # The data that is replaced may well be damaged.
            _empty_log(database)
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        new_key = key.with_name(f"{KEY}.new")
        if has_key:
            shutil.move(aside / KEY, new_key)
        _move_into_place(aside / DATABASE, database)
        if has_key:
            _move_into_place(new_key, key)
    finally:
        shutil.rmtree(aside, ignore_errors=True)
    for cache in CACHES:
        shutil.rmtree(settings.home() / cache, ignore_errors=True)


def includes_key() -> bool:
    return not os.environ.get("BLOG_MANAGER_SECRET_KEY")


def has_data() -> bool:
    return _database().exists()


def is_possible() -> bool:
    return settings.database_url().startswith("sqlite")


def _database() -> Path:
    if not is_possible():
        raise PermanentError(f"The data is in PostgreSQL. {USE_PG_DUMP}")
    return Path(str(make_url(settings.database_url()).database))


def _pack(archive: Path, database: Path, key: Path | None) -> None:
    with (
        open(archive, "wb", opener=_private) as file,
        tarfile.open(None, "w:gz", file, compresslevel=3, dereference=True) as tar,
    ):
        tar.add(database, DATABASE)
        if key:
            tar.add(key, KEY)


def _unpack(archive: Path, folder: Path) -> None:
    for name, source in _files_in(archive):
        with open(folder / name, "wb", opener=_private) as target:
            shutil.copyfileobj(source, target)
    _require_whole(folder / DATABASE)


def _files_in(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with gzip.open(archive) as stream, tarfile.open(None, "r|", stream) as tar:
        for member in tar:
            if member.name in (DATABASE, KEY) and member.isfile() and (source := tar.extractfile(member)):
                yield member.name, source
        stream.read()  # The checksum comes last.


def _require_whole(database: Path) -> None:
    """Raise SQLite's error unless the database is sound and is this app's. SQLite takes an empty file for sound."""
    with closing(sqlite3.connect(database)) as connection:
        is_ours = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'blogs'").fetchone()
        if not is_ours or connection.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError


def _empty_log(database: Path) -> None:
    """Move what SQLite's write-ahead log holds into the database's own file."""
    if database.exists():
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _as_data_folder(folder: Path) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(BLOG_MANAGER_HOME=str(folder), BLOG_MANAGER_BACKUPS="off")  # The archive is its backup.
    for name in ("BLOG_MANAGER_DATABASE_URL", "BLOG_MANAGER_REDIS_URL"):
        os.environ.pop(name, None)
    try:
        yield
    finally:
        del os.environ["BLOG_MANAGER_HOME"], os.environ["BLOG_MANAGER_BACKUPS"]
        os.environ.update(before)


def _move_into_place(file: Path, target: Path) -> None:
    """Rename a file once its bytes are on the disk, so that a power cut cannot leave the name on half of them."""
    with file.open("rb") as opened:
        os.fsync(opened.fileno())
    file.replace(target)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
