"""rq-dashboard at /rq/, made safe, and made to act on the jobs' rows so that it agrees with Activity."""

from collections.abc import Callable
from contextlib import suppress

import rq
import rq_dashboard
from flask import Flask, Response, abort, request
from flask_wtf.csrf import generate_csrf
from jinja2 import BaseLoader, ChoiceLoader, Environment
from rq.serializers import JSONSerializer
from rq_dashboard import web

from webapp import jobs, settings
from webapp.crossposting import steering
from webapp.errors import PermanentError
from webapp.jobs.carrier import rq_queue
from webapp.jobs.delivery import withdraw
from webapp.messaging import transaction
from webapp.models import Job, db

# It builds its pages with inline script and eval.
POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval'; img-src 'self' data:; frame-ancestors 'none'"
REGISTRIES = ("failed", "deferred", "started", "finished", "canceled", "scheduled")


def install(app: Flask) -> None:
    app.config["RQ_DASHBOARD_REDIS_URL"] = settings.redis_url()
    web.config.serializer = JSONSerializer
    web.serialize_current_job = _describe_current_job
    web.escape_format_instance_list = lambda _: ["blog-manager"]  # Its URL may hold a password.
    web.setup_rq_connection(app)
    app.register_blueprint(rq_dashboard.blueprint, url_prefix="/rq")
    app.view_functions.update(
        {
            "rq_dashboard.requeue_job_view": lambda job_id: _act(steering.retry, [job_id]),
            "rq_dashboard.delete_job_view": lambda job_id: _act(_drop, [job_id]),
            "rq_dashboard.requeue_all": _requeue_all,
            "rq_dashboard.empty_queue": lambda queue_name, registry_name: _act(_drop, _ids(queue_name, registry_name)),
        }
    )
    assert app.jinja_env.loader
    app.jinja_env.loader = ChoiceLoader([_Escaping(app.jinja_env.loader), app.jinja_env.loader])
    app.before_request(_require_first_instance)
    app.after_request(_add_headers)


class _Escaping(BaseLoader):
    """Makes the job and worker pages escape a job's text, which they would show as HTML. There, `<%-` escapes."""

    def __init__(self, inner: BaseLoader) -> None:
        self._inner = inner

    def get_source(self, environment: Environment, template: str) -> tuple[str, str | None, Callable[[], bool] | None]:
        source, file, is_current = self._inner.get_source(environment, template)
        if template in ("rq_dashboard/job.html", "rq_dashboard/workers.html"):
            source = source.replace("<%=", "<%-")
        return source, file, is_current


def _require_first_instance() -> None:
    """Refuse the number of any other Redis. The dashboard's URLs take one, and would fail on it."""
    if request.blueprint == "rq_dashboard" and (request.view_args or {}).get("instance_number", 0) != 0:
        abort(404)


def _requeue_all(queue_name: str) -> dict[str, object]:
    if request.method != "POST":
        abort(405)  # The original also acts on GET, which needs no CSRF token.
    return _act(steering.retry, _ids(queue_name, "failed"))


def _act(action: Callable[[Job], None], rq_ids: list[str]) -> dict[str, object]:
    for rq_id in rq_ids:
        number = rq_id.removeprefix("job-").partition("-")[0]
        job = db.session.get(Job, int(number)) if number.isdecimal() and len(number) < 10 else None
        if job and job.rq_id == rq_id:
            with suppress(PermanentError):  # It moved on while the dashboard showed it.
                action(job)
        if not (job and job.rq_id == rq_id and job.is_open):
            withdraw(rq_id)
    transaction.commit()
    return {"status": "OK", "count": len(rq_ids)}


def _drop(job: Job) -> None:
    if job.is_open:
        steering.cancel(job)
    else:
        jobs.dismiss(job)


def _ids(queue_name: str, registry: str) -> list[str]:
    named = rq_queue(queue_name)
    if registry in REGISTRIES:
        return list(getattr(named, f"{registry}_job_registry").get_job_ids(cleanup=False))
    return named.get_job_ids() if registry == "queued" else []


def _describe_current_job(job: rq.job.Job | None) -> dict[str, object] | str:
    # The original unpickles the job's arguments, and ours are JSON.
    if job is None:
        return "idle"
    created_at = web.serialize_date(job.created_at)
    return {"job_id": job.id, "description": job.description, "created_at": created_at, "call_string": job.description}


def _add_headers(response: Response) -> Response:
    if request.blueprint == "rq_dashboard":
        response.headers["Content-Security-Policy"] = POLICY
        # Its script sends this cookie back as the CSRF header.
        response.set_cookie("_csrf_token", generate_csrf(), path="/rq", samesite="Strict", secure=request.is_secure)
    return response
