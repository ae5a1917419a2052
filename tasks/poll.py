"""Asking a service again and again until it has an answer."""

from abc import ABC, abstractmethod

from tasks.policy import P, Policy
from webapp.errors import NotYet, PermanentError, TransientError
from webapp.models import Job, db

FIRST_WAIT = 30
LONGEST_WAIT = 15 * 60


class Poll(Policy[P], ABC):
    """A job that reschedules itself. However it is given up, its record is marked failed."""

    def __init__(self, params: type[P]) -> None:
        super().__init__(params, self._poll, retry_on=(), after_discard=self._give_up, attempts=12, timeout=300)

    @abstractmethod
    def is_resolved(self, params: P) -> bool: ...

    @abstractmethod
    def check(self, params: P) -> str | None:
        """Ask once and store what was learnt. May say what is still awaited."""

    @abstractmethod
    def mark_failed(self, params: P, message: str) -> None: ...

    def back_off(self, attempt: int) -> float:
        return float(min(FIRST_WAIT * 2 ** (attempt - 1), LONGEST_WAIT))

    def _poll(self, job: Job, params: P) -> None:
        if self.is_resolved(params):
            return
        wait = self.back_off(job.attempt)
        try:
            awaited = self.check(params) or "The service has not confirmed it."
        except TransientError as error:
            db.session.rollback()
            awaited = str(error)
            wait = max(wait, error.retry_after)
        if self.is_resolved(params):
            return
        if job.attempt >= self.attempts:
            raise PermanentError(f"Still unconfirmed after {self.attempts} checks. {awaited}")
        raise NotYet(wait, awaited)

    def _give_up(self, job: Job, params: P) -> None:
        if not self.is_resolved(params):
            self.mark_failed(params, job.message)
