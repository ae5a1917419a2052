"""Making commits: moved files keep their bytes and mode, and no write removes something else."""

import pytest

from tests.support.repos import JEKYLL, git, post
from webapp.blogs.snapshot import Snapshot
from webapp.errors import PermanentError
from webapp.git.committing import make_commit, read_tree
from webapp.models import Blog, db

AUTHOR = "Writer <writer@example.org>"
KILN = "_posts/2020-01-01-kiln.md"


def commit(blog, files):
    return make_commit(blog.mirror, blog.indexed_commit, files, "Change", AUTHOR)


def test_a_file_moves_with_its_mode_and_is_never_fetched(served):
    repo = served(JEKYLL | {KILN: post("Kiln"), "old/film.mp4": b"film" * 20_000})
    (repo.clone / "old/film.mp4").chmod(0o755)
    git(repo.clone, "commit", "-qam", "Mode")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")
    mirror = db.session.query(Blog).one().mirror
    tip = mirror.fetch()
    film = read_tree(mirror, tip)["old/film.mp4"]
    mirror.push(make_commit(mirror, tip, {"old/film.mp4": None, 'new/a "b".mp4': film}, "Move", AUTHOR))
    assert repo.paths() == ["_config.yml", KILN, 'new/a "b".mp4']
    assert git(repo.origin, "ls-tree", "main:new").startswith(f"100755 blob {film.blob}".encode())
    assert not mirror.has(film.blob)

    mirror.push(make_commit(mirror, mirror.fetch(), {'new/a "b".mp4': None}, "Delete", AUTHOR))
    mirror.push(make_commit(mirror, mirror.fetch(), {"old/film.mp4": film}, "Restore", AUTHOR))
    assert repo.read("old/film.mp4") == b"film" * 20_000


def test_a_file_and_a_folder_never_replace_each_other(make_blog):
    blog, _ = make_blog(JEKYLL | {KILN: post("Kiln")})
    for files, reason in [
        ({f"{KILN}/y.md": b"y"}, "is a file"),
        ({f"{KILN}/x/y.md": b"y"}, "is a file"),
        ({"_posts": b"y"}, "is a folder"),
        ({"a": b"a", "a/b": b"b"}, "is a folder"),
        ({"a/.GIT/b": b"b"}, "not a path"),
    ]:
        with pytest.raises(PermanentError, match=reason):
            commit(blog, files)
    assert KILN in blog.mirror.files(commit(blog, {"_posts": None}))
    assert f"{KILN}/y.md" in blog.mirror.files(commit(blog, {f"{KILN}/y.md": b"y", KILN: None}))


@pytest.mark.slow
def test_a_read_past_the_limit_raises(make_blog):
    blog, _ = make_blog(JEKYLL | {KILN: post("Kiln"), "film.mp4": bytes(50 * 2**20 + 1)})
    files = Snapshot(blog.mirror, blog.indexed_commit)
    with pytest.raises(PermanentError, match=r"film\.mp4 is larger than the limit of 50 MB"):
        files.read([KILN, "film.mp4"])
    assert files.read_starts(["film.mp4"], 3) == {"film.mp4": bytes(3)}
