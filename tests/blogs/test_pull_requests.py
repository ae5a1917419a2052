"""Changes that go through pull requests: on GitHub's stand-in, and on a remote that has only branches."""

from datetime import timedelta

import pytest

from tests.standins.forge import branches, merge_branch
from tests.standins.github import GitHub
from tests.support.commits import committed
from tests.support.jobs import last_job, run_due, run_jobs
from tests.support.repos import JEKYLL, git, post
from tests.support.tags import rename, renamed, retry, sync, undo
from webapp.blogs import manage
from webapp.models import Blog

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea"), B: post("B", "tea"), C: post("C", "tea")}


@pytest.fixture
def github(app, make_repo):
    with GitHub(make_repo(POSTS)) as server:
        manage.add(manage.Details(server.url, token=server.token))
        run_jobs()
        Blog.named("pots").opens_pull_requests = True
        yield server


@pytest.fixture
def plain(make_blog):
    blog, repo = make_blog(POSTS)
    blog.opens_pull_requests = True
    return repo


def propose_again(client, job):
    client.submit(f"/commits/{job.commits[-1].id}/propose")
    run_jobs()


@pytest.mark.slow
def test_elsewhere_one_branch_is_pushed_and_the_page_says_so(client, served, git_server):
    repo = served(POSTS)
    Blog.named("pots").opens_pull_requests = True
    git_server.after = lambda request: request.is_push  # The reply is lost.
    client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "chai"})
    run_due()
    repo.push({"notes.txt": "Meanwhile"})
    run_jobs()
    [branch] = git(repo.origin, "branch", "--list", "blog-manager/*").decode().split()
    assert f"The branch {branch} was pushed without a pull request, and is waiting to be merged" in sync(client)
    repo.push({path: repo.text(path, branch) for path in (A, B, C)})
    assert "waiting to be merged" not in sync(client)


@pytest.mark.parametrize("how", ["squash", pytest.param("rebase", marks=pytest.mark.slow)])
def test_a_branch_is_seen_as_merged_though_one_of_its_posts_was_edited_meanwhile(client, plain, how):
    job = renamed(client, "tea", "chai")
    plain.push({A: post("A", "tea", "Other words.")})
    assert "waiting to be merged" in sync(client)
    merge_branch(plain, *branches(plain), how)
    plain.push({B: post("B", "coffee")})
    assert "Done Rename" in sync(client)
    undo(client, job)
    assert plain.text(A, branches(plain)[-1]) == post("A", "tea", "Other words.")
    assert job.commits[-1].can_be_undone


@pytest.mark.slow
def test_a_merge_that_settled_a_conflict_against_the_branch_is_still_a_merge(client, plain):
    renamed(client, "tea", "chai")
    plain.push({A: post("A", "coffee")})
    [branch] = branches(plain)
    merge_branch(plain, branch, "squash", "-Xours")
    plain.push({A: post("A", "tea")})
    git(plain.origin, "branch", "-D", branch)
    assert "Done Rename" in sync(client)


@pytest.mark.slow
def test_a_deleted_branch_is_closed_and_can_be_proposed_again(client, plain):
    job = renamed(client, "tea", "chai")
    [branch] = branches(plain)
    plain.push({path: post("Edited", "tea") for path in (A, B, C)})
    git(plain.origin, "branch", "-D", branch)
    assert "was closed unmerged Propose again" in sync(client)
    propose_again(client, job)
    assert branches(plain) == [branch]
    assert "Waiting Rename" in client.read("/")


def test_a_merge_during_a_lost_reply_ends_the_wait_of_the_branchs_earlier_commits(client, served, git_server):
    repo = served({**JEKYLL, A: post("A", "tea, jam")})
    Blog.named("pots").opens_pull_requests = True
    renamed(client, "tea", "chai")
    git_server.after = lambda request: request.is_push
    rename(client, "jam", "honey")
    run_due()
    merge_branch(repo, *branches(repo), "merge")
    run_jobs()
    assert "Waiting" not in sync(client)


def test_an_undo_that_waits_deletes_no_image_that_a_post_comes_to_use(client, make_blog):
    blog, repo = make_blog(POSTS)
    job = committed({A: post("A", body="![](/kiln.png)"), "kiln.png": b"png"})
    blog.opens_pull_requests = True
    undo(client, job)
    repo.push({B: post("B", body="![](/kiln.png)")})
    merge_branch(repo, *branches(repo), "squash")
    assert (repo.text(A), repo.read("kiln.png")) == (POSTS[A], b"png")
    assert "Restored 1 file. Kept kiln.png, which a post may come to use" in sync(client)


@pytest.mark.slow
def test_undo_keeps_an_image_that_a_closed_pull_request_uses(client, github):
    blog = Blog.named("pots")
    blog.opens_pull_requests = False
    job = committed({A: post("A", body="![](/kiln.png)"), "kiln.png": b"png"})
    blog.opens_pull_requests = True
    committed({B: post("B", body="![](/kiln.png)")})
    github.set_state(1, "closed")
    sync(client)
    blog.opens_pull_requests = False
    undo(client, job)
    assert f"Kept kiln.png, which {B} still uses." in client.read("/activity")


def test_a_closed_pull_request_says_so_and_is_seen_when_it_is_merged_after_all(client, github):
    job = renamed(client, "tea", "chai")
    github.set_state(1, "closed")
    activity = sync(client)
    assert "Closed Rename" in activity
    assert "Changed" not in activity
    job.commits[0].made_at -= timedelta(days=400)
    github.set_state(1, "open")
    github.merge(1)
    assert "Changed 3 posts." in sync(client)


@pytest.mark.slow
def test_proposing_again_opens_one_new_pull_request(client, github):
    job = renamed(client, "tea", "chai")
    github.set_state(1, "closed")
    sync(client)
    github.drops_reply_to_post = True
    propose_again(client, job)
    assert [pull["state"] for pull in github.pulls] == ["closed", "open"]
    assert "Pull request 2 is waiting to be merged" in client.read("/")


def test_a_waiting_change_is_shown_as_waiting_and_asking_again_opens_no_other(client, github, cli):
    said = cli("rename-tag", "pots", "--from", "tea", "--to", "chai").stdout
    assert "Changed" not in said
    assert "Waiting to be merged" in said
    for page in (client.read("/"), client.read("/activity", show="open")):
        assert "Pull request 1 is waiting to be merged" in page
        assert "Changed" not in page
    github.repo.push({A: post("A", "tea", "Other words.")})
    assert "pull request 1 already held this change" in renamed(client, "tea", "chai").message
    assert len(branches(github.repo)) == len(github.pulls) == 1


@pytest.mark.parametrize("how", ["squash", pytest.param("rebase", marks=pytest.mark.slow)])
def test_one_pull_request_serves_one_posts_edits(client, github, how):
    repo = github.repo
    committed({A: post("First title", "tea", "First words."), "dropped.png": b"png"}, "autosave-1", "First")
    committed({A: post("A", "tea, jam")}, message="Tag")
    git(repo.clone, "pull", "-q", "origin", *branches(repo))
    (repo.clone / "review.txt").write_text("Looks good.")
    git(repo.clone, "add", ".")
    git(repo.clone, "commit", "-m", "Review")
    git(repo.clone, "push", "-q", "origin", f"HEAD:{branches(repo)[0]}")
    committed({A: post("A", "tea", "Second words.")}, "autosave-1", "Second")
    assert client.read("/").count("Pull request 1") == len(github.pulls) == 1
    github.merge(1, how)
    assert repo.text(A) == post("A", "tea, jam", "Second words.")
    assert set(repo.paths()) == {*POSTS, "review.txt"}
    assert "to be merged" not in sync(client)


@pytest.mark.slow
def test_an_edit_of_another_post_or_after_a_close_gets_its_own_pull_request(client, github):
    committed({A: post("A", "tea", "First words.")}, "autosave-1")
    committed({B: post("B", "tea", "Other words.")}, "autosave-2")
    github.set_state(1, "closed")
    committed({A: post("A", "tea", "Second words.")}, "autosave-1")
    assert [pull["state"] for pull in github.pulls] == ["closed", "open", "open"]


@pytest.mark.slow
def test_a_job_whose_attempts_wait_on_branches_is_counted_whole(client, plain):
    plain.push({C: post("a: b", "tea")})
    job = renamed(client, "tea", "chai")
    plain.push({C: post("C", "tea")})
    retry(client, job)
    for branch in branches(plain):
        merge_branch(plain, branch, "squash")
    assert "Changed 3 posts." in sync(client)
    assert plain.text(C) == post("C", "chai")


@pytest.mark.slow
def test_a_job_is_not_done_while_an_earlier_attempt_is_unmerged(client, plain):
    plain.push({C: post("a: b", "tea")})
    job = renamed(client, "tea", "chai")
    plain.push({C: post("C", "tea")})
    Blog.named("pots").opens_pull_requests = False
    retry(client, job)
    assert "Waiting Rename" in sync(client)
    git(plain.origin, "branch", "-D", *branches(plain))
    assert "Closed Rename" in sync(client)
    assert f"/commits/{job.commits[0].id}/propose" in client.get("/activity").text


@pytest.mark.parametrize("status", [502, pytest.param(401, marks=pytest.mark.slow)])
def test_a_forge_that_errs_fails_no_sync_and_closes_nothing(client, github, status):
    renamed(client, "tea", "chai")
    github.repo.push({B: post("Bisque", "tea")})
    github.faults = [(status, {}, "No")]
    activity = sync(client)
    assert (last_job().title, last_job().state, last_job().attempt) == ("Sync", "done", 1)
    assert "is waiting to be merged The last sync could not tell whether it is still open." in activity
    assert "could not tell" not in sync(client)


@pytest.mark.slow
def test_a_renamed_repository_is_followed_and_a_rate_limit_is_waited_out(client, github):
    github.is_renamed = True
    github.limit_rate(900)
    rename(client, "tea", "chai")
    run_due()
    assert last_job().state == "retrying"
    assert last_job().seconds_to_go > 600
    run_jobs()
    assert "Pull request 1 is waiting" in sync(client)
    assert len(branches(github.repo)) == 1


@pytest.mark.slow
def test_cancelling_after_the_branch_was_pushed_leaves_no_branch_unmentioned(client, github):
    github.after = lambda request: request.is_push
    rename(client, "tea", "chai")
    run_due()
    client.submit(f"/activity/{last_job().id}/cancel")
    run_jobs()
    assert "Pull request 1 is waiting" in client.read("/")
