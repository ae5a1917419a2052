"""The editor's page as a plain form: its side panel, its buttons, a new post, and restoring a version."""

import re

import pytest
from sqlalchemy import select

from tests.support.client import visible
from tests.support.editor import KILN, Tab, sync
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import keys
from webapp.models import Autosave, db

OWN = "author: 'Ann' # keep\ntoc: true\ndate: 2031-05-04 09:10:11 -0800\n"
TEXT = post("Kiln", "clay", "One\n\nTwo\n\nThree", OWN)
OTHER = {"_posts/2031-05-01-ash.md": post("Ash", extra="series: Glazes\nslug: ash\n")}


pytestmark = pytest.mark.slow


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, **OTHER, KILN: TEXT})[1]


def restore(client, repo, revision, path=KILN):
    blob = git(repo.origin, "rev-parse", revision).decode().strip()
    assert blob in client.get("/blogs/pots/history", query_string={"path": path}).text
    client.submit(f"/blogs/pots/edit/restore?path={path}", {"blob": blob})
    return Tab(client, path)


def test_controls_change_add_and_remove_keys_and_the_review_says_so(client, repo):
    tab = Tab(client)
    assert not tab.script("save").json["version"]
    del tab.form["key:switch:toc"]
    tab.form |= {"key:choice:series": "Kilns", "drop:choice:author": "on", "time:date": "18:30"}
    assert tab.script("keys").json["front_matter"] == "# keep\ntoc: false\nseries: Kilns\n"
    shown = tab.press("review").shown
    assert "TOC: true → false" in shown and "Author: Ann → removed" in shown
    tab.press()
    expected = "# keep\ntoc: false\nseries: Kilns\ndate: 2031-05-04 18:30:00 -0800\n"
    assert repo.text(KILN) == TEXT.replace(OWN, expected)


def test_the_raw_text_and_a_control_can_change_together_and_merge_with_a_push(client, repo):
    tab = Tab(client).type("toc: true", "toc: false", "front_matter").type("Ann", "Bo", "key:choice:author")
    repo.push({KILN: TEXT.replace("09:10", "09:20")})
    tab.press()
    assert repo.text(KILN) == TEXT.replace("true", "false").replace("Ann", "Bo").replace("09:10", "09:20")


def test_a_control_that_cannot_be_written_hands_its_value_back(client, repo):
    tab = Tab(client).press(front_matter="a: [", **{"key:choice:author": "Zoë"})
    assert "not valid" in tab.shown and "Zoë" in tab.shown


def test_keys_of_older_posts_come_when_the_panel_asks(client, repo, monkeypatch):
    monkeypatch.setattr(keys, "RECENT", 1)
    tab = Tab(client)
    assert "key:choice:series" not in tab.form
    assert '<option value="Glazes">' in tab.script("keys").json["controls"]


def test_a_new_post_opens_at_once_is_named_by_its_title_and_stays_open_when_saved(client, make_blog):
    _, repo = make_blog({"hugo.toml": "", "content/posts/ash/index.md": post("Ash", extra="slug: ash\n")})
    assert "Start writing" in client.read("/blogs/pots/new") and not db.session.scalar(select(Autosave))
    client.submit("/blogs/pots/new")
    tab = Tab(client, client.submit("/blogs/pots/new").location.partition("path=")[2])
    assert tab.form["title"] == "" and "Untitled" not in client.read("/")
    tab.form["versions"] += " one"
    assert tab.script("save", title="Ash").json["path"] == "content/posts/ash-2/index.md"
    tab.form["versions"] += " two"
    tab.press("draft", title="Slip ware", body="Text")
    assert repo.changed() == ["content/posts/slip-ware/index.md"]
    assert re.search("title: Slip ware.*slug: slip-ware\n.*draft: true", repo.text(repo.changed()[0]), re.DOTALL)
    assert tab.form["body"] == "Text\n"


def test_a_file_name_that_was_typed_does_not_follow_the_title(client, repo):
    tab = Tab(client, client.submit("/blogs/pots/new").location.partition("path=")[2])
    tab.press("save", title="Slip", new_path="_posts/2031-06-01-own.md").press("draft", title="Slip ware")
    assert repo.changed() == ["_posts/2031-06-01-own.md"]


def test_save_draft_never_updates_a_post_that_has_become_public(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", extra="published: false\n")})
    tab = Tab(client).type("Some", "Rough")
    repo.push({KILN: post("Kiln")})
    sync(client)
    assert "has become public" in tab.press("draft").shown
    assert repo.text(KILN) == post("Kiln")


def test_publish_saves_the_text_and_goes_to_the_dialog(client, repo):
    tab = Tab(client).type("Two", "Deux")
    assert "/publish?" in client.post(tab.action, data=tab.form | {"do": "publish"}).location
    assert "Deux" in Tab(client).form["body"]


def test_a_post_with_a_cross_post_can_be_updated_along_with_it(client, desk):
    desk.connect("devto")
    assert "its cross-posts" not in Tab(client, desk.post().path).shown
    desk.send()
    assert "Update, with its cross-posts" in Tab(client, desk.post().path).shown


def test_only_a_change_of_url_interrupts_an_update(client, repo):
    tab = Tab(client).type("Two", "Deux")
    assert tab.script("changes", do="commit").json["html"] is None
    tab.form["versions"] += " one"
    assert "/kiln" in visible(tab.script("changes", do="commit", slug="oven").json["html"])


def test_a_version_is_restored_across_a_rename_with_unsaved_words_and_todays_url(client, repo):
    moved = "_posts/2031/2031-05-04-kiln.md"
    later = TEXT.replace("Kiln", "Oven").replace("One", "Un").replace("toc: true", "toc: false\nslug: oven")
    repo.push({KILN: None, moved: TEXT})
    repo.push({moved: later})
    sync(client)
    Tab(client, moved).type("Un", "Uno").type("Three", "Unsaved").press("save")
    restore(client, repo, f"main~2:{KILN}", moved).press()
    expected = TEXT.replace("One", "Uno\nOne").replace("Three", "Unsaved")
    assert repo.text(moved).replace("slug: oven\n", "") == expected
    assert "slug: oven" in repo.text(moved)


def test_restoring_a_draft_version_neither_unpublishes_nor_backdates(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", body="Old", extra="published: false\ndate: 2019-01-01\n")})
    repo.push({KILN: post("Kiln", body="New", extra="date: 2020-02-02\n")})
    sync(client)
    restore(client, repo, f"main~1:{KILN}").press()
    assert repo.text(KILN) == post("Kiln", body="Old", extra="date: 2020-02-02\n")


def test_a_deleted_post_is_restored(client, repo):
    repo.push({KILN: None})
    sync(client)
    restore(client, repo, f"main~1:{KILN}").press()
    assert repo.text(KILN) == TEXT


def test_restoring_a_version_keeps_the_redirects_that_the_post_has_under_any_key(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", body="Old")})
    repo.push({KILN: post("Kiln", body="New", extra="alias: /older/\n")})
    sync(client)
    restore(client, repo, f"main~1:{KILN}").press()
    assert repo.text(KILN) == post("Kiln", body="Old", extra="alias: /older/\n")
