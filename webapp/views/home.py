from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp import activity, broker
from webapp.models import Blog, Job

bp = Blueprint("home", __name__)


@bp.get("/")
def index() -> str:
    failures = activity.jobs(Job.needing_attention(), limit=5)
    more = activity.count(Job.needing_attention()) - len(failures)
    return render_template("home.html", blogs=Blog.all(), failures=failures, more_failures=more)


@bp.get("/settings")
def settings() -> str:
    return render_template("settings.html", blogs=Blog.all())


@bp.get("/favicon.ico")
def icon() -> ResponseReturnValue:
    """For the dashboard's pages, which name none."""
    return current_app.send_static_file("icon.svg")


@bp.get("/healthz")
def health() -> ResponseReturnValue:
    state = broker.health()
    return {"status": state}, 200 if state == "ok" else 503
