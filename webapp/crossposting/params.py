"""The jobs that work on one cross-post, and handing a cross-post to one."""

from datetime import datetime

from webapp import jobs
from webapp.crossposting import lifecycle
from webapp.models import Crosspost, JobState
from webapp.models.crosspost import RELINK_KIND

DEPLOY_PATIENCE = 6 * 3600


class CrosspostParams(jobs.Params, frozen=True):
    crosspost_id: int


class Send(CrosspostParams, frozen=True):
    kind = "send"
    patience: float  # Seconds to wait for the post's URL.


class SendTest(CrosspostParams, frozen=True):
    kind = "send_test"
    address: str


class Update(CrosspostParams, frozen=True):
    kind = "update_crosspost"
    overwrite: bool
    patience: float


class Relink(CrosspostParams, frozen=True):
    kind = RELINK_KIND
    url: str  # The post's, when this was asked for.
    patience: float


class Confirm(CrosspostParams, frozen=True):
    kind = "confirm_crosspost"


KINDS = frozenset(params.kind for params in (Send, SendTest, Update, Relink, Confirm))


def assign(crosspost: Crosspost, params: CrosspostParams, title: str, at: datetime | None = None) -> None:
    """Put the cross-post in the hands of a job. `title` has places for the post's title and the platform.

    A request that failed and is made again keeps its job, so that Activity shows it once.
    """
    title = title.format(crosspost.title, crosspost.account.label)
    job = crosspost.job
    if (
        job
        and job.state is JobState.FAILED
        and (job.kind, job.params, job.title) == (params.kind, params.stored(), title)
    ):
        jobs.retry(job)
        if at:
            jobs.move(job, at)
        return
    if job:
        jobs.dismiss(job)
    lifecycle.hand_to(crosspost, jobs.add(params, title, blog=crosspost.blog, account=crosspost.account, at=at))


def assign_relink(crosspost: Crosspost, url: str) -> None:
    lifecycle.request_relink(crosspost)
    assign(crosspost, Relink(crosspost.id, url, DEPLOY_PATIENCE), "Point “{}” on {} to its new URL")
