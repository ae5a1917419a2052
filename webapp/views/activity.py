from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp import jobs
from webapp.blogs.undo import undo_later
from webapp.crossposting import bulk, steering
from webapp.jobs import activity
from webapp.messaging import transaction
from webapp.models import Commit, Job
from webapp.views.replies import Page, back

bp = Blueprint("activity", __name__)


@bp.get("/activity")
def index() -> str:
    views = activity.views()
    _, condition = views.get(request.args.get("show", ""), views[""])
    page = Page(activity.count(condition), 30)
    listed = activity.jobs(condition, offset=page.offset, limit=page.size)
    return render_template("activity/index.html", jobs=listed, page=page, views=views)


@bp.get("/activity/<int(max=2147483647):job_id>")
def show(job_id: int) -> str:
    job = Job.get(job_id)
    if sends := bulk.rows_of(job):
        page = Page(len(sends), 200)
        return render_template("crossposting/batch.html", job=job, sends=sends[page.part], page=page)
    outcomes = sorted(job.outcomes.items(), key=lambda outcome: (not outcome[1], outcome[0]))
    page = Page(len(outcomes), 200)
    return render_template("activity/show.html", job=job, outcomes=outcomes[page.part], page=page)


@bp.post("/activity/<int(max=2147483647):job_id>/<any(retry, cancel, dismiss):verb>")
def act(job_id: int, verb: str) -> ResponseReturnValue:
    {"retry": steering.retry, "cancel": steering.cancel, "dismiss": jobs.dismiss}[verb](Job.get(job_id))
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
    undo_later(Commit.get(commit_id))
    transaction.commit()
    return back()
