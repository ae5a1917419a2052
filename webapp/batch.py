"""A batch never stops at one bad post, and never hides one."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from webapp.errors import Failure, PermanentError, TransientError

log = logging.getLogger(__name__)


class Batch:
    """The outcome of each post: None if it went well, else the reason."""

    def __init__(self, earlier: Mapping[str, str | None] | None = None) -> None:
        # What failed in an earlier attempt gets another chance; what went well is not done again.
        self.outcomes: dict[str, str | None] = {path: None for path, reason in (earlier or {}).items() if not reason}
        self._transient: list[TransientError] = []

    def is_done(self, path: str) -> bool:
        return path in self.outcomes and self.outcomes[path] is None

    @contextmanager
    def post(self, path: str) -> Iterator[None]:
        try:
            yield
        except Failure as error:
            self.outcomes[path] = str(error)
            if isinstance(error, TransientError):
                self._transient.append(error)
        except Exception as error:
            log.exception("Unexpected error in %r", path)
            self.outcomes[path] = f"Unexpected {type(error).__name__}; the log has the details."
        else:
            self.outcomes[path] = None

    def conclude(self) -> None:
        """Raise one summary of all failures, which is worth retrying only if one of them is."""
        failures = [f"{path}: {reason}" for path, reason in self.outcomes.items() if reason]
        if not failures:
            return
        summary = "\n".join([f"{len(failures)} of {counted(len(self.outcomes), 'post')} failed:", *failures])
        if self._transient:
            raise TransientError(summary, max(error.retry_after for error in self._transient))
        raise PermanentError(summary)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
