"""What release 1 stored opens whole, and its unfinished work is finished once."""

import json
from collections import Counter

import pytest
from sqlalchemy import select
from sqlalchemy.orm import undefer

from tasks.kinds import policies
from tests.support.client import walk
from tests.support.editor import Tab
from tests.support.jobs import run_jobs
from tests.support.repos import git
from tests.upgrade.world import PASSWORD, PLATFORMS
from webapp.models import Job, db
from webapp.models.base import Record


def path(slug):
    return f"_posts/2024-05-04-{slug}.md"


@pytest.fixture
def log_in(request):
    """Open the data, which migrates it, and log in with the password that it holds."""

    def run():
        client = request.getfixturevalue("app").test_client()
        assert client.submit("/login", {"password": PASSWORD}).status_code == 303
        return client

    return run


def statuses(cli):
    listed = json.loads(cli("crossposts", "pots", "--json").stdout)
    return {(each["path"][18:-3], each["platform"]): each["status"] for each in listed}


def delivered(release):
    return {name: len(release.services[name].delivered) for name in PLATFORMS}


def test_every_row_is_read_and_the_commands_list_what_they_did(data_folder, log_in, cli):
    log_in()
    for mapper in Record.registry.mappers:
        db.session.scalars(select(mapper).options(undefer("*"))).all()
    kinds = {policy.params.kind: policy.params for policy in policies()}
    for job in db.session.scalars(select(Job)):
        kinds[job.kind].of(job)
    for command, before in data_folder.lists.items():
        after = json.loads(cli(command, "pots", "--json").stdout)
        assert [{name: now[name] for name in then} for then, now in zip(before, after, strict=True)] == before


@pytest.mark.slow
def test_every_page_opens(data_folder, log_in):
    assert len(walk(log_in())) > 100


def test_waiting_work_is_finished_and_nothing_is_sent_twice(data_folder, log_in, cli):
    client, repo, before = log_in(), data_folder.repos["pots"], delivered(data_folder)
    run_jobs()

    assert "slips" in repo.text(path("slip"))
    assert "a patient potter" in repo.text(path("committing"))
    assert "A bowl" in repo.text(path("hero"))
    assert path("doomed") not in repo.paths()
    now = statuses(cli)
    finished = [("queued", "devto"), ("waiting", "devto"), ("sending", "mastodon"), ("confirming", "listmonk")]
    assert {now[each] for each in [*finished, ("in-bulk", "bluesky")]} == {"published"}
    assert {now[each] for each in [("scheduled", "devto"), ("scheduled", "listmonk"), ("glaze", "bluesky")]} == {
        "scheduled"
    }
    assert (now["approval", "listmonk"], now["unconfirmed", "medium"]) == ("approval", "unconfirmed")
    assert Counter(delivered(data_folder)) - Counter(before) == {"devto": 2, "bluesky": 1}
    assert len(data_folder.services["listmonk"].tests) == 1
    [updated] = [each for each in data_folder.services["devto"].delivered if each["title"] == "Updating"]
    assert "More." in updated["body_markdown"]
    assert "Send 1 post from pots to Mastodon?" in client.read("/")


@pytest.mark.slow
def test_typed_text_commits_and_batches_can_still_be_used(data_folder, log_in, cli):
    client, repo = log_in(), data_folder.repos["pots"]
    run_jobs()
    assert "Not begun" in client.read("/")
    assert "wood ash" in client.read("/blogs/pots/tags")

    Tab(client, path("typed")).press()
    assert "a tired potter ![A jug]" in repo.text(path("typed"))
    assert any("jug" in each for each in repo.changed())

    [renamed] = git(repo.origin, "log", "--format=%H", "--grep", '^Rename tag "Glaze"', "main").decode().split()
    cli("undo", "pots", "--commit", renamed)
    assert "[Glaze, ash]" in repo.text(path("glaze"))

    pans = data_folder.repos["pans"]
    [branch] = git(pans.origin, "branch", "--list", "blog-manager/*").decode().split()
    git(pans.origin, "update-ref", "refs/heads/main", branch)
    cli("scan", "pans")
    assert "Waiting to be merged" in cli("undo", "pans").stdout


@pytest.mark.sqlite
@pytest.mark.slow
def test_its_backup_restores_and_sends_nothing_unasked(release_one, log_in, cli):
    before = delivered(release_one)
    cli("restore", release_one.archive, "--yes")
    client = log_in()
    run_jobs()
    assert delivered(release_one) == before
    now = statuses(cli)
    assert (now["scheduled", "devto"], now["published", "medium"]) == ("scheduled", "published")
    assert "a tired potter" in Tab(client, path("typed")).form["body"]
    assert json.loads(cli("posts", "pots", "--json").stdout)[0].items() >= release_one.lists["posts"][0].items()
