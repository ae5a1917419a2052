"""Renaming and merging tags, from the form to the commit at the origin."""

import json
import os
import pty
import re
import subprocess
import termios

import pytest

from tests.support.client import visible
from tests.support.jobs import last_job, open_jobs, run_due, run_jobs
from tests.support.processes import COMMAND, environment
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import manage
from webapp.models import Blog

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea,  jam"), B: post("B", "jam, ci/cd"), C: post("C", "tea")}


def rename(client, old, new, **more):
    return client.submit("/blogs/pots/tags/rename", {"from": old, "to": new, **more})


def test_a_rename_is_one_commit_in_which_only_the_tag_differs(client, make_blog):
    _, repo = make_blog(POSTS)
    assert rename(client, "jam", "honey").status_code == 303
    run_jobs()
    assert repo.subjects() == ['Rename tag "jam" to "honey"', "Write"]
    assert repo.changed() == [A, B]
    assert repo.text(A) == POSTS[A].replace("jam", "honey")
    assert "honey 2" in client.read("/blogs/pots/tags")
    assert "Changed 2 posts" in client.read("/activity")


def test_a_merge_leaves_no_tag_twice(client, make_blog):
    _, repo = make_blog({**JEKYLL, A: post("A", "Rye"), B: post("B", "rye"), C: post("C", "Rye, rye, RYE")})
    rename(client, ["Rye", "RYE"], "rye")
    run_jobs()
    assert [repo.text(path) for path in (A, B, C)] == [post(title, "rye") for title in "ABC"]
    assert len(repo.subjects()) == 2


def test_a_tag_with_a_slash_is_renamed_like_any_other(client, make_blog):
    _, repo = make_blog(POSTS)
    rename(client, "ci/cd", "a/b c")
    run_jobs()
    assert repo.text(B) == post("B", "jam, a/b c")
    assert "1 post found" in client.read("/blogs/pots/posts", tag="a/b c")


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        ("  ", "cannot be empty"),
        ("a\tb", "control character"),
        ("a\n", "control character"),
        ("jam", "nothing would change"),
        ("x" * 201, "at most 200"),
    ],
)
def test_the_form_refuses_a_bad_name_and_says_why(client, make_blog, new, reason):
    make_blog(POSTS)
    reply = rename(client, "jam", new)
    assert reply.status_code == 422
    assert reason in visible(reply.text)
    assert open_jobs() == []


def test_a_rename_works_from_the_tip_and_not_from_the_last_sync(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.push({C: post("C", "tea, jam"), A: post("A", "tea")})
    rename(client, "jam", "honey")
    run_jobs()
    assert repo.changed() == [B, C]


def test_a_tag_that_no_post_has_at_the_tip_is_reported(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.push({B: None})
    rename(client, "ci/cd", "ci")
    run_jobs()
    assert "No post in the branch main has the tag “ci/cd”" in client.read("/")


def test_a_merge_says_which_of_its_tags_no_post_had(client, make_blog):
    make_blog(POSTS)
    rename(client, ["jam", "jelly"], "honey")
    run_jobs()
    assert last_job().message == "Changed 2 posts. No post had “jelly”."


def test_a_post_that_cannot_be_read_stops_no_other_and_a_retry_finishes_the_rest(client, make_blog):
    _, repo = make_blog({**POSTS, C: post("a: b", "jam"), "_posts/2020-02-02-d.md": post("a: b", "jammy", "jam")})
    rename(client, "jam", "honey")
    run_jobs()
    job = last_job()
    assert (job.state, job.attempt, repo.changed()) == ("failed", 1, [A, B])
    assert f"1 of 3 posts failed: {C}: It could not be read" in client.read("/")
    assert "line 2" in client.read(f"/activity/{job.id}").lower()
    assert C in client.get(f"/rq/0/data/job/{job.rq_id}.json").json["exc_info"]

    repo.push({C: post("C", "jam")})
    client.submit(f"/activity/{job.id}/retry")
    run_jobs()
    assert (job.state, repo.changed()) == ("done", [C])
    assert job.outcomes == {A: None, B: None, C: None}
    assert "Failed" not in client.read("/")


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_post_in_another_encoding_that_has_the_tag_is_not_passed_over_in_silence(client, make_blog, encoding):
    _, repo = make_blog({**POSTS, C: post("Café", "jam").encode(encoding)})
    rename(client, "jam", "honey")
    run_jobs()
    assert repo.changed() == [A, B]
    assert last_job().message.startswith(f"1 of 3 posts failed:\n{C}")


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


def test_a_stale_lock_file_in_the_mirror_stops_nothing(client, served):
    repo = served(POSTS)
    mirror = Blog.named("pots").mirror
    for name in ("shallow.lock", "refs/outgoing.lock", "refs/remotes/origin/tip.lock"):
        (mirror.folder / name).touch()
    repo.push({C: post("C", "jam")})
    rename(client, "jam", "honey")
    run_due()
    assert (last_job().state, repo.changed()) == ("done", [A, B, C])


def test_commands_rename_with_no_server_and_fail_when_a_post_does(cli, make_repo):
    repo = make_repo({**POSTS, C: post("a: b", "tea")})
    no_queue = {"BLOG_MANAGER_REDIS_URL": None}
    assert "3 posts, 1 with a problem" in cli("add", repo.origin, **no_queue).stdout
    dry = cli("rename-tag", "pots", "--from", "jam", "--to", "honey", "--dry-run", **no_queue).stdout
    assert "-tags: [tea,  jam]\n+tags: [tea,  honey]" in dry
    assert "2 posts would change" in dry
    assert repo.subjects() == ["Write"]

    assert "Changed 2 posts." in cli("rename-tag", "pots", "--from", "jam", "--to", "honey", **no_queue).stdout
    failed = cli("rename-tag", "pots", "--from", "tea", "--to", "chai", fails=True, **no_queue)
    assert f"1 of 2 posts failed:\n{C}" in failed.stderr
    assert "Committed" in failed.stdout
    assert json.loads(cli("tags", "pots", "--json").stdout) == [
        {"name": "honey", "count": 2},
        {"name": "chai", "count": 1},
        {"name": "ci/cd", "count": 1},
    ]
    assert "no blog named “pans”" in cli("tags", "pans", "--json", fails=True).stderr


def test_a_command_shows_a_progress_bar_on_a_terminal(cli, make_repo):
    repo = make_repo(POSTS)
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run([*COMMAND, "add", repo.origin], stderr=theirs, env=environment(), check=True)
    assert b"Sync: " in os.read(ours, 4096)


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
