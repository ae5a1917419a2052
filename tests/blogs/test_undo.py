"""Undo, and what it leaves alone."""

import pytest

from tests.support.client import visible
from tests.support.commits import committed
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, git, post
from tests.support.tags import change, renamed, retry, undo

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "Rye, tea"), B: post("B", "rye"), C: post("C", "Rye, rye, jam")}


def test_undo_restores_a_merge_exactly_with_a_new_commit(client, make_blog):
    _, repo = make_blog(POSTS)
    change(client, "rename", "Rye", "rye")
    run_jobs()
    merge = last_job()
    undo(client, merge)
    assert {path: repo.text(path) for path in repo.paths()} == POSTS
    assert repo.subjects()[0] == 'Undo: Rename tag "Rye" to "rye"'
    assert "already been undone" in visible(undo(client, merge).text)


def test_undo_keeps_later_edits_follows_a_move_and_merges_tag_by_tag(client, make_blog):
    _, repo = make_blog({**POSTS, B: post("B", "Rye")})
    change(client, "rename", "Rye", "oats")
    run_jobs()
    renaming, moved = last_job(), B.replace("_posts/", "_posts/old/")
    repo.push({A: post("A, retitled", "oats, tea"), B: None, moved: repo.text(B), C: post("C", "oats, more")})
    undo(client, renaming)
    assert repo.text(A) == post("A, retitled", "Rye, tea")
    assert repo.text(moved) == post("B", "Rye")
    assert repo.text(C) == post("C", "Rye, more")
    assert last_job().message == "Restored 3 files."


def test_the_undo_command_walks_back_through_the_changes(cli, make_blog):
    _, repo = make_blog(POSTS)
    cli("rename-tag", "pots", "--from", "tea", "--to", "chai")
    cli("delete-tag", "pots", "chai")
    cli("undo", "pots")
    assert repo.text(A) == post("A", "Rye, chai")
    cli("undo", "pots")
    assert repo.text(A) == POSTS[A]
    assert "no change to pots" in cli("undo", "pots", fails=True).stderr


def test_a_retry_after_an_undo_does_the_whole_change_again(client, make_blog):
    _, repo = make_blog({**POSTS, B: post("a: b", "tea")})
    change(client, "rename", "tea", "chai")
    run_jobs()
    renaming = last_job()
    undo(client, renaming)
    repo.push({B: post("B", "tea")})
    client.submit(f"/activity/{renaming.id}/retry")
    run_jobs()
    assert repo.changed() == [A, B]


def test_an_undo_on_another_branch_is_refused_and_not_used_up(client, make_blog):
    _, repo = make_blog(POSTS)
    git(repo.origin, "branch", "before")
    change(client, "rename", "tea", "chai")
    run_jobs()
    renaming = last_job()
    client.submit("/blogs/pots/settings", {"repository": repo.origin, "branch": "before"})
    undo(client, renaming)
    assert last_job().message == "That change is not in the branch before."
    assert renaming.commits[0].can_be_undone


def test_undo_leaves_a_conflict_alone(client, make_blog):
    _, repo = make_blog(POSTS)
    job = committed({A: post("A", body="Ours."), B: post("B", body="Ours.")})
    repo.push({A: post("A", body="Theirs.")})
    undo(client, job)
    assert [repo.text(A), repo.text(B)] == [post("A", body="Theirs."), POSTS[B]]
    assert f"1 of 2 posts failed: {A}: It has been changed in the same place" in client.read("/")


@pytest.mark.slow
def test_undo_takes_back_every_attempt_and_can_itself_be_undone(client, make_blog):
    _, repo = make_blog({**POSTS, B: post("a: b", "Rye")})
    job = renamed(client, "Rye", "oats")
    repo.push({B: post("B", "Rye")})
    retry(client, job)
    assert "Changed 3 posts." in client.read("/activity")
    for is_undone in (True, False, True):
        undo(client, last_job())
        assert (repo.changed(), last_job().message) == ([A, B, C], "Restored 3 files.")
        assert [commit.undone for commit in job.commits] == [is_undone, is_undone]
    assert repo.text(B) == post("B", "Rye")


IMAGE = "assets/img/the kiln.png"


@pytest.mark.parametrize(
    ("user", "text"),
    [
        (B, post("B", body="![](/assets/img/the%20kiln.png)")),
        (B, post("B", extra="img_path: /assets/img\ncover: The Kiln.png\n")),
        ("about.html", '<img srcset="{{ site.url }}/assets/img/the&#32;kiln.png?v=2 2x">'),
    ],
)
def test_undo_keeps_a_file_that_is_still_used(client, make_blog, user, text):
    _, repo = make_blog(POSTS)
    job = committed({A: post("A", body=f"![](</{IMAGE}>) ![](/spare.png)"), IMAGE: b"png", "spare.png": b"png"})
    repo.push({user: text})
    undo(client, job)
    assert (repo.text(A), repo.read(IMAGE), "spare.png" in repo.paths()) == (POSTS[A], b"png", False)
    assert f"Restored 2 files. Kept {IMAGE}, which {user} still uses." in client.read("/activity")


@pytest.mark.slow
def test_undo_brings_a_deleted_file_back_with_its_mode(client, make_blog):
    _, repo = make_blog(POSTS)
    (repo.clone / A).chmod(0o755)
    git(repo.clone, "commit", "-qam", "Make it runnable")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")
    undo(client, committed({A: None}))
    assert git(repo.origin, "diff", "main~2", "main") == b""


def test_undo_of_a_move_takes_later_edits_along_and_leaves_one_post(client, make_blog):
    words = "One long line about the kiln and all that was fired in it.\n\nAnd a second."
    _, repo = make_blog({**POSTS, "_drafts/d.md": post("D", body=words)})
    published = "_posts/2020-02-02-d.md"
    job = committed({"_drafts/d.md": None, published: post("D", "tea", words)})
    repo.push({published: post("D", "tea", words + " More.")})
    undo(client, job)
    assert (repo.text("_drafts/d.md"), published in repo.paths()) == (post("D", body=words + " More."), False)


def test_undo_of_an_added_post_follows_it_when_it_has_moved(client, make_blog):
    _, repo = make_blog(POSTS)
    job = committed({"_posts/2020-02-02-d.md": post("D")})
    repo.push({"_posts/2020-02-02-d.md": None, "_posts/2020-02-03-e.md": post("D")})
    undo(client, job)
    assert repo.paths() == list(POSTS)
