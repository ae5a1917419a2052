"""The editor as a plain form, from the page to the commit at the origin."""

import io
import sqlite3

import pytest
from sqlalchemy import event

from tests.support.client import visible
from tests.support.editor import KILN, TEXT, Tab, sync
from tests.support.images import picture
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.undo import latest_change, undo_later
from webapp.installation import times
from webapp.models import db, now

POST_PAGE = f"/blogs/pots/post?path={KILN}"


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, KILN: TEXT})[1]


def test_changing_one_word_commits_only_that_word(client, repo):
    tab = Tab(client).type("teh", "the").press("review")
    assert "-{{< a >}} teh +{{< a >}} the" in tab.shown
    assert "Changes saved." in tab.press(message="Mend a typo").shown
    assert repo.text(KILN) == TEXT.replace("teh", "the")
    assert repo.subjects() == ["Mend a typo", "Write"]
    assert "Saved " not in client.read("/")


def test_committing_with_no_change_makes_no_commit(client, repo):
    assert "nothing to save" in Tab(client).press().shown
    assert repo.subjects() == ["Write"]


def test_a_commit_merges_with_an_edit_and_a_tag_rename_made_meanwhile(client, repo):
    tab = Tab(client).type("teh", "the").type("mud", "mud, ash", "tags")
    client.submit("/blogs/pots/tags/rename", {"from": "clay", "to": "slip"})
    run_jobs()
    repo.push({KILN: repo.text(KILN).replace("Two", "Deux")})
    tab.press()
    assert repo.text(KILN) == TEXT.replace("teh", "the").replace("Two", "Deux").replace(
        "clay,  mud", "slip,  mud,  ash"
    )


@pytest.mark.parametrize(("choice", "line"), [("mine", "Mine"), ("theirs", "Theirs"), ("both", "Mine\nTheirs")])
def test_a_conflict_shows_both_sides_and_keeps_the_authors_text(client, repo, choice, line):
    tab = Tab(client).type("Two", "Mine").type("Last", "End")
    repo.push({KILN: TEXT.replace("Two", "Theirs")})
    assert "Yours Mine The repository's Theirs" in tab.press().shown
    assert "Mine" in tab.form["body"]
    assert repo.subjects() == ["Write", "Write"]
    tab.press("settle", **{"choice-0": choice}).press()
    assert repo.text(KILN) == TEXT.replace("Two", line).replace("Last", "End")
    assert "Failed" not in client.read("/")


def test_a_choice_does_not_apply_to_a_conflict_that_the_author_has_not_seen(client, repo):
    tab = Tab(client).type("Two", "Mine")
    repo.push({KILN: TEXT.replace("Two", "Theirs")})
    tab.press()
    repo.push({KILN: TEXT.replace("Two", "Newer")})
    sync(client)
    assert "choose again" in tab.press("settle").shown
    assert "Newer" in tab.shown


def test_an_invalid_header_is_refused_with_its_line_and_the_text_is_kept(client, repo):
    tab = Tab(client).type("teh", "the").press(front_matter="layout: a: b\n")
    assert tab.reply.status_code == 422
    assert "(line 3)" in tab.shown
    assert repo.subjects() == ["Write"]
    assert "the" in Tab(client).form["body"]


def test_an_autosave_follows_a_post_that_is_moved(client, repo):
    tab, moved = Tab(client).type("teh", "the").press("save"), "_posts/2031/2031-05-04-kiln.md"
    repo.push({KILN: None, moved: TEXT})
    assert "Changes saved." in tab.press().shown
    assert repo.changed() == [moved]
    assert repo.text(moved) == TEXT.replace("teh", "the")


def test_a_deleted_post_comes_back_only_once_the_author_has_been_told(client, repo):
    tab = Tab(client).type("teh", "the")
    repo.push({KILN: None})
    assert "has been deleted from the repository" in tab.press().shown
    assert KILN not in repo.paths()
    tab.press()
    assert repo.text(KILN) == TEXT.replace("teh", "the")


def test_an_autosave_of_a_file_that_is_left_out_says_so_and_waits(client, repo):
    tab = Tab(client).type("teh", "the").press("save")
    repo.push({"_config.yml": f"exclude: [{KILN}]\n"})
    shown = tab.press().shown
    assert "now left out, because" in shown and "deleted" not in shown
    assert repo.text(KILN) == TEXT
    repo.push({"_config.yml": "title: Pots\n"})
    client.submit("/blogs/pots/scan")
    run_jobs()
    tab.press()
    assert repo.text(KILN) == TEXT.replace("teh", "the")


def test_an_autosave_survives_a_failed_commit(client, repo):
    git(repo.origin, "config", "receive.maxInputSize", "1")
    tab = Tab(client).type("teh", "the").press()
    assert last_job().state == "failed"
    assert "Failed" in tab.shown
    git(repo.origin, "config", "--unset", "receive.maxInputSize")
    Tab(client).press()
    assert repo.text(KILN) == TEXT.replace("teh", "the")


def test_a_second_tab_overwrites_the_first_only_when_told_to(client, repo):
    first, second = Tab(client), Tab(client)
    first.type("One", "First").press("save")
    assert "changed in another tab" in second.type("Two", "Second").press().shown
    assert second.press().reply.status_code == 409
    assert "First" in Tab(client).form["body"]
    second.press("overwrite")
    assert "Second" in Tab(client).form["body"]
    assert first.script("save").status_code == 409


def test_a_tab_is_not_taken_for_another_after_a_lost_reply(client, repo):
    tab = Tab(client)
    assert tab.script("save", body="One", versions="a").json["version"] == "a"
    assert tab.script("save", body="Two", versions="a b").json["version"] == "b"
    assert tab.script("save", body="Three", versions="a b c").json["version"] == "c"
    assert tab.script("save", body="Late", versions="a b").status_code == 409


def test_a_form_sent_after_the_login_expired_is_handed_back(client, repo):
    tab = Tab(client).type("teh", "hours of <work>")
    client.delete_cookie("blog_manager")
    assert "hours of <work>" in tab.press().shown


def test_discarding_returns_to_the_committed_text(client, repo):
    tab = Tab(client).type("teh", "the").press("save")
    assert "Continue editing" in client.read(POST_PAGE)
    tab.press("discard")
    assert "teh" in Tab(client).form["body"]


def test_a_new_tag_that_nearly_matches_is_pointed_out(client, repo):
    shown = visible(Tab(client).script("save", tags="Clays, ash").json["parts"])
    assert "“Clays” would be a new tag. This blog already has “clay”." in shown
    assert "ash" not in shown


def test_a_new_post_is_committed_as_a_draft_with_its_pasted_image(client, make_blog):
    blog, repo = make_blog({**JEKYLL, KILN: post("Kiln", body="![](/img/a.png)"), "img/a.png": picture("PNG")})
    path = f"_posts/{now():%Y-%m-%d}-glaze.md"
    assert client.submit("/blogs/pots/new", {"title": "Glaze"}).location.endswith(path)
    tab = Tab(client, path)
    used, _ = (tab.script("images", image=(io.BytesIO(picture()), name)).json["reference"] for name in ("A b.jpg", "c"))
    assert used.startswith("/img/a-b-")
    assert "/pasted/" in tab.script("save", body=f"![]({used})\n", previewing="on").json["parts"]
    Tab(client, path).press()
    assert repo.changed() == [path, used[1:]]
    assert repo.text(path) == f"---\ntitle: Glaze\ntags: []\npublished: false\n---\n![]({used})\n"
    undo_later(latest_change(blog))
    run_jobs()
    assert path not in repo.paths()


def test_a_pasted_file_that_is_no_image_is_refused(client, repo):
    reply = Tab(client).script("images", image=(io.BytesIO(b"<svg/>"), "a.png"))
    assert "not a JPEG" in reply.json["error"]


def test_a_new_post_never_replaces_a_file(client, repo):
    assert "already exists" in client.submit("/blogs/pots/new", {"title": "A", "path": KILN}).text
    assert "would not read" in client.submit("/blogs/pots/new", {"title": "A", "path": "_config.yml"}).text
    path = "_posts/2031-06-01-a.md"
    client.submit("/blogs/pots/new", {"title": "Mine", "path": path})
    repo.push({path: post("Theirs")})
    tab = Tab(client, path).press()
    assert "already exists" in tab.shown
    tab.press(new_path="_posts/2031-06-01-b.md")
    assert repo.text(path) == post("Theirs")
    assert "Mine" in repo.text("_posts/2031-06-01-b.md")


def test_a_translation_is_placed_as_the_site_expects(client, make_blog):
    config, original = "[languages.en]\n[languages.fr]\n", "content/posts/kiln/index.md"
    _, repo = make_blog({"hugo.toml": config, original: post("Kiln")})
    assert "Add a translation" in client.read("/blogs/pots/post", path=original)
    client.submit(f"/blogs/pots/translate?path={original}", {"locale": "fr"})
    Tab(client, "content/posts/kiln/index.fr.md").press(title="Four")
    assert repo.text("content/posts/kiln/index.fr.md") == post("Four").replace("[]\n", "[]\ndraft: true\n")


def test_a_deletion_is_one_commit_that_can_be_undone(client, make_blog):
    blog, repo = make_blog({**JEKYLL, KILN: TEXT})
    client.submit(f"/blogs/pots/delete-post?path={KILN}")
    run_jobs()
    assert (repo.subjects()[0], KILN in repo.paths()) == ("Delete “Kiln”", False)
    undo_later(latest_change(blog))
    run_jobs()
    assert repo.text(KILN) == TEXT


@pytest.mark.parametrize("saves_first", [True, False])
@pytest.mark.slow
def test_an_open_tab_follows_a_post_that_is_renamed_and_retitled_while_another_takes_its_path(
    client, make_blog, saves_first
):
    body, moved = " ".join(f"word{number}" for number in range(60)) + "\n\nteh end", "_posts/2031-05-04-oven.md"
    _, repo = make_blog({**JEKYLL, KILN: post("Klin", body=body)})
    tab = Tab(client).type("teh", "the")
    if saves_first:
        tab.press("save")
    repo.push({KILN: post("Another", body="Nothing like it."), moved: post("Oven", body=body)})
    sync(client)
    assert tab.script("save").json["path"] == moved
    assert "Nothing like it." in Tab(client).form["body"]
    assert "Changes saved." in tab.press().shown
    assert (repo.changed(), repo.text(moved)) == ([moved], post("Oven", body=body.replace("teh", "the")))


def test_the_old_url_of_a_moved_post_leads_to_its_autosave(client, repo):
    Tab(client).type("teh", "the").press("save")
    repo.push({KILN: None, "_posts/2031-05-04-oven.md": TEXT.replace("Kiln", "Oven")})
    sync(client)
    tab = Tab(client)
    assert "oven.md" in tab.action and "the" in tab.form["body"] and "deleted" not in tab.shown


def test_a_time_is_typed_on_the_owners_clock(client, make_blog):
    text = post("Kiln", extra="date: 2031-05-04T10:00:00+02:00\n")
    _, repo = make_blog({**JEKYLL, KILN: text})
    times.choose_zone("Europe/Paris")
    Tab(client).press(date="2032-01-05 09:00")
    assert "\ndate: 2032-01-05T09:00:00+01:00\n" in repo.text(KILN)


@pytest.mark.parametrize(
    ("statement", "reason"), [("INSERT", "database or disk is full"), ("", "database disk image is malformed")]
)
@pytest.mark.sqlite
def test_the_text_is_handed_back_when_the_database_cannot_take_it(client, repo, statement, reason):
    tab = Tab(client).type("teh", "hours of <work>")

    def fail(cursor, sql, *_):
        if sql.startswith(statement):
            error = sqlite3.OperationalError(reason)
            error.sqlite_errorcode = sqlite3.SQLITE_FULL if statement else sqlite3.SQLITE_CORRUPT
            error.sqlite_errorname = "SQLITE_FULL" if statement else "SQLITE_CORRUPT"
            raise error

    event.listen(db.engine, "do_execute", fail)
    try:
        saved, sent = tab.script("save"), client.post(tab.action, data=tab.form)
    finally:
        event.remove(db.engine, "do_execute", fail)
    assert (saved.status_code, sent.status_code) == (503, 503)
    assert saved.json["error"] in visible(sent.text) and "hours of <work>" in visible(sent.text)


def test_a_large_form_from_nobody_is_not_echoed(client, repo):
    tab = Tab(client)
    client.delete_cookie("blog_manager")
    assert len(client.post(tab.action, data=tab.form | {"body": "<" * 2**21}).data) < 10_000
