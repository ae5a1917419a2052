"""The editor's URL and file name, from typing to the commit."""

import pytest

from tests.support.editor import Tab, sync
from tests.support.jobs import run_jobs
from tests.support.moving import BARE, GLAZE, HUGO, JUG, KILN, URN
from tests.support.repos import post
from webapp.models import Post

OVEN = "content/posts/oven.md"


def test_a_new_title_is_reviewed_and_keeps_the_old_url(client, make_blog):
    _, repo = make_blog(HUGO)
    tab = Tab(client, KILN)
    assert tab.form["slug"] == ""
    assert "/2020/first-firing/ will redirect to /2020/cone-six/" in tab.press("review", title="Cone six").shown
    assert "Cone six" in tab.press().shown
    assert repo.changed() == [GLAZE, KILN]
    assert "aliases: [/2020/first-firing/]" in repo.text(KILN)


@pytest.mark.slow
def test_a_url_and_a_file_name_are_saved_and_outlast_changes_made_meanwhile(client, make_blog):
    blog, repo = make_blog(HUGO)
    post_id = Post.at(blog, KILN).id
    assert "https://pots.example/2020/six/" in Tab(client, KILN).script("save", slug="six", new_path=OVEN).json["parts"]
    repo.push({KILN: HUGO[KILN] + "Theirs.\n"})
    sync(client)
    tab = Tab(client, KILN)
    assert (tab.form["slug"], tab.form["new_path"]) == ("six", OVEN)
    tab.press()
    assert repo.changed() == [GLAZE, KILN, OVEN]
    assert repo.text(OVEN).endswith("Theirs.\n")
    assert (Post.get(post_id).path, Post.get(post_id).url_path) == (OVEN, "/2020/six/")
    assert Tab(client, OVEN).form["slug"] == "six"


@pytest.mark.slow
def test_a_post_that_is_renamed_and_wholly_rewritten_is_the_same_post(client, make_blog):
    blog, _ = make_blog(HUGO)
    post_id = Post.at(blog, KILN).id
    Tab(client, KILN).press(title="Oven", date="2021-01-01", tags="", body="Nothing is as before.", new_path=OVEN)
    assert Post.at(blog, OVEN).id == post_id


@pytest.mark.slow
def test_an_open_tab_does_not_move_a_post_back(client, make_blog, cli):
    _, repo = make_blog({**HUGO, KILN: HUGO[KILN].replace("tags:", "slug: first-firing\ntags:")})
    tab = Tab(client, KILN)
    cli("move", "pots", "kiln", "--slug", "six", "--file", OVEN)
    tab.type("hot", "warm").press()
    assert repo.changed() == [OVEN]
    assert "slug: six" in repo.text(OVEN)


@pytest.mark.slow
def test_typing_on_during_a_rename_goes_to_the_renamed_post(client, make_blog, cli):
    _, repo = make_blog(HUGO)
    tab = Tab(client, KILN)
    client.post(tab.action, data=tab.form | {"do": "commit", "slug": "six", "new_path": OVEN})
    later = Tab(client, KILN).type("hot", "warm")
    later.script("save")
    run_jobs()
    cli("move", "pots", "oven", "--slug", "seven")
    later.press()
    assert repo.changed() == [OVEN]
    assert "slug: seven" in repo.text(OVEN)
    assert "warm" in repo.text(OVEN)


@pytest.mark.slow
def test_a_url_that_cannot_be_kept_needs_a_tick(client, make_blog):
    _, repo = make_blog(BARE)
    tab = Tab(client, URN)
    assert tab.form["slug"] == "urn"
    assert "will stop working" in tab.press(slug="vase").shown
    assert repo.subjects() == ["Write"]
    assert "Go ahead" in tab.press("review").shown
    tab.press(may_break="on")
    assert repo.changed() == [URN, "_posts/2020-01-01-vase.md", JUG]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"new_path": JUG}, "already exists"),
        ({"new_path": "notes.txt"}, "would not read"),
        ({"new_path": "_drafts/urn.md"}, "drafts folder"),
        ({"slug": "a?b"}, "one part of a URL"),
    ],
)
def test_what_the_post_cannot_have_is_kept_and_stops_the_commit(client, make_blog, typed, reason):
    _, repo = make_blog({**BARE, "_drafts/pot.md": post("Pot")})
    tab = Tab(client, URN).press(**typed)
    assert reason in tab.shown
    assert typed.items() <= tab.form.items()
    assert repo.subjects() == ["Write"]


@pytest.mark.slow
def test_a_draft_takes_its_url_without_a_redirect(client, make_blog):
    _, repo = make_blog({**HUGO, OVEN: post("Oven", extra="date: 2020-07-01\ndraft: true\n")})
    Tab(client, OVEN).press(slug="wood fired")
    assert "slug: wood-fired" in repo.text(OVEN)
    assert "aliases" not in repo.text(OVEN)
