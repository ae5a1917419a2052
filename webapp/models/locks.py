"""Locks that the system frees when their holder dies: no lease to outlast, and never two holders."""

import fcntl
import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import func, select

from webapp.models.base import db


@contextmanager
def holding(key: str, patience: float = 0) -> Iterator[bool]:
    """Hold `key` against every process that shares the database. Yields False if it stayed taken."""
    deadline = time.monotonic() + patience
    opened: AbstractContextManager[Callable[[], bool]] = _file(key) if db.engine.name == "sqlite" else _advisory(key)
    with opened as try_lock:
        while not (held := try_lock()) and time.monotonic() < deadline:
            time.sleep(0.01)
        yield held


@contextmanager
def _file(key: str) -> Iterator[Callable[[], bool]]:
    folder = Path(str(db.engine.url.database)).parent / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / key).open("a") as file:
        yield lambda: try_flock(file.fileno())


def try_flock(descriptor: int, mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(descriptor, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


@contextmanager
def _advisory(key: str) -> Iterator[Callable[[], bool]]:
    number = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8], signed=True)
    with db.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            yield lambda: bool(connection.scalar(select(func.pg_try_advisory_lock(number))))
        finally:
            connection.execute(select(func.pg_advisory_unlock_all()))
