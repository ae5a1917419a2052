"""Accepted work is never lost and never done twice, whatever is killed."""

import random
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from tests.support.jobs import open_jobs
from tests.support.processes import eventually, is_dead, kill
from tests.support.repos import JEKYLL, post
from tests.support.trials import KINDS, WITH_TRIALS, Trial
from webapp import jobs
from webapp.blogs import manage
from webapp.bulk.commit import commit_later
from webapp.jobs.delivery import enqueue
from webapp.messaging import broker, transaction
from webapp.models import Job, db
from webapp.tags import operation


@pytest.fixture
def trial(app, tmp_path):
    return Trial(tmp_path)


@pytest.fixture
def own_valkey(home, monkeypatch):
    monkeypatch.delenv("BLOG_MANAGER_REDIS_URL")


def ended(job, seconds=60):
    eventually(lambda: job not in open_jobs(), seconds)
    return job.state


def horse_of(trial):
    file = Path(f"{trial.file}.pid")
    return psutil.Process(int(eventually(lambda: file.exists() and file.read_text())))


def children_of(process):
    """A worker may end at any moment: a spare one leaves, and any stops when the queue is killed."""
    with suppress(psutil.NoSuchProcess):
        return process.children()
    return []


@pytest.mark.slow
def test_two_kinds_of_job_on_one_blog_never_overlap_while_another_blog_runs(make_blog, tmp_path, start, client):
    pots, pans = (make_blog(JEKYLL, name)[0] for name in ("pots", "pans"))
    workers = start("worker", command=WITH_TRIALS)
    first, second, elsewhere = (Trial(tmp_path, name) for name in ("first", "second", "elsewhere"))
    first.ask("linger", kind="in_repository", blog=pots)
    horse_of(first)
    behind = second.ask("ok", kind="also_in_repository", blog=pots)
    enqueue(behind)  # Even if it reaches a worker.
    assert ended(elsewhere.ask("ok", kind="in_repository", blog=pans)) == "done"
    assert second.events == []
    assert "Waiting for this blog's lock" in client.read("/activity")
    assert "Fire the kiln" in client.get("/rq/0/data/workers.json").text
    Path(f"{first.file}.go").touch()
    assert ended(behind) == "done"
    assert f"[job {behind.id}, pots] Started: Fire the kiln" in workers.output


@pytest.mark.slow
def test_a_running_job_can_be_cancelled(trial, start, client):
    start("worker", command=WITH_TRIALS)
    job = trial.ask("linger")
    horse_of(trial)
    client.submit(f"/activity/{job.id}/cancel")
    assert (ended(job), trial.events) == ("cancelled", ["run", "discarded: Cancelled."])


@pytest.mark.slow
def test_the_scheduler_brings_a_retry_back(trial, start):
    start("worker", command=WITH_TRIALS)
    job = trial.ask("transient", "ok")
    delivery = job.delivery
    assert (ended(job), job.attempt, job.delivery) == ("done", 2, delivery)


@pytest.mark.parametrize("victim", ["worker", "launcher"])
@pytest.mark.slow
def test_a_work_horse_dies_with_its_parents_and_its_job_resumes(trial, start, victim):
    workers = start("worker", command=WITH_TRIALS)
    job = trial.ask("linger", "ok")
    horse, family = horse_of(trial), workers.family()
    (horse.parent() if victim == "worker" else workers.process).kill()
    eventually(lambda: is_dead(horse))
    if victim == "launcher":
        eventually(lambda: all(map(is_dead, family)))
        start("worker", command=WITH_TRIALS)
    assert (ended(job), trial.events) == ("done", ["run", "run", "ok"])


@pytest.mark.slow
def test_a_job_that_kills_its_process_every_time_is_given_up_and_compensated(trial, start):
    start("worker", command=WITH_TRIALS)
    job = trial.ask("die")
    assert ended(job) == "failed"
    assert trial.events == ["run"] * 5 + ["discarded: The job's process was killed 5 times."]


@pytest.mark.slow
def test_work_survives_a_redis_that_comes_back_empty(trial, start):
    job = trial.ask("ok")
    broker.redis().flushall()
    start("worker", command=WITH_TRIALS)
    assert (ended(job), trial.events) == ("done", ["run", "ok"])


@pytest.mark.sqlite
@pytest.mark.slow
def test_valkey_is_restarted_even_if_its_file_is_damaged(own_valkey, trial, start, home):
    workers = start("worker", command=WITH_TRIALS)
    assert ended(trial.ask("ok")) == "done"
    (home / "valkey/dump.rdb").write_text("nonsense\n" * 9)
    kill(workers.named("valkey", "redis"))
    assert ended(trial.ask("ok")) == "done"


@pytest.mark.slow
def test_fifty_kills_beside_a_racing_writer_lose_and_double_nothing(own_valkey, app, make_repo, git_server, start):
    paths = [f"_posts/2020-01-01-{number}.md" for number in range(30)]
    repo = make_repo({**JEKYLL, **dict.fromkeys(paths, post("Pot", "t0, kept"))})
    workers = start("worker", command=WITH_TRIALS)
    blog, _ = manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))
    rng, rivals, stop = random.Random(7), [], threading.Event()

    def race():
        while not stop.wait(0.6):
            path = f"_posts/2021-01-01-{len(rivals)}.md"
            with suppress(AssertionError):  # It lost the race.
                repo.push({path: post(path, "theirs")}, "Theirs")
                rivals.append(path)

    def running():
        transaction.commit()
        return job.state != "waiting"

    writer = threading.Thread(target=race, daemon=True)
    writer.start()
    for number in range(50):
        job = commit_later(blog, [operation.rename("tags", [f"t{number}"], f"t{number + 1}")])
        transaction.commit()
        eventually(running, 60)
        time.sleep(rng.uniform(0, 0.3))
        victim = rng.choice(["horse", "horse", "horse", "worker", "git", "valkey", "everything"])
        children = psutil.Process(workers.process.pid).children()
        if victim == "everything":
            workers.kill()
            workers = start("worker", command=WITH_TRIALS)
        elif victim in ("git", "valkey"):
            kill(workers.named(*(["git"] if victim == "git" else ["valkey", "redis"])))
        else:
            stores = workers.named("valkey", "redis")
            below = [each for child in children for each in children_of(child) if each not in stores]
            kill(below if victim == "horse" else children)
        assert ended(job, 120) == "done", (victim, job.message)
    stop.set()
    writer.join()

    ours = [subject for subject in reversed(repo.subjects()) if subject.startswith("Rename")]
    assert ours == [f'Rename tag "t{number}" to "t{number + 1}"' for number in range(50)]
    assert {repo.text(path) for path in paths} == {post("Pot", "t50, kept")}
    assert rivals
    assert set(rivals) <= set(repo.paths())
    assert any(db.session.scalars(select(Job.crashes)))


@pytest.mark.postgres
@pytest.mark.slow
def test_fifty_blogs_change_at_once_on_workers_that_share_no_disk(
    monkeypatch, home, request, tmp_path, make_repo, git_server, start
):
    monkeypatch.setenv("BLOG_MANAGER_SECRET_KEY", "the same on every machine")
    request.getfixturevalue("app")
    machines = [start("worker", BLOG_MANAGER_HOME=tmp_path / f"machine-{number}") for number in range(3)]
    repos = [make_repo({**JEKYLL, "_posts/2020-01-01-a.md": post("A", "a")}, f"blog-{number}") for number in range(50)]
    blogs = [manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))[0] for repo in repos]
    eventually(lambda: not open_jobs(), 180)
    for old, new in ("ab", "bc"):
        for blog in blogs:
            commit_later(blog, [operation.rename("tags", [old], new)])
    transaction.commit()
    eventually(lambda: machines[0].output.count("Started: Rename") > 3, 120)
    machines[0].kill()
    eventually(lambda: not open_jobs(), 300)

    assert db.session.scalars(select(Job.message).where(Job.state != "done")).all() == []
    assert all(repo.subjects() == ['Rename tag "b" to "c"', 'Rename tag "a" to "b"', "Write"] for repo in repos)
    assert all("Started: Rename" in machine.output for machine in machines)


@pytest.mark.slow
@pytest.mark.sqlite
def test_children_are_restarted_while_the_database_stalls(trial, start, home):
    workers = start("worker", command=WITH_TRIALS)
    assert ended(trial.ask("ok")) == "done"
    with closing(sqlite3.connect(home / "blog-manager.db")) as stalling:
        stalling.execute("BEGIN EXCLUSIVE")
        for _ in range(2):  # A new clock does its chores at once, and so is sure to be stalled.
            children = psutil.Process(workers.process.pid).children()
            kill(children)
            eventually(lambda dead=set(children): len(set(workers.family()[1:]) - dead) >= len(dead))
    assert ended(trial.ask("ok")) == "done"


@pytest.mark.postgres
def test_a_job_that_a_second_request_joins_does_not_start_before_that_request_is_stored(trial):
    job = trial.ask("ok", once=True)
    assert jobs.add(KINDS["scripted"].of(job), job.title, lock=job.lock, once=True) is job
    with db.engine.connect() as worker, pytest.raises(OperationalError, match="could not obtain lock"):
        worker.execute(select(Job.id).with_for_update(nowait=True))
