"""The write path: order, races, lost replies and local checkouts."""

import re

import pytest

from tests.support.jobs import last_job, run_due, run_jobs
from tests.support.repos import JEKYLL, git, post
from tests.support.tags import rename
from webapp.blogs import manage
from webapp.models import Blog

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea,  jam"), B: post("B", "jam, ci/cd"), C: post("C", "tea")}


def test_line_ends_marks_modes_and_odd_paths_all_survive(client, make_blog):
    odd = '_posts/2020-01-04-"ünï\\ code*.md'
    crlf = b"\xef\xbb\xbf" + post("A", "jam").replace("\n", "\r\n").encode()
    _, repo = make_blog({**JEKYLL, A: crlf, odd: post("D", "jam")})
    (repo.clone / odd).chmod(0o755)
    (repo.clone / ".gitattributes").write_text("*.md ident\n")
    git(repo.clone, "add", ".")
    git(repo.clone, "commit", "-m", "Make it runnable")
    git(repo.clone, "push", "origin", "HEAD:main")
    rename(client, "jam", "honey")
    run_jobs()
    assert repo.read(A) == crlf.replace(b"jam", b"honey")
    assert repo.text(odd) == post("D", "honey")
    assert git(repo.origin, "diff", "--summary", "main^", "main") == b""


def test_changes_apply_in_the_order_asked_even_when_the_first_must_retry(client, served, git_server):
    repo = served(POSTS)
    git_server.before = lambda request: request.answer(503, b"") or True
    rename(client, "jam", "honey")
    rename(client, "honey", "syrup")
    run_due()
    activity = client.read("/activity")
    assert "Retrying" in activity
    assert "Waiting for this blog's lock" in activity

    git_server.before = lambda request: False
    run_due()
    assert repo.text(A) == POSTS[A]
    run_jobs()
    assert repo.text(A) == POSTS[A].replace("jam", "syrup")


def test_a_push_by_someone_else_meanwhile_survives_with_ours(client, served, git_server):
    repo = served(POSTS)
    rivals = [{A: post("A", "tea,  jam", "Their words."), C: post("C", "jam")}]
    git_server.before = lambda request: request.is_push and rivals and repo.push(rivals.pop(), "Theirs")
    rename(client, "jam", "honey")
    run_jobs()
    assert repo.subjects() == ['Rename tag "jam" to "honey"', "Theirs", "Write"]
    assert repo.text(A) == post("A", "tea,  honey", "Their words.")
    assert repo.text(C) == post("C", "honey")
    assert last_job().attempt == 1


def test_a_push_whose_reply_is_lost_is_found_and_not_repeated(client, served, git_server):
    repo = served(POSTS)
    git_server.after = lambda request: request.is_push
    rename(client, "jam", "honey")
    run_due()
    assert last_job().state == "retrying"
    repo.push({C: post("C", "jam")}, "Theirs")
    run_jobs()
    assert repo.subjects() == ["Theirs", 'Rename tag "jam" to "honey"', "Write"]
    assert (last_job().state, last_job().message) == ("done", "Changed 2 posts.")


def test_a_checkout_is_moved_forward_and_its_uncommitted_work_stays(client, make_repo):
    checkout = make_repo(POSTS).clone
    manage.add(manage.Details(str(checkout), name="pots"))
    (checkout / B).write_text(post("B", "jam", "Half a thought"))
    (checkout / C).write_text(post("C", "tea", "Staged"))
    git(checkout, "add", C)
    (checkout / ".git/hooks/post-merge").write_text("#!/bin/sh\ntouch hooked\n")
    (checkout / ".git/hooks/post-merge").chmod(0o755)
    rename(client, "jam", "honey")
    run_jobs()
    assert (checkout / A).read_text() == POSTS[A].replace("jam", "honey")
    assert "Half a thought" in (checkout / B).read_text()
    assert git(checkout, "status", "--porcelain").decode() == f" M {B}\nM  {C}\n"
    assert "has uncommitted edits" in last_job().outcomes[B]


@pytest.mark.slow
def test_a_stale_lock_file_in_the_mirror_stops_nothing(client, served):
    repo = served(POSTS)
    mirror = Blog.named("pots").mirror
    for name in ("shallow.lock", "refs/outgoing.lock", "refs/remotes/origin/tip.lock"):
        (mirror.folder / name).touch()
    repo.push({C: post("C", "jam")})
    rename(client, "jam", "honey")
    run_due()
    assert (last_job().state, repo.changed()) == ("done", [A, B, C])


def test_cancelling_a_change_whose_push_has_landed_ends_as_done(client, served, git_server):
    repo = served(POSTS)
    git_server.after = lambda request: request.is_push
    rename(client, "jam", "honey")
    run_due()
    client.submit(f"/activity/{last_job().id}/cancel")
    run_jobs()
    assert (last_job().state, last_job().message, len(repo.subjects())) == ("done", "Changed 2 posts.", 2)


def test_settings_saved_during_a_push_are_not_lost(client, served, git_server):
    url = git_server.url_of(served(POSTS))
    form = {"repository": url, "site_url": "https://new.example"}
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/login").text)[1]
    git_server.before = lambda request: (
        request.is_push and not client.post("/blogs/pots/settings", data={**form, "csrf_token": token})
    )
    rename(client, "jam", "honey")
    run_jobs()
    assert "https://new.example/2020/c/" in client.read("/blogs/pots/settings")


def test_the_owners_own_git_settings_do_not_spoil_a_change(client, make_repo, tmp_path, monkeypatch):
    checkout = make_repo(POSTS).clone
    (tmp_path / "config").write_text('[safe]\nbareRepository = explicit\n[branch "main"]\nmergeOptions = --squash\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    manage.add(manage.Details(str(checkout), name="pots"))
    rename(client, "jam", "honey")
    run_jobs()
    assert git(checkout, "log", "-1", "--format=%s") == b'Rename tag "jam" to "honey"\n'
    assert git(checkout, "status", "--porcelain") == b""


def test_a_repeated_request_keeps_its_place_in_the_order(client, make_blog):
    _, repo = make_blog(POSTS)
    for old, new in (("jam", "honey"), ("honey", "jam"), ("jam", "honey")):
        rename(client, old, new)
    run_jobs()
    assert repo.text(B) == post("B", "honey, ci/cd")
