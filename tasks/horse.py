"""A work-horse: a process that runs one job and ends. It can be forked before its job is known."""

import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress

from webapp.launcher.lifeline import Lifeline
from webapp.models import db


class Horse:
    def __init__(self, prepare: Callable[[], None], run: Callable[..., None]) -> None:
        """Fork a process that calls `prepare`, waits for `start`, and calls `run` with the words given to that."""
        db.engine.dispose()  # No connection may cross a fork.
        self._lifeline = Lifeline()
        listening, self._telling = os.pipe()
        self.pid = os.fork()
        if self.pid:
            os.close(listening)
            os.setpgid(self.pid, self.pid)  # It does so too, but may be stopped before it gets that far.
            return
        try:
            os.setpgrp()
            self._lifeline.hold()
            prepare()
            run(*os.read(listening, 4096).decode().split())
        finally:
            os._exit(1)

    def start(self, words: Sequence[str]) -> None:
        with suppress(BrokenPipeError):  # Whoever waits for it learns that it was killed.
            os.write(self._telling, " ".join(words).encode())

    def has_died(self) -> bool:
        return os.waitpid(self.pid, os.WNOHANG)[0] == self.pid

    def put_down(self) -> None:
        """End all that is left of it: one that was killed leaves its git processes behind."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        os.close(self._telling)
        self._lifeline.cut()
