"""One archive of all that cannot be fetched again: the database, and the key to its secrets."""

import gzip
import os
import shutil
import sqlite3
import tarfile
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

from sqlalchemy import make_url

from webapp import settings
from webapp.errors import PermanentError

DATABASE, KEY = "blog-manager.db", "secret-key"


def write(archive: Path) -> None:
    with tempfile.TemporaryDirectory(dir=settings.home()) as scratch:
        _copy(_database(), Path(scratch, DATABASE))
        with open(archive, "xb", opener=_private) as file, tarfile.open(None, "w:gz", file, compresslevel=3) as tar:
            tar.add(Path(scratch, DATABASE), DATABASE)
            if not os.environ.get("BLOG_MANAGER_SECRET_KEY"):
                tar.add(settings.home() / KEY, KEY)


def restore(archive: Path) -> None:
    """Replace the data with the archive's. Nothing changes unless the archive is whole."""
    with tempfile.TemporaryDirectory(dir=settings.home()) as scratch:
        database, key = Path(scratch, DATABASE), Path(scratch, KEY)
        try:
            with gzip.open(archive) as stream, tarfile.open(None, "r|", stream) as tar:
                for member in tar:
                    if member.name in (DATABASE, KEY) and member.isfile() and (source := tar.extractfile(member)):
                        with open(Path(scratch, member.name), "wb", opener=_private) as target:
                            shutil.copyfileobj(source, target)
                stream.read()  # The checksum comes last.
            with closing(sqlite3.connect(database)) as connection:
                if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError
        except (tarfile.TarError, sqlite3.DatabaseError, EOFError, gzip.BadGzipFile, zlib.error):
            raise PermanentError(f"{archive} is not a whole blog-manager backup. Nothing was changed.") from None
        for suffix in ("-wal", "-shm"):
            Path(f"{_database()}{suffix}").unlink(missing_ok=True)
        shutil.move(database, _database())
        if key.exists():
            key.replace(settings.home() / KEY)
    for cache in ("mirrors", "valkey"):
        shutil.rmtree(settings.home() / cache, ignore_errors=True)


def has_data() -> bool:
    return _database().exists()


def _database() -> Path:
    url = make_url(settings.database_url())
    if url.get_backend_name() != "sqlite":
        raise PermanentError(
            "The data is in PostgreSQL. Use pg_dump and pg_restore, and keep the secret key with them."
        )
    return Path(str(url.database))


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
