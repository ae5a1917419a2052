"""Fetching for web requests, which never wait on a remote.

It is done by a thread of the web process, one at most for each mirror, as workers may be on other machines.
"""

import logging
import threading
import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from webapp.errors import Failure, StillFetching, TransientError
from webapp.git.mirror import Mirror

FAILURE_SECONDS = 15.0  # How long a failure is the answer, before the remote is tried again.

log = logging.getLogger(__name__)


@dataclass
class Wishes:
    """What pages have asked for since the last fetch began."""

    tip: bool = False
    history: bool = False
    commits: set[str] = field(default_factory=set)
    blobs: set[str] = field(default_factory=set)

    def fetch(self, mirror: Mirror) -> None:
        if self.tip or not mirror.last_fetched():
            mirror.fetch()
        for commit in self.commits:
            mirror.require(commit)
        mirror.require_blobs(self.blobs)
        if self.history:
            mirror.deepen()


class Fetcher:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.wishes = Wishes()
        self.is_running = False
        self.failure = ""
        self.failed_at = 0.0

    def ask(self, mirror: Mirror, wishes: Wishes) -> NoReturn:
        with self.lock:
            if self.failure and time.monotonic() < self.failed_at + FAILURE_SECONDS:
                raise TransientError(self.failure)
            self.wishes.tip |= wishes.tip
            self.wishes.history |= wishes.history
            self.wishes.commits |= wishes.commits
            self.wishes.blobs |= wishes.blobs
            if not self.is_running:
                self.is_running = True
                threading.Thread(target=self._run, args=[mirror], name="fetch", daemon=True).start()
        raise StillFetching("Fetching it from the repository…")

    def _run(self, mirror: Mirror) -> None:
        while wishes := self._next():
            try:
                wishes.fetch(mirror)
            except Failure as error:
                self._fail(str(error))
            except Exception:
                log.exception("A background fetch failed.")
                self._fail("An unexpected error stopped the fetch. The log has the details.")

    def _next(self) -> Wishes | None:
        with self.lock:
            wishes = self.wishes
            self.wishes = Wishes()
            self.is_running = wishes != Wishes()
            return wishes if self.is_running else None

    def _fail(self, reason: str) -> None:
        with self.lock:
            self.failure = reason
            self.failed_at = time.monotonic()
            self.wishes = Wishes()


_fetchers: dict[tuple[Path, str], Fetcher] = {}


class WaitlessMirror(Mirror):
    """Reads what is on this disk. Where a mirror would fetch, it starts that and raises `StillFetching`."""

    def fetch(self) -> str:
        self._ask(Wishes(tip=True))

    def require(self, commit: str) -> None:
        if not self.has(commit):
            self._ask(Wishes(commits={commit}))

    def deepen(self) -> bool:
        if self.is_shallow:
            self._ask(Wishes(history=True))
        return False

    def blob_starts(self, wanted: Collection[str], limit: int) -> Iterator[tuple[str, bytes]]:
        missing: list[str] = []
        found = list(self._stored(wanted, limit, missing)) if self.is_ready else None
        if found is None or missing:
            self._ask(Wishes(blobs=set(missing or wanted), tip=found is None))
        return iter(found)

    def _ask(self, wishes: Wishes) -> NoReturn:
        # A new token gets a try of its own at once.
        fetcher = _fetchers.setdefault((self.folder, self.remote.token), Fetcher())
        fetcher.ask(Mirror(self.folder, self.remote, self.branch), wishes)
