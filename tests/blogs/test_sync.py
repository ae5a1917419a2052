"""Syncing, and what a blog says about it."""

import pytest

from tests.support.blogs import POSTS, A, B, add, sync
from tests.support.jobs import last_job, open_jobs, run_due, run_jobs
from tests.support.repos import git, post
from webapp.blogs.sync import sync_later
from webapp.git import command
from webapp.models import Blog


@pytest.mark.parametrize("over_http", [True, False])
def test_a_sync_follows_a_rewritten_history(client, served, make_blog, over_http):
    repo = served(POSTS) if over_http else make_blog(POSTS)[1]
    (repo.clone / B).unlink()
    git(repo.clone, "commit", "-a", "--amend", "-m", "Start again")
    git(repo.clone, "push", "--force", "origin", "HEAD:main")
    git(repo.origin, "gc", "--prune=now")
    listed = sync(client)
    assert "Anagama" in listed
    assert "Bisque" not in listed


def test_repeated_sync_requests_collapse_into_one(client, make_blog):
    make_blog(POSTS)
    for _ in range(5):
        client.submit("/blogs/pots/scan")
    assert len(open_jobs()) == 1


@pytest.mark.slow
def test_a_hung_git_server_times_out_and_is_retried(client, served, git_server, monkeypatch):
    served(POSTS)
    monkeypatch.setattr(command, "TIMEOUT", 2)
    git_server.before = lambda request: request.rfile.read(1) or True
    client.submit("/blogs/pots/scan")
    run_due()
    assert "did not answer within 2 seconds" in client.read("/activity")
    assert last_job().state == "retrying"


def test_home_says_from_the_first_failed_try_that_a_blog_cannot_be_synced(client, served, git_server):
    served(POSTS)
    git_server.before = lambda request: request.answer(503, b"") or True
    job = sync_later(Blog.named("pots"), quiet=True)
    run_due()
    assert job.attempt == 1
    assert "Cannot sync The repository's host could not be reached" in client.read("/")
    assert "cannot be synced" in client.read("/blogs/pots/tags")
    git_server.before = lambda request: False
    run_jobs()
    assert "Cannot sync" not in client.read("/")


def test_a_folder_that_was_moved_is_said_to_be_gone(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.origin.rename(repo.origin.with_name("elsewhere"))
    sync(client)
    assert "is gone. If it was moved" in last_job().message
    assert "token" not in client.read("/")


def test_a_cancelled_first_sync_is_not_said_to_be_reading(client, make_repo):
    add(client, make_repo(POSTS).origin)
    assert "Reading the repository" in client.read("/blogs/pots/posts")
    client.submit(f"/activity/{last_job().id}/cancel")
    run_jobs()
    assert "Not synced yet" in client.read("/blogs/pots/posts")
    assert "Anagama" in sync(client)


def test_a_sync_says_that_a_post_is_not_committed_yet(client, make_repo):
    repo = make_repo(POSTS)
    add(client, repo.clone, name="pots")
    run_jobs()
    (repo.clone / "_posts/2020-01-03-c.md").write_text(post("Celadon"))
    (repo.clone / "notes.txt").write_text("Not a post.")
    sync(client)
    assert last_job().message == "Edits to 1 post in the folder will show once you commit them."


def test_a_push_that_met_a_fault_of_the_hosts_is_tried_again(client, served):
    repo = served(POSTS)
    hook = repo.origin / "hooks/pre-receive"
    hook.write_text('#!/bin/sh\nrm "$0"\necho "Internal Server Error"\nexit 1\n')
    hook.chmod(0o755)
    client.submit("/blogs/pots/tags/rename", {"from": "fire", "to": "ash"})
    run_jobs()
    assert (last_job().state, last_job().attempt) == ("done", 2)
    assert "[ash]" in repo.text(A)
