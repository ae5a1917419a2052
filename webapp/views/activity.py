"""Activity: every job and commit, with what the owner can do about it."""

from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp import jobs
from webapp.blogs.diffs import FileDiff, file_diffs
from webapp.blogs.pull_requests import propose_again_later
from webapp.crossposting import bulk, steering
from webapp.crossposting.available import Action
from webapp.errors import Failure, StillFetching
from webapp.jobs import activity
from webapp.messaging import transaction
from webapp.models import Commit, Job
from webapp.models.commit import CommitState
from webapp.publishing.committing import is_superseded
from webapp.views.crossposts import show_first
from webapp.views.replies import Page, back
from webapp.views.url_moves import ask_for_undo

bp = Blueprint("activity", __name__)

JOBS_PER_PAGE = 30
OUTCOMES_PER_PAGE = 200
FILES_PER_PAGE = 40


@bp.app_template_test()
def retryable(job: Job) -> bool:
    return steering.may_retry(job) and not is_superseded(job)


@bp.get("/activity")
def index() -> str:
    views = activity.views()
    _, condition = views.get(request.args.get("show", ""), views[""])
    page = Page(activity.count(condition), JOBS_PER_PAGE)
    listed = activity.jobs(condition, offset=page.offset, limit=page.size)
    return render_template("activity/index.html", jobs=listed, page=page, views=views)


@bp.get("/activity/<int(max=2147483647):job_id>")
def show(job_id: int) -> str:
    job = Job.get(job_id)
    if sends := bulk.rows_of(job):
        page = Page(len(sends), OUTCOMES_PER_PAGE)
        return render_template("crossposting/batch.html", job=job, sends=sends[page.part], page=page)
    commits = [commit for commit in job.commits if commit.state is not CommitState.INTENDED]
    files = [(commit, path) for commit in commits for path in sorted(commit.files)]
    # Where there are diffs, they show what went well.
    outcomes = [(path, reason) for path, reason in job.outcomes.items() if reason or not files]
    outcomes.sort(key=lambda outcome: (not outcome[1], outcome[0]))
    page = Page(len(outcomes), OUTCOMES_PER_PAGE)
    files_page = Page(len(files), FILES_PER_PAGE)
    diffs, error = _diffs(files[files_page.part])
    return render_template(
        "activity/show.html",
        job=job,
        outcomes=outcomes[page.part],
        page=page,
        files_page=files_page,
        diffs=diffs,
        is_fetching=isinstance(error, StillFetching),
        error=None if isinstance(error, StillFetching) else error,
    )


@bp.post("/activity/<int(max=2147483647):job_id>/<any(retry, cancel, dismiss):verb>")
def act(job_id: int, verb: str) -> ResponseReturnValue:
    job = Job.get(job_id)
    if verb == Action.RETRY and job.crosspost and (answer := show_first(job.crosspost, Action.RETRY)):
        return answer
    {"retry": steering.retry, "cancel": steering.cancel, "dismiss": jobs.dismiss}[verb](job)
    transaction.commit()
    return back()


@bp.post("/activity/<int(max=2147483647):job_id>/pull-request")
def propose(job_id: int) -> ResponseReturnValue:
    job = Job.get(job_id)
    if job.blog:
        job.blog.opens_pull_requests = True
        steering.retry(job)
        transaction.commit()
    return back("This blog's changes now go through pull requests. You can change that in its settings.")


@bp.post("/commits/<int(max=2147483647):commit_id>/undo")
def undo(commit_id: int) -> ResponseReturnValue:
    return ask_for_undo(Commit.get(commit_id))


@bp.post("/commits/<int(max=2147483647):commit_id>/propose")
def propose_again(commit_id: int) -> ResponseReturnValue:
    propose_again_later(Commit.get(commit_id))
    transaction.commit()
    return back()


def _diffs(files: list[tuple[Commit, str]]) -> tuple[list[FileDiff], Failure | None]:
    """Return the diffs of these files of commits. If they cannot be had, return the bare files and the reason."""
    diffs = []
    try:
        for commit, own in groupby(files, key=lambda file: file[0]):
            diffs += file_diffs(commit.blog, {path: commit.files[path] for _, path in own})
    except Failure as error:
        return [FileDiff(path, commit.files[path].before, commit.files[path].after) for commit, path in files], error
    return diffs, None
