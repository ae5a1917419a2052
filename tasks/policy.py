"""What a kind of job does about each way that an attempt can end."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from webapp.errors import RecordGone, TransientError
from webapp.jobs import Params
from webapp.models import Job

P = TypeVar("P", bound=Params)
Errors = type[Exception] | tuple[type[Exception], ...]
JITTER = 0.15


@dataclass(frozen=True)
class Policy(Generic[P]):
    """Binds a kind of job to its work."""

    params: type[P]
    work: Callable[[Job, P], str | None]  # May return the sentence that Activity shows.
    retry_on: Errors = TransientError
    discard_on: Errors = RecordGone
    after_discard: Callable[[Job, P], None] | None = None  # `job.message` holds the reason.
    # Asked before giving up. If the work got through after all, it runs once more, to find that and finish.
    got_through: Callable[[Job], bool] | None = None
    attempts: int = 5
    timeout: int = 1800

    def run(self, job: Job) -> str:
        return self.work(job, self.params.of(job)) or ""

    def clean_up(self, job: Job) -> None:
        if self.after_discard:
            self.after_discard(job, self.params.of(job))

    def wait_after(self, job: Job, error: Exception) -> float | None:
        """Return the seconds until the next attempt, or None to give up."""
        if not isinstance(error, self.retry_on) or job.attempt >= self.attempts:
            return None
        asked = error.retry_after if isinstance(error, TransientError) else 0
        return max(self.back_off(job.attempt), asked)

    def back_off(self, attempt: int) -> float:
        return attempt**4 * (1 + random.random() * JITTER) + 2
