"""What a forge reports of a commit's builds, in words that all forges share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Result(StrEnum):
    """How one check stands. Of several, the one that comes first here speaks for the commit."""

    FAILED = "failed"
    RUNNING = "running"
    CANCELLED = "cancelled"
    PASSED = "passed"
    SKIPPED = "skipped"


# The forges' words do not clash. Any other word is one of their many for "not finished".
RESULTS: Mapping[str, Result] = {
    **dict.fromkeys(("failure", "failed", "error", "timed_out", "startup_failure"), Result.FAILED),
    **dict.fromkeys(("cancelled", "canceled", "canceling", "stale", "inactive"), Result.CANCELLED),
    **dict.fromkeys(("success", "warning"), Result.PASSED),
    **dict.fromkeys(("skipped", "neutral"), Result.SKIPPED),
}


def result_of(word: str | None) -> Result:
    return RESULTS.get(word or "", Result.RUNNING)


@dataclass(frozen=True)
class Check:
    """One status, check run, workflow run, deployment or pipeline."""

    name: str
    result: Result
    url: str | None


@dataclass(frozen=True)
class Report:
    checks: list[Check]
    lacking: list[str] = field(default_factory=list)  # The permissions for want of which some could not be read.

    @property
    def verdict(self) -> Check | None:
        """The check that speaks for the commit, or None if nothing has run."""
        ran = [check for check in self.checks if check.result is not Result.SKIPPED]
        return min(ran, key=lambda check: (list(Result).index(check.result), not check.url), default=None)
