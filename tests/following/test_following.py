"""Following the builds of commits, on the stand-ins of GitHub and GitLab."""

from datetime import timedelta

import pytest

from tests.standins.github import GitHub
from tests.standins.gitlab import GitLab
from tests.standins.server import Reply, StandIn, route
from tests.support.commits import committed
from tests.support.jobs import open_jobs, run_due, run_jobs, skip_waits
from tests.support.repos import JEKYLL, post
from tests.support.tags import retry, sync
from webapp.blogs import manage
from webapp.builds import following
from webapp.messaging.events import build_changed
from webapp.models import Blog, Job

A = "_posts/2020-01-01-a.md"
POSTS = {**JEKYLL, A: post("A", "tea")}
slow = pytest.mark.slow
on_both = pytest.mark.parametrize("forge", [GitHub, GitLab], indirect=True)


@pytest.fixture
def forge(request, app, make_repo):
    with getattr(request, "param", GitHub)(make_repo(POSTS)) as server:
        manage.add(manage.Details(server.url, token=server.token))
        run_jobs()
        yield server


def edit(words="New words.", series=None):
    return committed({A: post("A", "tea", words)}, series, words).commits[-1]


def watchers():
    return [job for job in open_jobs() if job.kind == following.FollowBuild.kind]


def look():
    following.follow_when_due()
    skip_waits()
    run_due()


def follow():
    following.follow_when_due()
    run_jobs()


@pytest.mark.parametrize("forge", [GitHub, pytest.param(GitLab, marks=slow)], indirect=True)
def test_a_build_is_followed_until_it_passes_and_the_commits_own_job_asks_nothing(client, forge):
    commit, states = edit(), []
    assert (forge.calls, watchers()) == ([], [])
    with build_changed.connected_to(lambda build: states.append(build.state)):
        look()
        assert "Buil" not in client.read("/activity")
        forge.report(commit.sha, "running")
        look()
        assert "Building" in client.read("/activity")
        url = forge.report(commit.sha, "passed")
        follow()
    assert states == ["running", "passed"]
    assert "Built" in client.read("/activity") and url in client.get("/activity").text


@slow
@on_both
def test_a_failed_build_is_loud_with_its_link_and_an_undo_whose_build_clears_it(client, forge, monkeypatch):
    class Alerts(StandIn):
        @route("POST", "/")
        def receive(self, call):
            return Reply(200)

    monkeypatch.setattr("webapp.automation.alerts.TIME_TO_BE_SEEN", timedelta())
    commit = edit()
    url = forge.report(commit.sha, "failed")
    with Alerts() as alerts:
        client.submit("/settings/alerts", {"url": f"{alerts.url}/"})
        follow()
    [alert] = alerts.calls
    assert f"Build of {commit.sha[:7]}: New words. failed" in alert.json["content"] and url in alert.json["content"]
    assert "so the site may lack this change" in client.read("/")
    assert f'href="{url}"' in client.get("/").text and f"/commits/{commit.id}/undo" in client.get("/").text

    client.submit(f"/commits/{commit.id}/undo")
    run_jobs()
    forge.report(forge.tip, "passed")
    follow()
    assert forge.repo.text(A) == POSTS[A]
    assert "may lack" not in client.read("/")
    assert "Build failed" in client.read("/activity")


@slow
def test_a_failure_is_mended_by_running_the_build_again_or_by_a_later_commit(client, forge):
    first = edit()
    forge.report(first.sha, "failed")
    follow()
    retry(client, Job.get(first.build.job_id))
    assert "may lack" in client.read("/")
    forge.report(first.sha, "passed")
    retry(client, Job.get(first.build.job_id))
    assert "may lack" not in client.read("/")

    forge.report(edit("Broken").sha, "failed")
    follow()
    forge.report(edit("Mended").sha, "passed")
    follow()
    assert "may lack" not in client.read("/")
    assert client.read("/activity").count("Built") == 3


@slow
@pytest.mark.parametrize(("forge", "word"), [(GitLab, "cancelled"), (GitHub, "failed")], indirect=["forge"])
def test_a_build_that_a_newer_push_replaced_goes_by_that_ones(client, forge, word):
    commit = edit()
    forge.repo.push({"notes.txt": "By hand"})
    forge.report(commit.sha, word)
    forge.report(forge.tip, "running")
    look()
    assert commit.build.state == "running"
    forge.report(forge.tip, "passed")
    follow()
    assert "Built" in client.read("/activity") and "ailed" not in client.read("/")


@slow
def test_a_cancelled_build_is_no_failure_but_that_of_the_push_that_replaced_it_is_reported_once(client, forge):
    forge.report(edit("Stopped").sha, "cancelled")
    follow()
    assert "Its build was cancelled." in client.read("/activity") and "ailed" not in client.read("/")

    forge.report(edit("Replaced by us").sha, "cancelled")
    forge.report(edit("Broken").sha, "failed")
    follow()
    assert client.read("/").count("Build of") == 1

    forge.report(edit("Replaced by hand").sha, "cancelled")
    forge.repo.push({"notes.txt": "By hand"})
    forge.report(forge.tip, "failed")
    follow()
    assert "A newer push replaced its build, and in that one “Deploy” failed." in client.read("/")


@slow
def test_a_quick_check_that_passes_first_does_not_hide_the_builds_failure(client, forge):
    commit = edit()
    forge.set_status(commit.sha, "success", "Spelling")
    look()
    forge.report(commit.sha, "failed")
    follow()
    assert "“Deploy” failed" in client.read("/")


@slow
def test_a_blog_without_builds_claims_nothing_and_soon_costs_one_look(client, forge):
    looks = []
    for words in "abc":
        forge.calls.clear()
        edit(words)
        follow()
        looks.append(sum(path.endswith("/status") for path in forge.calls))
    assert (looks, len(forge.calls)) == ([8, 8, 1], 4)
    assert "uil" not in client.read("/activity")
    forge.report(edit("d").sha, "passed")
    follow()
    assert "Built" in client.read("/activity")


@slow
def test_a_folder_has_no_build_to_follow(make_blog):
    make_blog(POSTS)
    commit = edit()
    following.follow_when_due()
    assert (commit.build, following.follow_later(commit), watchers()) == (None, None, [])


@slow
def test_a_host_without_an_api_claims_nothing(client, served):
    served(POSTS)
    commit = edit()
    look()
    assert (commit.build.state, watchers()) == ("unknown", [])
    assert "uil" not in client.read("/activity")


@slow
def test_a_token_that_may_not_read_builds_is_told_what_it_lacks(client, forge):
    forge.permissions = {"statuses"}
    forge.report(edit().sha, "failed")
    follow()
    assert "The token may not read builds. Let it read: Actions, Deployments." in client.read("/activity")


@slow
def test_a_rate_limit_is_waited_out_and_a_build_that_never_ends_is_left(client, forge):
    commit = edit()
    forge.report(commit.sha, "running")
    look()
    forge.limit_rate(1800)
    look()
    assert (commit.build.state, watchers()[0].seconds_to_go > 1200) == ("running", True)
    follow()
    assert "Its build had not ended after an hour." in client.read("/activity")
    assert "ailed" not in client.read("/")


@slow
def test_of_a_burst_only_the_newest_commits_are_asked_about(forge):
    shas = [edit(words).sha for words in "abcde"]
    look()
    assert [sha for sha in shas if any(sha in path for path in forge.calls)] == shas[2:]


@slow
@pytest.mark.parametrize("is_named", [True, False])
def test_a_pull_requests_commits_are_followed_as_their_one_merge(client, forge, is_named):
    forge.names_merge_commits = is_named
    Blog.named("pots").opens_pull_requests = True
    commits = [edit(words, "autosave-1") for words in ("First", "Second")]
    follow()
    assert [commit.build for commit in commits] == [None, None]
    forge.merge(1)
    forge.report(forge.tip, "failed")
    if is_named:
        forge.repo.push({"notes.txt": "Afterwards"})
    sync(client)
    follow()
    assert [commit.build.state for commit in commits] == ["failed", "failed"]
    assert client.read("/").count("Build of") == 1
