from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from webapp.automation import alert_webhook, backlogs, rules
from webapp.blogs.counts import post_counts
from webapp.crossposting import overview
from webapp.editing import autosaves
from webapp.heroes import photos
from webapp.installation import times
from webapp.jobs import activity
from webapp.messaging import broker
from webapp.models import Account, Blog, Job, storage
from webapp.platforms import all_platforms

bp = Blueprint("home", __name__)


@bp.get("/")
def index() -> str:
    failures = activity.jobs(Job.needing_attention(), limit=5)
    more = activity.count(Job.needing_attention()) - len(failures)
    blogs = Blog.all()
    return render_template(
        "home.html",
        blogs=blogs,
        counts={blog.id: post_counts(blog) for blog in blogs},
        failures=failures,
        more_failures=more,
        unmerged=activity.waiting_to_be_merged(limit=20),
        crossposts=overview.needing_attention(),
        autosaves=autosaves.unfinished(),
        paused_sends=backlogs.count_paused(),
        rule_questions=rules.questions(),
    )


@bp.get("/settings")
def settings() -> str:
    return render_template(
        "settings.html",
        blogs=Blog.all(),
        accounts=Account.all(),
        platforms=all_platforms(),
        zone=times.chosen_zone(),
        zone_names=times.zone_names(),
        webhook=alert_webhook.summary(),
        alert_styles=alert_webhook.STYLE_LABELS,
        has_pexels_key=photos.has_pexels_key(),
    )


@bp.get("/favicon.ico")
def icon() -> ResponseReturnValue:
    """For the dashboard's pages, which name none."""
    return current_app.send_static_file("icon.svg")


@bp.get("/healthz")
def health() -> ResponseReturnValue:
    if problem := storage.probe():
        return {"status": "no storage", "problem": problem}, 503
    state = broker.health()
    return {"status": state}, 200 if state is broker.Health.OK else 503
