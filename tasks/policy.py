"""What a kind of job does about each way that an attempt can end."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from webapp.blogs import landing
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
    # Asked before giving up. If the work got through after all, it runs once more, to find that and finish.
    got_through: Callable[[Job], bool] = lambda job: False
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


def write_job(*, after_discard: Callable[..., None] | None = None) -> Callable[[Work], Policy]:
    """For work that goes through the write path, whose push may have landed without our hearing of it."""
    return lambda work: Policy(work, after_discard=after_discard, got_through=landing.got_through)
