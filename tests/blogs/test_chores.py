"""What the clock does for blogs."""

from datetime import timedelta

from sqlalchemy import delete, update

from tests.support.blogs import POSTS, B
from tests.support.jobs import open_jobs, run_jobs
from tests.support.repos import git, post
from webapp.blogs import chores
from webapp.blogs.chores import index_when_behind
from webapp.messaging import transaction
from webapp.models import Job, Post, PostKey, db, now


def test_a_blog_is_synced_unasked_when_its_last_sync_is_old(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.push({B: post("Burnishing")})
    chores.sync_when_due()
    assert open_jobs() == []
    db.session.execute(update(Job).values(ended_at=now() - timedelta(minutes=6)))
    chores.sync_when_due()
    transaction.commit()
    run_jobs()
    assert "Burnishing" in client.read("/blogs/pots/posts")
    assert client.read("/activity").count("Synced") == 1


def test_the_mirror_of_a_branch_that_was_left_is_pruned(client, make_blog):
    blog, repo = make_blog(POSTS)
    left = blog.mirror_folder
    git(repo.origin, "branch", "next")
    client.submit("/blogs/pots/settings", {"repository": repo.origin, "branch": "next"})
    run_jobs()
    chores.prune_mirrors()
    assert (left.exists(), blog.mirror_folder.exists()) == (False, True)


def test_an_index_that_an_upgrade_emptied_is_filled_without_a_sync(client, make_blog):
    blog, _ = make_blog({"posts/a.md": post("A", extra="mood: calm\n")})
    db.session.execute(delete(PostKey))
    db.session.execute(delete(Job))
    db.session.execute(update(Post).values(searched_sha=""))
    blog.search_is_behind = True
    index_when_behind()
    transaction.commit()
    run_jobs()
    assert "mood Text 1" in client.read("/blogs/pots/keys")
