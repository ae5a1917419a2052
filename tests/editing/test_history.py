"""A post's history lists every commit that touched it."""

import io
import threading

import pytest

from tests.support.editor import KILN, TEXT, Tab, sync
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import manage

WORDS = " ".join(f"word{number}" for number in range(60))


def history(client, path=KILN):
    eventually(lambda: "Fetching the history" not in client.read("/blogs/pots/history", path=path))
    return client.read("/blogs/pots/history", path=path)


@pytest.mark.slow
def test_history_shows_each_commit_with_its_diff_across_a_move(client, make_repo, git_server):
    text = f"{TEXT}\n{WORDS}"
    repo, moved = make_repo({**JEKYLL, KILN: text}), "_posts/2031/2031-05-04-kiln.md"
    repo.push({KILN: text.replace("teh", "the")}, "Mend <a> typo")
    repo.push({KILN: None, "_drafts/a.md": text.replace("teh", "the")}, "Withdraw")
    repo.push({"_drafts/a.md": None, moved: text.replace("teh", "the").replace("One", "Un")}, "File by year")
    manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))
    run_jobs()
    shown = history(client, moved)
    assert (
        shown.index("-One +Un") < shown.index("Withdraw") < shown.index("Mend <a> typo") < shown.index("+title: Kiln")
    )
    assert "-{{< a >}} teh +{{< a >}} the" in shown


def test_history_shows_a_hero_with_its_file_and_a_deletion_before_and_after_it_is_undone(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    client.submit(f"/blogs/pots/hero?path={KILN}", {"image": (io.BytesIO(picture()), "a.jpg")})
    client.submit(f"/blogs/pots/delete-post?path={KILN}")
    run_jobs()
    assert "Deleted the post." in history(client) and "-title: Kiln" in history(client)
    repo.push({KILN: TEXT}, "Bring back")
    sync(client)
    shown = history(client)
    assert shown.index("Bring back") < shown.index("Delete “Kiln”") < shown.index("Added assets/images/")
    assert "+image: /assets/images/" in shown


@pytest.mark.parametrize(("on_main", "resolved"), [("Mine", "Both"), ("Mine", "Mine"), ("Mine", "Theirs"), ("Two", "")])
def test_history_shows_a_merge_that_resolved_a_conflict_and_both_its_sides(client, make_blog, on_main, resolved):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    git(repo.clone, "checkout", "-qb", "side")
    (repo.clone / KILN).write_bytes(TEXT.replace("Two", "Theirs").encode())
    git(repo.clone, "commit", "-qam", "On the side")
    git(repo.clone, "checkout", "-q", "main")
    repo.push({KILN: TEXT.replace("Two", on_main), "notes.txt": ""}, "On main")
    git(repo.clone, "merge", "-q", "--no-commit", "-s", "ours", "side")
    (repo.clone / KILN).write_bytes(TEXT.replace("Two", resolved or "Theirs").encode())
    git(repo.clone, "commit", "-qam", "Join them")
    git(repo.clone, "push", "-q", "origin", "main")
    sync(client)
    shown = history(client)
    assert "On the side" in shown and "+title: Kiln" in shown
    assert ("On main" in shown, "Join them" in shown) == (bool(resolved), bool(resolved))
    assert not resolved or f"+{resolved}" in shown.partition("On ")[0]


def test_history_stays_with_a_post_when_another_takes_its_path(client, make_blog):
    body, moved = WORDS, "_posts/2031-05-04-oven.md"
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", body=body)})
    repo.push({KILN: post("Kiln", "clay", body)}, "Tag it")
    repo.push({KILN: post("Another", body="Nothing like it."), moved: post("Oven", "clay", body)}, "Shuffle")
    sync(client)
    assert "Tag it" in history(client, moved)
    assert "Shuffle" in history(client) and "Tag it" not in history(client)


def test_history_the_editor_and_pasting_do_not_wait_for_a_silent_host(client, served, git_server):
    served({**JEKYLL, KILN: TEXT, ".gitattributes": "*.psd filter=lfs\n"})
    answer = threading.Event()
    git_server.before = lambda request: not answer.wait(60)
    try:
        assert "Fetching the history" in client.read("/blogs/pots/history", path=KILN)
        assert "Hero for" in client.read("/blogs/pots/hero", path=KILN)
        assert Tab(client).script("images", image=(io.BytesIO(picture()), "a.jpg")).json["reference"]
    finally:
        answer.set()
    assert "+title: Kiln" in history(client)
