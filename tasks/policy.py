"""What a kind of job does about each way that an attempt can end."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from webapp.errors import RecordGone, TransientError
from webapp.models import Job

Errors = type[Exception] | tuple[type[Exception], ...]
Work = Callable[..., str | None]
JITTER = 0.15


@dataclass(frozen=True)
class Policy:
    work: Work  # Called with the job and its params. May return the sentence that Activity shows.
    retry_on: Errors = TransientError
    discard_on: Errors = RecordGone
    after_discard: Callable[..., None] | None = None  # Called like `work`; `job.message` holds the reason.
    attempts: int = 5
    timeout: int = 1800

    def wait_after(self, job: Job, error: Exception) -> float | None:
        """The seconds until the next attempt, or None to give up."""
        if not isinstance(error, self.retry_on) or job.attempt >= self.attempts:
            return None
        return max(self.back_off(job.attempt), getattr(error, "retry_after", 0))

    def back_off(self, attempt: int) -> float:
        return attempt**4 * (1 + random.random() * JITTER) + 2


def job(
    *,
    retry_on: Errors = TransientError,
    discard_on: Errors = RecordGone,
    after_discard: Callable[..., None] | None = None,
    timeout: int = Policy.timeout,
) -> Callable[[Work], Policy]:
    return lambda work: Policy(work, retry_on, discard_on, after_discard, timeout=timeout)
