"""Child processes, forked from one that has imported everything: they start at once and share its memory."""

import logging
import os
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from webapp.launcher.lifeline import Lifeline
from webapp.models import db

RESTART_PAUSE = 1.0

log = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    run: Callable[[], object]
    pid: int | None = None
    started: float = 0

    def keep_running(self, lifeline: Lifeline) -> None:
        if self.pid and not self.is_alive():
            log.warning("The %s stopped, and is being restarted.", self.name)
        if not self.pid and time.monotonic() - self.started > RESTART_PAUSE:
            self._start(lifeline)

    def is_alive(self) -> bool:
        if self.pid and os.waitpid(self.pid, os.WNOHANG)[0]:
            self._kill_group()
            self.pid = None
        return self.pid is not None

    def _start(self, lifeline: Lifeline) -> None:
        db.session.remove()
        db.engine.dispose()  # No connection may cross a fork.
        self.started = time.monotonic()
        self.pid = os.fork()
        if self.pid:
            return
        try:
            # In a session of its own it does not get the terminal's Ctrl+C as well as our signal.
            os.setsid()
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_DFL)
            lifeline.hold()
            self.run()
        except Exception as error:
            log.error("The %s failed: %r", self.name, error)
        finally:
            os._exit(0)

    def _kill_group(self) -> None:
        if self.pid:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)


def stop(children: Sequence[Child], patience: float) -> None:
    """Ask, wait a little, then insist. A job that is cut short resumes at the next start."""
    for child in children:
        if child.pid:
            os.kill(child.pid, signal.SIGTERM)
    deadline = time.monotonic() + patience
    while any(child.is_alive() for child in children):
        if time.monotonic() > deadline:
            for child in children:
                child._kill_group()
        time.sleep(0.02)
