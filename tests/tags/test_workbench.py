"""Deleting, adding, gathering, previewing and undoing."""

import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.client import visible
from tests.support.jobs import last_job, open_jobs, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.models import Post
from webapp.tags.duplicates import find_duplicates

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "Rye, tea"), B: post("B", "rye"), C: post("C", "Rye, rye, jam")}
TAGS = "/blogs/pots/tags"


def change(client, verb, old="", new="", **more):
    return client.submit(f"{TAGS}/{verb}", {"from": old, "to": new, **more})


def undo(client, job):
    reply = client.submit(f"/commits/{job.commits[-1].id}/undo")
    run_jobs()
    return reply


def test_a_preview_shows_the_count_and_the_exact_diff_and_changes_nothing(client, make_blog):
    make_blog(POSTS)
    shown = visible(change(client, "rename", "Rye", "rye", step="preview").text)
    assert "This rewrites 2 posts" in shown
    assert "-tags: [Rye, rye, jam] +tags: [rye, jam]" in shown
    assert open_jobs() == []


def test_a_tag_is_deleted_from_every_post(client, make_blog):
    _, repo = make_blog(POSTS)
    change(client, "delete", ["rye", "jam"])
    run_jobs()
    assert [repo.text(B), repo.text(C)] == [post("B", ""), post("C", "Rye")]


def test_a_tag_is_added_to_and_removed_from_the_chosen_posts_only(client, make_blog):
    blog, repo = make_blog(POSTS)
    change(client, "add", new="tea", post=[Post.at(blog, A).id, Post.at(blog, B).id])
    run_jobs()
    assert (repo.changed(), repo.text(B)) == ([B], post("B", "rye, tea"))
    change(client, "remove", new="Rye", all="tag=jam")
    run_jobs()
    assert (repo.changed(), repo.text(C)) == ([C], post("C", "rye, jam"))


def test_gathered_operations_become_one_commit_and_apply_in_order(client, make_blog):
    _, repo = make_blog(POSTS)
    for old, new in (("tea", "spare"), ("jam", "tea"), ("rye", "oats"), ("spare", "jam")):
        change(client, "rename", old, new, step="gather")
    keys = re.findall(r'"hidden" name="operation" value="(\w+)"', client.get(TAGS).text)
    client.submit(f"{TAGS}/gathered/drop", {"operation": keys[2]})
    assert "This rewrites 2 posts" in visible(change(client, "gathered", step="preview", operation=keys).text)
    change(client, "delete", "Rye", step="gather")  # In another tab, after the review.
    change(client, "gathered", operation=keys)
    run_jobs()
    assert len(repo.subjects()) == 2
    assert [repo.text(A), repo.text(C)] == [post("A", "Rye, jam"), post("C", "Rye, rye, tea")]
    assert 'Review and commit Delete tag "Rye" Drop Likely' in client.read(TAGS)


def test_a_category_that_moves_posts_needs_a_confirmation(client, make_blog, cli):
    files = {"_config.yml": "url: https://pots.example\n", A: post("A", extra="categories: [clay]\n")}
    _, repo = make_blog(files)
    asked = visible(change(client, "rename", "clay", "mud", of="categories").text)
    assert "/clay/2020/01/01/a.html → /mud/2020/01/01/a.html" in asked
    refused = cli("rename-tag", "pots", "--categories", "--from", "clay", "--to", "mud", fails=True)
    assert "1 post would move" in refused.stderr
    run_jobs()
    assert repo.subjects() == ["Write"]

    change(client, "rename", "clay", "mud", of="categories", may_move="on")
    run_jobs()
    assert repo.text(A) == files[A].replace("clay", "mud")


def test_duplicates_are_merged_with_the_form_that_the_page_offers(client, make_blog):
    _, repo = make_blog(POSTS)
    offer = re.search(r'class="row duplicates".*?</li>', client.get(TAGS).text, re.DOTALL)[0]
    fields = {name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="(.*?)"', offer)}
    client.post(f"{TAGS}/rename", data=fields)
    run_jobs()
    assert repo.text(C) == post("C", "rye, jam")
    assert "Likely duplicates" not in client.read(TAGS)


@pytest.mark.parametrize(
    ("keep", "other", "reason"),
    [
        ("ansible", "Ansible", "case"),
        ("café", "cafe", "accents"),
        ("next-js", "next js", "separators"),
        ("Node.js", "nodejs", "separators"),
        ("ci/cd", "CI-CD", "separators"),
        ("backups", "backup", "plural"),
        ("library", "libraries", "plural"),
        ("kubernetes", "kuberentes", "spelling"),
        ("javascript", "javscript", "spelling"),
        ("optimisation", "optimization", "spelling"),
    ],
)
def test_a_likely_duplicate_is_offered_with_the_most_used_spelling(keep, other, reason):
    [group] = find_duplicates({other: 1, keep: 5, "tea": 9})
    assert (group.keep, group.others, group.reason) == (keep, [other], reason)


@pytest.mark.parametrize(
    "names",
    [
        "C C++ C#",
        "F F# F*",
        "net .NET",
        "http https",
        "new news",
        "python2 python3",
        "1.10 11.0 110",
        "rust rest",
        "testing texting",
        "window windows",
        "cs css",
        "搜索 搜素",
        "が か",
        "- _",
    ],
)
def test_different_tags_are_not_offered(names):
    assert find_duplicates(dict.fromkeys(names.split(), 1)) == []


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text("abAés -#", min_size=1, max_size=9), st.integers(1, 9), max_size=30))
def test_no_tag_is_in_two_groups_and_the_most_used_is_kept(counts):
    groups = find_duplicates(counts)
    names = [name for group in groups for name in (group.keep, *group.others)]
    assert len(names) == len(set(names))
    assert all(counts[group.keep] >= counts[other] for group in groups for other in group.others)


def test_undo_restores_a_merge_exactly_with_a_new_commit(client, make_blog):
    _, repo = make_blog(POSTS)
    change(client, "rename", "Rye", "rye")
    run_jobs()
    merge = last_job()
    undo(client, merge)
    assert {path: repo.text(path) for path in repo.paths()} == POSTS
    assert repo.subjects()[0] == 'Undo: Rename tag "Rye" to "rye"'
    assert "already been undone" in visible(undo(client, merge).text)


def test_undo_keeps_later_edits_follows_a_move_and_leaves_a_conflict_alone(client, make_blog):
    _, repo = make_blog({**POSTS, B: post("B", "Rye")})
    change(client, "rename", "Rye", "oats")
    run_jobs()
    renaming, moved = last_job(), B.replace("_posts/", "_posts/old/")
    repo.push({A: post("A, retitled", "oats, tea"), B: None, moved: repo.text(B), C: post("C", "oats, more")})
    undo(client, renaming)
    assert repo.text(A) == post("A, retitled", "Rye, tea")
    assert repo.text(moved) == post("B", "Rye")
    assert repo.text(C) == post("C", "oats, more")
    assert f"1 of 3 posts failed: {C}: It has been changed in the same place" in client.read("/")


def test_the_undo_command_walks_back_through_the_changes(cli, make_blog):
    _, repo = make_blog(POSTS)
    cli("rename-tag", "pots", "--from", "tea", "--to", "chai")
    cli("delete-tag", "pots", "chai")
    cli("undo", "pots")
    assert repo.text(A) == post("A", "Rye, chai")
    cli("undo", "pots")
    assert repo.text(A) == POSTS[A]
    assert "no change to pots" in cli("undo", "pots", fails=True).stderr


def test_the_preview_of_an_addition_counts_only_the_posts_that_lack_the_tag(client, make_blog):
    make_blog({f"posts/{number}.md": post("Pot", "has" if number % 10 else "") for number in range(100)})
    assert "This rewrites 10 posts" in visible(change(client, "add", new="has", all="", step="preview").text)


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
