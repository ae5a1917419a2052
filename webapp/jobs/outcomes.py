"""Record what became of each post in a job that handles many, so that a bad one is neither fatal nor hidden."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from webapp.errors import Failure, PermanentError, Stopped, TransientError
from webapp.wording import counted, with_controls_spelt

log = logging.getLogger(__name__)


class Outcomes:
    """The outcome of each post: None if it went well, else the reason."""

    def __init__(self, earlier: Mapping[str, str | None] | None = None) -> None:
        # What failed in an earlier attempt gets another chance; what went well is not done again.
        self.by_path: dict[str, str | None] = {path: None for path, reason in (earlier or {}).items() if not reason}
        self._transient: list[TransientError] = []

    @property
    def failures(self) -> dict[str, str]:
        return {path: reason for path, reason in self.by_path.items() if reason}

    def forget(self, path: str) -> None:
        """Leave out a post that turned out to need nothing, or that the next attempt should look at again."""
        self.by_path.pop(path, None)

    def is_done(self, path: str) -> bool:
        return path in self.by_path and self.by_path[path] is None

    @contextmanager
    def post(self, path: str) -> Iterator[None]:
        """Record how the work within went. An error ends that work, and only `Stopped` goes further."""
        try:
            yield
        except Stopped:
            raise
        except Failure as error:
            self.by_path[path] = str(error)
            if isinstance(error, TransientError):
                self._transient.append(error)
        except Exception as error:
            log.exception("Unexpected error in %r", path)
            self.by_path[path] = f"Unexpected {type(error).__name__}; the log has the details."
        else:
            self.by_path[path] = None

    def conclude(self) -> None:
        """Raise one summary of all failures, which is worth retrying only if one of them is."""
        failures = [with_controls_spelt(f"{path}: {reason}") for path, reason in self.failures.items()]
        if not failures:
            return
        summary = "\n".join([f"{len(failures)} of {counted(len(self.by_path), 'post')} failed:", *failures])
        if self._transient:
            raise TransientError(summary, max(error.retry_after for error in self._transient))
        raise PermanentError(summary)


def untouched_lines(reasons: Mapping[str, str]) -> list[str]:
    """Return a line for each file that a change leaves alone, without that being a failure."""
    return [with_controls_spelt(f"Not changed: {path}. {reason}") for path, reason in reasons.items()]
