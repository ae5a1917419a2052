"""What `tasks/` lends to the commands and the launcher, which lie below it and so cannot import it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from webapp.models.job import Job, Queue


class Work(Protocol):
    def __call__(self, queue: Queue, *, is_spare: bool) -> None: ...


@dataclass(frozen=True)
class Engine:
    perform: Callable[[Job], object]  # Runs one job in this process.
    warm_up: Callable[[], None]  # Prepares this process for forking workers.
    work: Work  # Is one worker, until it is stopped.
    keep_time: Callable[[], None]  # Is the clock, until it is stopped.
