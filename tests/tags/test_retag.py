"""Changing tags, from the form to the commit at the origin."""

import re

import pytest

from tests.support.client import visible
from tests.support.jobs import last_job, open_jobs, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import TAGS, change, rename, renamed, retry
from webapp.models import Blog, Post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea,  jam"), B: post("B", "jam, ci/cd"), C: post("C", "tea")}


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


def test_a_job_is_counted_over_all_its_attempts_and_changes_no_post_twice(client, make_blog):
    _, repo = make_blog({**POSTS, C: post("a: b", "tea")})
    for old, new in (("tea", "spare"), ("jam", "tea"), ("spare", "jam")):
        rename(client, old, new, step="gather")
    change(client, "gathered", operation=[step.key for step in Blog.named("pots").batch])
    run_jobs()
    job, moved = last_job(), A.replace("-a", "-moved")
    repo.push({A: None, moved: repo.text(A), C: post("C", "tea")})
    retry(client, job)
    assert [repo.text(moved), repo.text(C)] == [post("A", "jam,  tea"), post("C", "jam")]
    assert job.message == "Changed 3 posts."


def test_removing_a_tag_from_chosen_posts_names_those_that_cannot_be_read(client, make_blog):
    make_blog({**POSTS, B: post("a: b", "tea"), C: post("a: b", "tea")})
    shown = visible(change(client, "remove", new="tea", all="", step="preview").text)
    assert "This rewrites 1 post" in shown
    assert f"{B}: It could not be read" in shown
    change(client, "remove", new="tea", all="")
    run_jobs()
    home = client.read("/")
    assert f"2 of 3 posts failed: {B}: It could not be read" in home
    assert f"{C}: It could not be read" in home


def test_a_title_counts_the_posts_that_change(client, make_blog):
    _, repo = make_blog(POSTS)
    change(client, "add", new="tea", all="")
    change(client, "remove", new="tea", all="")
    run_jobs()
    assert repo.subjects()[:2] == ['Remove tag "tea" from 3 posts', 'Add tag "tea" to 1 post']
    assert last_job().title == repo.subjects()[0]


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_click_on_merge_merges_once_and_fails_nothing(client, make_blog, is_slow):
    _, repo = make_blog(POSTS)
    rename(client, "jam", "tea")
    if is_slow:
        run_jobs()
    assert renamed(client, "jam", "tea").state == "done"
    assert len(repo.subjects()) == 2
    assert client.read("/activity").count("Rename tag") == 1 + is_slow


def test_an_empty_name_in_the_bulk_bar_keeps_the_page_and_the_ticks(client, make_blog):
    blog, _ = make_blog(POSTS)
    ticked = Post.at(blog, B).id
    form = {"to": " ", "post": ticked, "step": "preview", "of": "tags"}
    reply = client.submit(f"{TAGS}/add", form, headers={"Referer": "http://localhost/blogs/pots/posts"})
    assert "name cannot be empty" in visible(reply.text)
    [box] = [tag for tag in re.findall(r"<input[^>]*>", reply.text) if 'name="post"' in tag and "checked" in tag]
    assert f'value="{ticked}"' in box
