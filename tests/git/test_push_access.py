"""What a token may do at GitHub and GitLab, on their stand-ins."""

import pytest

from tests.standins.github import GitHub
from tests.standins.gitlab import GitLab
from tests.support.blogs import add
from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import renamed, retry, sync
from webapp.blogs import manage
from webapp.models import Blog

A = "_posts/2020-01-01-a.md"
pytestmark = pytest.mark.slow
on_both = pytest.mark.parametrize("forge", [GitHub, GitLab], indirect=True)


@pytest.fixture
def forge(request, app, make_repo):
    with getattr(request, "param", GitHub)(make_repo({**JEKYLL, A: post("A", "tea")})) as server:
        yield server


@pytest.fixture
def blog(forge):
    manage.add(manage.Details(forge.url, token=forge.token))
    run_jobs()
    return Blog.named("pots")


@on_both
def test_a_token_that_may_only_read_is_refused_when_the_blog_is_added(client, forge):
    forge.may_push = False
    assert "this token may not push" in visible(add(client, forge.url, token=forge.token).text)
    assert Blog.all() == []


@on_both
def test_a_token_that_has_lost_the_right_fails_in_the_hosts_words_until_it_is_back(client, forge, blog):
    forge.may_push = False
    job = renamed(client, "tea", "chai")
    assert (job.state, job.attempt) == ("failed", 1)
    assert forge.read_only in client.read("/")
    forge.may_push = True
    retry(client, job)
    assert forge.repo.text(A) == post("A", "chai")


@on_both
def test_a_protected_branch_takes_the_change_as_a_pull_request_even_after_a_rename(client, forge, blog):
    forge.protect()
    forge.is_renamed = True
    job = renamed(client, "tea", "chai")
    home = client.read("/")
    assert forge.protected.removeprefix("error: ") in home
    assert "Open a pull request instead" in home
    client.submit(f"/activity/{job.id}/pull-request")
    run_jobs()
    assert "Pull request 1 is waiting to be merged" in sync(client)
    forge.merge(1)
    assert "Changed 1 post." in sync(client)
    assert forge.repo.text(A) == post("A", "chai")


def test_a_fine_grained_token_is_told_that_it_lacks_pull_requests(client, forge, blog):
    blog.opens_pull_requests, forge.permissions = True, set()
    job = renamed(client, "tea", "chai")
    assert "may not read or open pull requests" in client.read("/")
    forge.permissions = {"pull_requests"}
    retry(client, job)
    assert (last_job().state, len(forge.pulls)) == ("done", 1)
