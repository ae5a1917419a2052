"""A post stays the same post, with all that belongs to it, whatever happens to its file."""

from itertools import count

import pytest

from tests.support.blogs import prose
from tests.support.editor import Tab
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import index, lookalikes, rows
from webapp.blogs.sync import sync_later
from webapp.errors import TransientError
from webapp.messaging.events import posts_changed
from webapp.models import Post

A, B, C, D = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate(["ash", "bisque", "cone", "dunt"], 1))


ASH, BISQUE, CONE = (post(title, body=prose(title)) for title in ("Ash", "Bisque", "Cone"))
REWORDED_ASH = post("Glazes from the stove", body=prose("Ash", 60) + " " + prose("more", 25))


@pytest.fixture
def follow(make_blog):
    """Push each commit and sync. Returns, for each path, the path that its post had at first, or None if it is new."""
    blog, repo = make_blog({**JEKYLL, A: ASH, B: BISQUE, C: CONE})
    first = {Post.at(blog, path).id: path for path in (A, B, C)}

    def run(*commits):
        for files in commits or [None]:
            if files:
                repo.push(files)
            job = sync_later(blog)
            run_jobs()
            assert job.state == "done", job.message
        return {path: first.get(Post.at(blog, path).id) for path in repo.paths() if blog.site.is_post(path)}

    run.blog, run.repo = blog, repo
    return run


@pytest.mark.parametrize(
    ("commits", "expected"),
    [
        pytest.param([{A: None, D: REWORDED_ASH}], {D: A, B: B, C: C}, id="renamed, retitled and reworded"),
        pytest.param(
            [{A: post("New", body=prose("new")), D: ASH}],
            {A: None, D: A, B: B, C: C},
            id="path taken",
            marks=pytest.mark.slow,
        ),
        pytest.param([{A: BISQUE, B: REWORDED_ASH}], {A: B, B: A, C: C}, id="swapped"),
        pytest.param([{A: None, B: ASH, C: BISQUE, D: CONE}], {B: A, C: B, D: C}, id="a chain", marks=pytest.mark.slow),
        pytest.param([{A: None, B: ASH}], {B: A, C: C}, id="moved over another", marks=pytest.mark.slow),
        pytest.param([{A: REWORDED_ASH, D: ASH}], {A: A, D: None, B: B, C: C}, id="copied, and the original edited"),
        pytest.param([{A: post("New", body=prose("new"))}], {A: A, B: B, C: C}, id="wholly rewritten in place"),
        pytest.param(
            [{A: None, D: post("New", body=prose("new"))}], {D: None, B: B, C: C}, id="replaced", marks=pytest.mark.slow
        ),
        pytest.param([{A: None}, {D: REWORDED_ASH}], {D: A, B: B, C: C}, id="deleted, then restored elsewhere"),
        pytest.param(
            [{A: None, "attic/a.txt": ASH}, {"attic/a.txt": None, D: ASH}],
            {D: A, B: B, C: C},
            id="attic",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_post_is_followed(follow, commits, expected):
    assert follow(*commits) == expected


@pytest.mark.slow
def test_posts_are_followed_through_a_rewritten_history_and_across_batches(follow, monkeypatch):
    monkeypatch.setattr(index, "BATCH_POSTS", 1)
    (follow.repo.clone / A).write_text(BISQUE)
    (follow.repo.clone / B).write_text(CONE)
    (follow.repo.clone / C).write_text(REWORDED_ASH)
    git(follow.repo.clone, "commit", "-a", "--amend", "-m", "Start again")
    git(follow.repo.clone, "push", "--force", "origin", "HEAD:main")
    assert follow() == {A: B, B: C, C: A}


def test_a_sync_that_is_cut_short_among_moves_loses_no_post(follow, monkeypatch):
    monkeypatch.setattr(index, "BATCH_POSTS", 1)
    insert, calls = rows.insert, count()

    def fail_the_second(*arguments):
        if next(calls) == 1:
            raise TransientError("The disk is full.")
        insert(*arguments)

    monkeypatch.setattr(rows, "insert", fail_the_second)
    assert follow({A: post("New", body=prose("new")), B: REWORDED_ASH, C: BISQUE, D: CONE}) == {
        A: None,
        B: A,
        C: B,
        D: C,
    }
    assert Post.at(follow.blog, B).title == "Glazes from the stove"


def test_listeners_never_hear_of_a_restored_post_as_a_new_one(follow):
    heard = []
    ash = Post.at(follow.blog, A).id
    with posts_changed.connected_to(lambda blog, changes: heard.append(changes)):
        follow({A: None}, {D: REWORDED_ASH.replace("title:", "published: false\ntitle:")})
    assert [(each.added, each.changed, each.removed, each.restored) for each in heard] == [
        ([], [], [ash], []),
        ([], [ash], [], [ash]),
    ]
    assert (Post.get(ash).draft, Post.get(ash).was_public) == (True, True)


@pytest.mark.parametrize(
    "commits",
    [[{A: None, D: REWORDED_ASH}], [{A: None}, {D: ASH}], [{A: post("New", body=prose("new")), D: ASH}]],
    ids=["renamed", "deleted and restored", "path taken"],
)
def test_typed_text_follows_its_post(client, follow, commits):
    Tab(client, A).type("", "A first line that I typed.\n\n").press("save")
    follow(*commits)
    assert "A first line that I typed." in Tab(client, D).form["body"]


@pytest.mark.slow
def test_typed_text_passes_to_a_copy_when_the_original_is_deleted_later(client, follow):
    copy = A.replace("_posts/", "_posts/glazes/")
    Tab(client, A).type("", "A first line that I typed.\n\n").press("save")
    follow({copy: ASH}, {A: None})
    assert "A first line that I typed." in Tab(client, copy).form["body"]


def test_a_copy_is_a_new_post_that_is_known_for_a_lookalike(follow):
    assert follow({D: REWORDED_ASH})[D] is None
    assert lookalikes.lookalike_of(Post.at(follow.blog, D)).path == A
    assert lookalikes.lookalike_of(Post.at(follow.blog, B)) is None


def test_history_asks_the_same_rule_where_a_post_was_before_a_commit(follow):
    follow({A: post("New", body=prose("new")), D: REWORDED_ASH, B: BISQUE + "More."})
    blog = follow.blog
    parent, commit = git(follow.repo.origin, "rev-parse", "main^", "main").decode().split()
    found = [lookalikes.path_before(blog.site, blog.mirror, parent, commit, path) for path in (A, B, D)]
    assert [each and each[0] for each in found] == [None, B, A]
