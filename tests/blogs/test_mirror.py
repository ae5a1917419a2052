"""A mirror is a small, tidy cache that mends itself."""

import os
import shutil
from itertools import pairwise

import pytest

from tests.support.blogs import POSTS, A, B, sync
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import post
from webapp.blogs import manage
from webapp.git import mirror
from webapp.models import Blog, Post


def test_neither_images_nor_history_are_downloaded(app, make_repo, git_server):
    repo = make_repo({**POSTS, A: "An old version", "photo.jpg": b"a large photograph"})
    repo.push(POSTS)
    blog, _ = manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))
    run_jobs()
    stored = blog.mirror.git("cat-file", "--batch-all-objects", "--batch")
    assert b"Anagama" in stored
    assert b"a large photograph" not in stored
    assert b"An old version" not in stored


@pytest.mark.parametrize(("at_once", "fetches"), [(1000, 2), (2, 5)])
def test_the_first_posts_come_with_the_config(served, monkeypatch, at_once, fetches):
    monkeypatch.setattr(mirror, "FETCH_AT_LEAST", at_once)
    posts = {f"_posts/2024-01-0{day}-firing.md": post(f"Firing {day}") for day in range(1, 9)}
    served({"_config.yml": "title: Pots\n", **posts})
    blog = Blog.named("pots")
    assert [Post.at(blog, path).title for path in posts] == [f"Firing {day}" for day in range(1, 9)]
    assert len(list(blog.mirror_folder.glob("objects/pack/*.pack"))) == fetches


@pytest.mark.parametrize("lost", ["", "HEAD", "objects", "ready"])
def test_a_deleted_or_half_made_mirror_is_made_anew(client, served, lost):
    repo = served(POSTS)
    damaged = Blog.named("pots").mirror.folder / lost
    shutil.rmtree(damaged) if damaged.is_dir() else damaged.unlink()
    repo.push({B: post("Burnishing")})
    assert "Burnishing" in sync(client)
    assert (last_job().attempt, last_job().message) == (1, "Synced 1 post.")


@pytest.mark.slow
@pytest.mark.parametrize("over_http", [True, False])
def test_packs_do_not_pile_up_and_tidying_loses_nothing(cli, served, make_blog, monkeypatch, over_http):
    monkeypatch.setattr(mirror, "MAX_PACKS", 3)
    files = {**POSTS, "photo.jpg": b"a large photograph"}
    repo = served(files) if over_http else make_blog(files)[1]
    names = ["fire", *"abcdef"]
    for old, new in pairwise(names):
        cli("rename-tag", "pots", "--from", old, "--to", new, "--yes")
    folder = Blog.named("pots").mirror_folder
    assert len(list(folder.glob("objects/pack/*.pack"))) <= 5
    cli("undo", "pots")
    assert "[e]" in repo.text(A)


def test_the_owners_default_object_format_is_not_the_mirrors(make_blog, tmp_path, monkeypatch):
    """Only a recent git reads `init.defaultObjectFormat`, so this one is told the same by a variable."""
    wrapper = tmp_path / "bin/git"
    wrapper.parent.mkdir()
    wrapper.write_text(
        '#!/bin/sh\n[ "$GIT_CONFIG_KEY_0" = core.hooksPath ] && export GIT_DEFAULT_HASH=sha256\n'
        f'exec {shutil.which("git")} "$@"\n'
    )
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")
    blog, _ = make_blog(POSTS)
    assert Post.at(blog, A).title == "Anagama"
