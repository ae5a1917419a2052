"""Asking a service again and again until it has an answer."""

from abc import ABC, abstractmethod
from typing import Any

from tasks.policy import Policy
from webapp.errors import Later, PermanentError, TransientError
from webapp.models import Job, db

FIRST_WAIT = 30
LONGEST_WAIT = 15 * 60


class Poll(Policy, ABC):
    """Owns the loop. However it is given up, the record is marked failed, because that is its after-discard hook.

    Each method is given the job's params. An instance is the job: `confirm = Confirm()`.
    """

    def __init__(self) -> None:
        super().__init__(self._poll, retry_on=(), after_discard=self._give_up, attempts=12, timeout=300)

    @abstractmethod
    def is_resolved(self, *args: Any, **params: Any) -> bool: ...

    @abstractmethod
    def check(self, *args: Any, **params: Any) -> str | None:
        """Ask once and store what was learnt. May say what is still awaited."""

    @abstractmethod
    def mark_failed(self, message: str, /, *args: Any, **params: Any) -> None: ...

    def back_off(self, attempt: int) -> float:
        return float(min(FIRST_WAIT * 2 ** (attempt - 1), LONGEST_WAIT))

    def _poll(self, job: Job, **params: Any) -> None:
        if self.is_resolved(**params):
            return
        wait = self.back_off(job.attempt)
        try:
            awaited = self.check(**params) or "The service has not confirmed it."
        except TransientError as error:
            db.session.rollback()
            awaited, wait = str(error), max(wait, error.retry_after)
        if self.is_resolved(**params):
            return
        if job.attempt >= self.attempts:
            raise PermanentError(f"Still unconfirmed after {self.attempts} checks. {awaited}")
        raise NotYet(wait, awaited)

    def _give_up(self, job: Job, **params: Any) -> None:
        if not self.is_resolved(**params):
            self.mark_failed(job.message, **params)


class NotYet(Later):
    """A wait that does use up an attempt."""
