"""Working through many cross-posts, a few to a transaction."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from webapp import jobs
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction
from webapp.models import Crosspost, Job
from webapp.models.bulk import in_chunks

# More in one transaction would keep the page, and every other writer, waiting. So more than this take a job.
AT_ONCE = 25

Step = TypeVar("Step")


def work_through(steps: Mapping[str, Step], take: Callable[[Step], Crosspost], job: Job | None = None) -> None:
    """Take the step for each post's path and commit. Then raise one summary of those that failed."""
    outcomes = Outcomes(job.outcomes if job else None)
    # What an earlier attempt did is not done again, as the owner may since have moved or cancelled it.
    for paths in in_chunks([path for path in steps if not outcomes.is_done(path)], AT_ONCE):
        changed = []
        for path in paths:
            with outcomes.post(path):
                changed.append(take(steps[path]))
        if job:
            jobs.record_outcomes(job, outcomes)
        transaction.commit(*changed)
        if job:
            jobs.report(job, len(outcomes.by_path), len(steps))
    outcomes.conclude()
