"""A change to a tag reaches posts and pages, and names every other file that has the tag."""

import pytest

from tests.support.client import visible
from tests.support.groups import ABOUT, FILES, KILN, STRAY, move
from tests.support.jobs import last_job
from tests.support.tags import rename, renamed, undo

WHY = "It is left out, because it is outside the folders of posts and pages."
BROKEN = "---\ntitle: a: b\ntags: [clay]\n---\n"


def test_the_preview_and_activity_name_what_is_left_alone(make_blog, client):
    _, repo = make_blog(FILES)
    shown = visible(rename(client, "clay", "earth", step="preview").text)
    assert "2 posts and 1 page" in shown and "1 file would not be changed" in shown and f"{STRAY} {WHY}" in shown
    typed = {"from": "clay", "to": "earth", "step": "preview"}
    assert STRAY in client.submit("/blogs/pots/tags/rename", typed, headers={"HX-Request": "true"}).text

    job = renamed(client, "clay", "earth")
    assert job.message == "Changed 2 posts and 1 page. 1 file had to be left alone."
    assert f"{STRAY} {WHY}" in client.read(f"/activity/{job.id}")
    assert "[earth, me]" in repo.text(ABOUT) and repo.text(STRAY) == FILES[STRAY]


@pytest.mark.slow
def test_the_command_names_them_even_when_a_post_fails(make_blog, client, cli):
    more = {"attic/broken.md": BROKEN, "attic/old.adoc": "= Old\n:tags: clay\n", "attic/prose.md": "Of clay tags.\n"}
    make_blog(FILES | more | {"content/posts/broken.md": BROKEN})
    for options in (["--dry-run"], []):
        done = cli("rename-tag", "pots", "--from", "clay", "--to", "earth", *options, fails=True)
        assert f"Not changed: {STRAY}. {WHY}" in done.stdout
        assert "Not changed: attic/broken.md. It mentions the name" in done.stdout
        assert "Not changed: attic/old.adoc. It mentions the name" in done.stdout
        assert "prose.md" not in done.stdout
        assert "content/posts/broken.md: It could not be read" in done.stderr
    assert STRAY in client.read(f"/activity/{last_job().id}")


@pytest.mark.slow
def test_a_tag_that_only_left_out_files_have_is_found_once_their_folder_is_moved(make_blog, client, cli):
    _, repo = make_blog(FILES)
    assert f"Not changed: {STRAY}" in cli("delete-tag", "pots", "smoke", fails=True).stderr
    assert "Not changed" not in cli("delete-tag", "pots", "fire").stdout
    move(client, "attic", "post")
    assert "Not changed" not in cli("delete-tag", "pots", "smoke").stdout
    assert repo.changed() == [STRAY]


@pytest.mark.slow
def test_undo_restores_pages_and_files_that_have_been_left_out_since(make_blog, client):
    _, repo = make_blog(FILES)
    job = renamed(client, "clay", "earth")
    move(client, "content/posts", "left_out")
    undo(client, job)
    assert (repo.text(ABOUT), repo.text(KILN)) == (FILES[ABOUT], FILES[KILN])
