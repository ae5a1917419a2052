"""Several changes to tags as one commit."""

import re

from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import TAGS, change, rename
from webapp.models import Post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "Rye, tea"), B: post("B", "rye"), C: post("C", "Rye, rye, jam")}


def keys(client):
    return re.findall(r'"hidden" name="operation" value="(\w+)"', client.get(TAGS).text)


def commit_batch(client):
    change(client, "gathered", operation=keys(client))
    run_jobs()


def test_a_batchs_steps_become_one_commit_and_apply_in_order(client, make_blog):
    _, repo = make_blog(POSTS)
    for old, new in (("tea", "spare"), ("jam", "tea"), ("rye", "oats"), ("spare", "jam")):
        change(client, "rename", old, new, step="gather")
    shown = keys(client)
    client.submit(f"{TAGS}/gathered/drop", {"operation": shown[2]})
    assert "This rewrites 2 posts" in visible(change(client, "gathered", step="preview", operation=shown).text)
    change(client, "delete", "Rye", step="gather")  # In another tab, after the review.
    change(client, "gathered", operation=shown)
    run_jobs()
    assert len(repo.subjects()) == 2
    assert [repo.text(A), repo.text(C)] == [post("A", "Rye, jam"), post("C", "Rye, rye, tea")]
    assert 'Review and commit Delete tag "Rye" Drop Likely' in client.read(TAGS)


def test_a_step_that_an_earlier_one_leaves_nothing_to_do_says_so(client, make_blog):
    _, repo = make_blog(POSTS)
    for new in "xxy":
        rename(client, "tea", new, step="gather")
    assert 'Rename tag "tea" to "x" Drop Rename tag "tea" to "y" Changes no post' in client.read(TAGS)
    assert '"y" Changes no post' in visible(change(client, "gathered", step="preview", operation=keys(client)).text)
    commit_batch(client)
    assert repo.subjects()[0] == last_job().title == 'Rename tag "tea" to "x"'
    assert last_job().message == 'Changed 1 post. Step 2 changed no post: Rename tag "tea" to "y".'


def test_a_step_may_repeat_an_earlier_one(client, make_blog):
    _, repo = make_blog(POSTS)
    for verb in ("remove", "add", "remove"):
        change(client, verb, new="rye", all="", step="gather")
    assert 'from 2 posts Drop Add tag "rye" to 3 posts Drop Remove tag "rye" from 3 posts' in client.read(TAGS)
    commit_batch(client)
    assert (repo.changed(), repo.text(B), last_job().message) == ([B, C], post("B", ""), "Changed 2 posts.")


def test_a_step_may_remove_what_only_an_earlier_one_adds(client, make_blog):
    blog, repo = make_blog(POSTS)
    change(client, "add", new="oats", all="", step="gather")
    chosen = {"new": "oats", "post": Post.at(blog, B).id}
    assert "Add to batch" in visible(change(client, "remove", **chosen, step="preview").text)
    change(client, "remove", **chosen, step="gather")
    commit_batch(client)
    assert repo.changed() == [A, C]


def test_a_batch_that_is_sent_twice_is_committed_once(client, make_blog):
    _, repo = make_blog(POSTS)
    rename(client, "tea", "chai", step="gather")
    shown = keys(client)
    for _ in range(2):
        assert change(client, "gathered", operation=shown).status_code == 303
        run_jobs()
    assert (len(repo.subjects()), last_job().state) == (2, "done")
