"""Every content file is a post, a page or left out, and the owner can move a folder between them."""

import json
import random

import pytest
from sqlalchemy import delete, update

from tests.support.blogs import prose, sync
from tests.support.client import visible
from tests.support.editor import Tab
from tests.support.groups import ABOUT, FILES, KILN, SECTION, STRAY, dated, move
from tests.support.jobs import run_jobs
from tests.support.repos import git, post
from webapp.blogs import folders, index
from webapp.content.roles import Role
from webapp.errors import PermanentError
from webapp.models import LeftOutFile, Post, db

NOTICE = f"{STRAY} looks like a post, but is left out, because it is outside the folders of posts and pages."


def roles(blog):
    found = [(file.path, file.role) for role in Role for file in folders.files_of(blog, role)]
    assert len(dict(found)) == len(found)
    return dict(found)


def test_the_settings_show_each_group_by_folder_and_a_folder_shows_its_files(make_blog, client):
    make_blog(FILES)
    shown = client.read("/blogs/pots/settings")
    assert "Posts: 2 content/posts/ 2 files" in shown
    assert "Pages: 2 content/ 1 file about.md Make posts Leave out content/posts/ 1 file _index.md Left out" in shown
    assert "The top folder 1 file README.md Because it is about the repository. attic/ 1 file 1 like a post" in shown
    inside = client.read("/blogs/pots/folder", path="content/posts")
    assert "Page _index.md Post glaze/index.md Post kiln.md" in inside
    assert "Left out attic/2020/ 1 file" in client.read("/blogs/pots/folder", path="attic")
    assert "No content here" in client.read("/blogs/pots/folder", path="../elsewhere")


def test_a_left_out_post_is_pointed_out_until_its_folder_is_moved(make_blog, client):
    blog, repo = make_blog(FILES)
    assert NOTICE in client.read("/blogs/pots/posts")
    move(client, "attic", "post")
    shown = client.read("/blogs/pots/posts")
    assert "Raku" in shown and "looks like" not in shown
    assert "attic/ Your choice" in client.read("/blogs/pots/settings")
    move(client, "attic", "auto")
    assert NOTICE in client.read("/blogs/pots/posts")
    assert blog.overrides.folder_roles == {} and repo.subjects() == ["Write"]


@pytest.mark.slow
def test_a_settled_folder_is_not_pointed_out_again_but_another_is(make_blog, client):
    _, repo = make_blog(FILES)
    client.submit("/blogs/pots/folder/settle?path=attic")
    assert "looks like" not in client.read("/blogs/pots/posts")
    repo.push({"attic/2021/salt.md": dated("Salt"), "shed/ash.md": dated("Ash"), "shed/oak.md": dated("Oak")})
    shown = sync(client)
    assert "attic" not in shown and "shed/ash.md looks like a post" in shown and "1 more file in shed/" in shown
    move(client, "shed", "left_out")
    assert "looks like" not in client.read("/blogs/pots/posts")


@pytest.mark.slow
def test_the_commands_say_what_is_left_out_and_settle_it(cli, make_repo):
    repo = make_repo(FILES)
    said = cli("add", repo.origin).stdout
    assert "Added pots (Hugo): 2 posts.\nIt also has 2 pages." in said
    assert NOTICE in said and "blog-manager files pots attic --as posts" in said
    assert "Left out 1 attic/ it is outside" in " ".join(cli("files", "pots").stdout.split())
    listed = {file["path"]: file for file in json.loads(cli("files", "pots", "--json").stdout)}
    assert listed.keys() == FILES.keys() - {"hugo.toml"}
    assert listed[ABOUT] == {"path": ABOUT, "role": "page", "reason": None}
    cli("files", "pots", "--settle")
    assert NOTICE not in cli("add", repo.origin).stdout
    cli("files", "pots", "./attic/", "--as", "posts")
    assert STRAY in cli("posts", "pots").stdout
    assert "no content files in cellar/" in cli("files", "pots", "cellar", "--as", "pages", fails=True).stderr
    assert "inside the repository" in cli("files", "pots", "../x", "--as", "pages", fails=True).stderr
    assert "Name the folder" in cli("files", "pots", "--as", "pages", fails=True).stderr


@pytest.mark.slow
def test_content_in_a_submodule_is_pointed_out(cli, make_repo, client):
    repo = make_repo(FILES)
    git(repo.clone, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},content/notes")
    (repo.clone / ".gitmodules").write_text('[submodule "notes"]\n\tpath = content/notes\n\turl = ../notes.git\n')
    git(repo.clone, "add", ".gitmodules")
    git(repo.clone, "commit", "-qm", "Add notes")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")
    sentence = "content/notes/ is a submodule, whose files cannot be read"
    assert sentence in cli("add", repo.origin).stdout
    assert sentence in client.read("/blogs/pots/posts")
    assert "Not changed: content/notes. It is a submodule" in cli("delete-tag", "pots", "fire").stdout
    client.submit("/blogs/pots/folder/settle")
    assert "submodule" not in client.read("/blogs/pots/posts")
    assert "content/notes/ is a submodule" in client.read("/blogs/pots/settings")


@pytest.mark.slow
def test_a_choice_that_cannot_work_is_refused_and_other_settings_keep_a_choice(make_blog, client):
    blog, _ = make_blog(FILES | {"tools/README.md": "# Tools\n"})
    assert "because it is about the repository" in visible(move(client, "tools", "post").text)
    assert move(client, "attic", "pots").status_code == 400
    move(client, "attic", "page")
    client.submit("/blogs/pots/settings", {"repository": blog.url, "branch": "main", "site_url": "pots.test"})
    run_jobs()
    assert roles(blog)[STRAY] is Role.PAGE


@pytest.mark.slow
def test_a_choice_can_be_taken_back_after_its_folder_has_gone(make_blog, client):
    blog, repo = make_blog(FILES)
    move(client, "attic", "post")
    repo.push({STRAY: None})
    sync(client)
    assert "attic/ Your choice" in client.read("/blogs/pots/settings")
    move(client, "attic", "auto")
    assert blog.overrides.folder_roles == {}


@pytest.mark.slow
def test_a_file_keeps_its_identity_and_autosave_through_every_group(make_blog, client):
    blog, repo = make_blog(FILES)
    post_id = Post.at(blog, KILN).id
    Tab(client, KILN).type("bricks", "soft bricks").press("save")
    for role in ("page", "left_out", "page", "left_out", "auto"):
        move(client, "content/posts", role)
        assert roles(blog)[KILN] == role.replace("auto", "post")
    assert Post.at(blog, KILN).id == post_id
    Tab(client, KILN).press()
    assert "soft bricks" in repo.text(KILN)


@pytest.mark.slow
def test_a_sync_that_is_cut_short_loses_no_left_out_file(make_blog, client, monkeypatch):
    blog, repo = make_blog(FILES)
    repo.push({STRAY: None, "attic/salt.md": dated("Salt"), "content/posts/ash.md": dated("Ash")})
    with monkeypatch.context() as patch:
        patch.setattr(index, "BATCH_POSTS", 1)
        patch.setattr(index.LeftOutChanges, "save", lambda *_: (_ for _ in ()).throw(PermanentError("Cut short.")))
        assert "Cut short." in sync(client)
    sync(client)
    assert roles(blog).keys() == set(repo.paths()) - {"hugo.toml"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_syncing_step_by_step_gives_what_a_first_sync_gives(make_blog, client, seed):
    chance = random.Random(seed)
    blog, repo = make_blog(FILES)
    paths = [f"{folder}/{name}.md" for folder in ("content", "content/posts", "attic") for name in ("ash", "oak")]
    texts = {}
    for step in range(8):
        push = {}
        for path in chance.sample(paths, 3):
            body = prose(f"{step} {path}")
            gone = [None] if texts.get(path) else []
            moved = [text for other, text in texts.items() if text and other != path]
            push[path] = chance.choice([dated("A", "x", body=body), post("B", "y", body), *gone, *moved[:1]])
        repo.push(push | {SECTION: f"---\ntitle: Step {step}\n---\n"})
        texts |= push
        sync(client)
        assert roles(blog).keys() == set(repo.paths()) - {"hugo.toml"}
    fresh, _ = make_blog({path: repo.read(path) for path in repo.paths()}, name="fresh")
    for role in Role:
        assert folders.files_of(blog, role) == folders.files_of(fresh, role)


@pytest.mark.slow
def test_the_first_sync_after_an_upgrade_finds_what_was_passed_over(make_blog, client):
    blog, _ = make_blog(FILES)
    before = roles(blog)
    db.session.execute(delete(LeftOutFile))
    db.session.execute(update(Post).values(is_page=False))
    blog.detected_with = None
    assert NOTICE in sync(client) and roles(blog) == before
