"""Taking turns to write to a mirror's folder, across threads and processes."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from webapp.git.command import stop_if_interrupted

POLL_SECONDS = 0.02


@contextmanager
def taking_turn(folder: Path) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".guard").open("ab+", buffering=0) as guard:
        # The holder may be waiting on a silent host, and a cancelled job should not wait with it.
        while not _try_lock(guard):
            stop_if_interrupted()
            time.sleep(POLL_SECONDS)
        if guard.seek(0, 2):
            # The last holder was killed, so any lock file of git's is stale.
            for stale in folder.rglob("*.lock"):
                stale.unlink(missing_ok=True)
        guard.write(b"!")
        yield
        guard.truncate(0)


def _try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
