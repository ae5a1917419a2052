"""Changes that go through GitLab's merge requests."""

from contextlib import ExitStack

import pytest

from tests.standins.forge import branches
from tests.standins.gitlab import GitLab
from tests.support.commits import committed
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import renamed, sync
from webapp.blogs import manage
from webapp.models import Blog

A = "_posts/2020-01-01-a.md"
pytestmark = pytest.mark.slow


@pytest.fixture
def host(app, make_repo):
    def host(**place):
        server = servers.enter_context(GitLab(make_repo({**JEKYLL, A: post("A", "tea")}), **place))
        manage.add(manage.Details(server.url, token=server.token))
        run_jobs()
        Blog.named("pots").opens_pull_requests = True
        return server

    with ExitStack() as servers:
        yield host


@pytest.mark.parametrize(
    ("how", "place"),
    [
        ("merge", {}),
        ("squash", {"project": "town/street/potters/pots"}),
        ("rebase", {"folder": "/gitlab"}),
        ("fast-forward", {"folder": "/gitlab", "project": "town/potters/pots"}),
    ],
)
def test_a_request_is_opened_and_followed_to_its_merge(client, host, how, place):
    gitlab = host(**place)
    job = renamed(client, "tea", "chai")
    assert f"{gitlab.web_url}/-/merge_requests/1" in client.get("/activity").text
    gitlab.set_state(1, "locked")
    assert "Pull request 1 is waiting to be merged" in sync(client)
    gitlab.merge(1, how)
    assert "Changed 1 post." in sync(client)
    assert job.commits[-1].build.sha == gitlab.tip


def test_a_closed_request_is_proposed_again_once_though_the_reply_is_lost(client, host):
    gitlab = host()
    job = renamed(client, "tea", "chai")
    gitlab.set_state(1, "closed")
    assert "Pull request 1 was closed unmerged" in sync(client)
    gitlab.drops_reply_to_post = True
    client.submit(f"/commits/{job.commits[-1].id}/propose")
    run_jobs()
    assert [each["state"] for each in gitlab.pulls] == ["closed", "opened"]
    assert "Pull request 2 is waiting to be merged" in sync(client)


def test_a_posts_edits_share_a_request_in_which_the_message_stays_text(client, host):
    gitlab = host()
    committed({A: post("A", "tea", "First words.")}, "autosave-1", "Draft: first words\n\n/close the kiln\n\r/close")
    committed({A: post("A", "tea", "Second words.")}, "autosave-1", "Second")
    assert len(gitlab.pulls) == 1
    gitlab.merge(1)
    assert gitlab.repo.text(A) == post("A", "tea", "Second words.")


def test_a_token_that_may_only_read_the_api_is_told_the_scope_and_a_retry_opens_the_request(client, host):
    gitlab = host()
    gitlab.scopes = {"read_api", "write_repository"}
    job = renamed(client, "tea", "chai")
    assert "It needs the scope “api”" in client.read("/")
    gitlab.scopes = {"api"}
    client.submit(f"/activity/{job.id}/retry")
    run_jobs()
    assert (last_job().state, len(gitlab.pulls), len(branches(gitlab.repo))) == ("done", 1, 1)


def test_a_token_for_git_alone_pushes_the_branch(client, host):
    host().scopes = {"write_repository"}
    renamed(client, "tea", "chai")
    assert "was pushed without a pull request" in sync(client)
