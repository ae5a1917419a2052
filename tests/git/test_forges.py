"""Finding a repository's forge, and reading what it reports of a commit."""

from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.standins.github import ACTIONS, GitHub
from tests.standins.gitlab import GitLab
from webapp import http
from webapp.git.forge import find_forge
from webapp.git.remote import Remote

SHA, OTHER = "a" * 40, "b" * 40
NO_REPO = SimpleNamespace(origin=Path("/potters/pots.git"))


@pytest.fixture
def github():
    with GitHub(NO_REPO) as server:
        yield server


def report(server):
    return find_forge(Remote(server.url, server.token)).report(SHA, "main")


def verdict(server):
    found = report(server).verdict
    return found and (found.result, found.url)


def test_the_public_forges_are_known_by_their_hosts(monkeypatch):
    monkeypatch.setattr(http, "request", lambda *_, **__: httpx.Response(200, json={}))
    assert find_forge(Remote("https://github.com/a/b.git", "t")).api == "https://api.github.com/repos/a/b"
    assert find_forge(Remote("https://gitlab.com/a/b/c", "t")).api == "https://gitlab.com/api/v4/projects/a%2Fb%2Fc"
    assert not any(find_forge(remote) for remote in (Remote("https://github.com/a/b"), Remote("git@host:a/b", "t")))


def test_a_remembered_api_is_not_searched_for_and_one_of_another_repository_is_not_used(github):
    remote = Remote(github.url, github.token)
    api = find_forge(remote, f"{github.web_url}/api/v1/repos/former/name").api
    github.calls.clear()
    assert (find_forge(remote, api).api, github.calls) == (api, [])
    assert api.endswith("/api/v3/repos/potters/pots")


def test_each_of_githubs_places_is_read_and_the_gravest_check_speaks(github):
    assert verdict(github) is None
    url = github.set_status(SHA, "success")
    assert verdict(github) == ("passed", url)
    url = github.run_workflow(SHA, "cancelled")
    assert verdict(github) == ("cancelled", url)
    url = github.run_check(SHA, "queued")
    assert verdict(github) == ("running", url)
    url = github.deploy(SHA, "pending", "error")
    assert verdict(github) == ("failed", url)


def test_runs_that_do_not_build_this_commit_on_this_branch_do_not_count(github):
    github.run_workflow(SHA, "failure", "Links", event="schedule")
    github.run_workflow(SHA, "failure", "Bump", event="dynamic", path="dynamic/dependabot/dependabot-updates")
    github.run_workflow(SHA, "failure", "Preview", branch="other")
    github.run_workflow(SHA, "skipped", "Release")
    github.run_workflow(OTHER, "failure")
    github.deploy(OTHER, "failure")
    assert verdict(github) is None
    pages = {"name": "pages build and deployment", "event": "dynamic", "path": "dynamic/pages/pages-build-deployment"}
    url = github.run_workflow(SHA, "cancelled", **pages)
    github.deploy(SHA, "error", app=ACTIONS)
    assert verdict(github) == ("cancelled", url)


def test_a_fine_grained_token_reads_what_it_may_and_is_never_asked_for_check_runs(github):
    github.run_workflow(SHA, "success")
    url = github.deploy(SHA, "in_progress", "success", app=ACTIONS)
    github.permissions = set()
    assert (verdict(github), report(github).lacking) == (None, ["Actions", "Commit statuses", "Deployments"])
    github.permissions = {"deployments"}
    assert verdict(github) == ("passed", url)


def test_gitlabs_latest_pipeline_on_the_branch_counts_beside_outside_statuses():
    with GitLab(NO_REPO) as gitlab:
        gitlab.run_pipeline(SHA, "failed")
        url = gitlab.run_pipeline(SHA, "success", "web")
        for source in ("schedule", "security_orchestration_policy", "duo_workflow", "webide"):
            gitlab.run_pipeline(SHA, "failed", source)
        gitlab.run_pipeline(SHA, "failed", ref="blog-manager/1")
        assert verdict(gitlab) == ("passed", url)
        url = gitlab.run_pipeline(SHA, "waiting_for_resource", "external")
        assert verdict(gitlab) == ("running", url)
