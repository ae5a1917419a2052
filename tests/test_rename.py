"""Renaming and merging tags, from the form to the commit at the origin."""

from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post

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
