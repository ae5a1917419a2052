"""Each way that a job can end, on a real Valkey and a real RQ worker."""

import ast
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from tasks.kinds import policies
from tests.support.jobs import last_job, open_jobs, run_due, run_jobs, skip_waits
from tests.support.processes import TOP
from tests.support.trials import KINDS, Trial
from webapp import jobs
from webapp.blogs.sync import Sync
from webapp.jobs.pruning import prune_jobs
from webapp.messaging import transaction
from webapp.messaging.broker import redis
from webapp.models import Job, db, now


@pytest.fixture
def trial(app, forking, tmp_path):
    return Trial(tmp_path)


def waits(job):
    """Run the job to its end, and say how long it was to wait between runs."""
    seconds = []
    while True:
        before = now()
        run_due()
        if not job.is_open:
            return seconds
        seconds.append(((job.run_at - now()).total_seconds(), (job.run_at - before).total_seconds()))
        skip_waits()


def listed(client, registry):
    return client.get(f"/rq/0/data/jobs/services/{registry}/50/asc/1.json").json["jobs"]


def test_every_kind_of_job_has_a_name_of_its_own_and_is_bound_to_its_work():
    def kinds_below(params):
        for each in params.__subclasses__():
            if "kind" in vars(each) and each.__module__.startswith("webapp."):
                yield each
            yield from kinds_below(each)

    bound = {policy.params for policy in policies()}
    declared = set(kinds_below(jobs.Params))
    assert Sync in declared
    assert declared <= bound
    assert len({each.kind for each in declared}) == len(declared)


@pytest.mark.slow
def test_only_the_jobs_package_assigns_to_a_job():
    assignments = [
        f"{file.relative_to(TOP)}:{node.lineno}"
        for file in [*TOP.glob("webapp/**/*.py"), *TOP.glob("tasks/*.py")]
        if file.parent.name != "jobs"
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value).endswith("job")
    ]
    assert assignments == []


def test_a_rollback_enqueues_nothing(trial):
    jobs.add(KINDS["scripted"]("log", []), "Fire the kiln", lock="trial")
    db.session.rollback()
    transaction.commit()
    assert (open_jobs(), redis().keys("rq:job:*")) == ([], [])


def test_a_transient_error_gets_five_attempts_with_longer_and_longer_waits(trial, client):
    job = trial.ask("transient")
    for attempt, (at_least, at_most) in zip(range(1, 5), waits(job), strict=True):
        assert at_most >= attempt**4 + 2
        assert at_least <= attempt**4 * 1.15 + 2
    assert trial.events == ["run"] * 5 + ["discarded: The kiln is busy."]
    assert "Failed Fire the kiln just now Attempt 5 The kiln is busy. Retry" in client.read("/")


def test_a_job_that_succeeds_on_a_retry_is_never_compensated(trial, client):
    job = trial.ask("throttled", "ok")
    run_due()
    assert job.seconds_to_go > 400
    assert "Retrying Fire the kiln Next try in 8 minutes Attempt 1 Slow down." in client.read("/activity")
    assert [each["id"] for each in listed(client, "scheduled")] == [job.rq_id]
    run_jobs()
    assert (job.state, trial.events) == ("done", ["run", "run", "ok"])


@pytest.mark.parametrize(
    ("step", "message"),
    [("permanent", "The kiln <b>cracked</b>."), ("bug", "Unexpected KeyError; the log has the details.")],
)
def test_other_errors_fail_at_once(trial, client, step, message):
    job = trial.ask(step)
    run_jobs()
    assert (job.state, trial.events) == ("failed", ["run", f"discarded: {message}"])
    assert message in client.read("/activity")
    assert [each["description"] for each in listed(client, "failed")] == ["Fire the kiln"]
    assert "secret" not in client.get(f"/rq/0/data/job/{job.rq_id}.json").text


def test_a_job_whose_record_is_gone_ends_quietly(trial, client):
    job = trial.ask("gone")
    run_jobs()
    assert (job.state, job.attempt, listed(client, "failed")) == ("done", 1, [])
    assert "Needs attention" not in client.read("/")


@pytest.mark.slow
def test_waiting_uses_no_attempt(trial):
    job = trial.ask(*["later"] * 7, "ok")
    run_jobs()
    assert (job.state, job.attempt) == ("done", 1)


@pytest.mark.slow
def test_a_job_that_overruns_is_stopped_and_compensated(trial):
    job = trial.ask("linger", kind="hurried")
    run_jobs()
    assert (job.state, trial.events) == (
        "failed",
        ["run", "discarded: The job was stopped after running for 1 seconds."],
    )


def test_a_job_whose_work_horse_is_killed_starts_again(trial):
    job = trial.ask("die", "ok")
    run_due()
    assert (job.state, job.attempt, trial.events) == ("done", 1, ["run", "run", "ok"])


def test_a_hook_that_fails_is_shown(trial, client):
    trial.ask("permanent", "bad hook")
    run_jobs()
    assert "Cleaning up failed too: The shelf is stuck." in client.read("/")


def test_cancelling_between_retries_compensates_and_retry_starts_afresh(trial, client):
    job = trial.ask("throttled", "ok")
    run_due()
    client.submit(f"/activity/{job.id}/cancel")
    assert "Cancelled Fire the kiln" in client.read("/activity")
    run_due()
    assert (job.state, trial.events) == ("cancelled", ["run", "discarded: Cancelled."])
    client.submit(f"/activity/{job.id}/retry")
    run_due()
    assert (job.state, job.attempt) == ("done", 1)
    assert client.submit(f"/activity/{job.id}/retry").status_code == 422


def test_a_job_of_an_unknown_kind_fails_visibly(trial):
    job = trial.ask("ok", kind="forgotten")
    run_jobs()
    assert (job.state, "cannot run a job of the kind" in job.message) == ("failed", True)


def test_a_batch_is_retried_only_for_what_is_left_and_only_if_that_may_help(trial):
    job = trial.ask("ok", "transient", "permanent", "bug", kind="batch")
    run_jobs()
    assert trial.events == ["0.md", "1.md", "2.md", "3.md", "1.md", "2.md", "3.md"]
    assert job.message.startswith("2 of 4 posts failed:\n2.md: The kiln <b>cracked</b>.\n3.md: Unexpected KeyError")


@pytest.mark.slow
def test_a_poll_that_runs_out_marks_its_record_failed(trial):
    job = trial.ask("hot", "transient", "hot", kind="poll")
    expected = [30, 60, 120, 240, 480, *[900] * 6]
    assert all(least <= wait <= most for wait, (least, most) in zip(expected, waits(job), strict=True))
    assert trial.events.count("run") == 12
    assert trial.events[-1] == "failed: Still unconfirmed after 12 checks. It is still hot."


@pytest.mark.parametrize(
    ("script", "ending", "last"),
    [(["hot", "cool"], "done", "cool"), (["auth"], "failed", "failed: The key was refused.")],
)
def test_a_poll_ends_as_soon_as_it_knows(trial, script, ending, last):
    job = trial.ask(*script, kind="poll")
    run_jobs()
    assert (job.state, job.attempt, trial.events[-1]) == (ending, len(script), last)


def test_a_requeue_or_delete_in_the_dashboard_shows_in_activity(trial, client):
    job = trial.ask("permanent", "permanent", "transient")
    run_jobs()
    client.submit(f"/rq/job/{job.rq_id}/requeue")
    assert "Waiting Fire the kiln" in client.read("/activity")
    assert listed(client, "failed") == []
    run_jobs()
    assert client.get("/rq/requeue/services").status_code == 405
    client.submit("/rq/requeue/services")
    run_due()
    assert job.state == "retrying"
    client.submit(f"/rq/job/{job.rq_id}/delete")
    run_jobs()
    assert job.state == "cancelled"


def test_emptying_the_dashboards_failures_clears_them_from_home(trial, client):
    trial.ask("permanent")
    run_jobs()
    client.submit("/rq/queue/services/failed/empty")
    assert listed(client, "failed") == []
    assert "Needs attention" not in client.read("/")


def test_with_the_queue_down_pages_load_accept_work_and_say_that_it_waits(client, make_blog, monkeypatch, tmp_path):
    _, repo = make_blog({"posts/a.md": "---\ntags: [tea]\n---\n"})
    assert "No worker is alive" in client.read("/")
    with monkeypatch.context() as patch:
        patch.setenv("BLOG_MANAGER_REDIS_URL", f"unix://{tmp_path}/nothing")
        assert client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "chai"}).status_code == 303
        assert "The queue is down" in client.read("/activity")
        assert client.get("/healthz").status_code == 503
    run_jobs()
    assert (last_job().state, "chai" in repo.text("posts/a.md")) == ("done", True)


def test_old_successes_are_pruned_and_failures_are_kept(trial):
    trial.ask("ok")
    failed = trial.ask("permanent").id
    run_jobs()
    db.session.execute(update(Job).values(ended_at=now() - timedelta(days=31)))
    recent = trial.ask("ok").id
    run_jobs()
    prune_jobs()
    assert set(db.session.scalars(select(Job.id))) == {failed, recent}


def test_a_repeated_failure_needs_attention_once_here_and_in_the_dashboard(trial, client):
    for _ in range(3):
        trial.ask("permanent")
        run_jobs()
    assert (client.read("/").count("Fire the kiln"), len(listed(client, "failed"))) == (1, 1)
