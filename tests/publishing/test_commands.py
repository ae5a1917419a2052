"""`new`, `go-live` and `move`, with no `serve` running."""

import json
import re
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.editor import Tab
from tests.support.jobs import run_jobs
from tests.support.publishing import DRAFT
from tests.support.repos import post
from tests.support.scheduling import YEAR
from webapp.models import Autosave, Publication, db, now

slow = pytest.mark.slow


@slow
def test_a_post_is_started_published_shared_and_taken_back(press, cli):
    devto = press.connect("devto")
    path = cli("new", "pots", "Slip: a guide").stdout.strip()
    assert "published: false" in press.repo.text(path)
    said = cli("go-live", "pots", "slip-a-guide", "--to", "devto").stdout
    assert f"Live: {press.url('slip-a-guide')}" in said and "Dev.to: published" in said
    assert "published already" in cli("go-live", "pots", "slip-a-guide", "--to", "devto").stdout
    assert len(devto.articles) == 1
    assert json.loads(cli("posts", "pots", "--search", "slip", "--json").stdout)[0]["live"] is True
    cli("undo", "pots")
    assert "published: false" in press.repo.text(path)


@slow
@pytest.mark.parametrize("at", [None, f"{YEAR}-01-05T09:00"])
def test_the_commands_do_the_same_as_the_pages(press, client, cli, at):
    press.push({"_config.yml": "permalink: /:title/\nplugins: [jekyll-redirect-from]\n"})
    toots = press.connect("mastodon")

    def outcome(name, move):
        """Let the post go live and move it. Return its commit, file and announcement, but for name and time."""
        if at:
            run_jobs()
            assert "published: false" in press.repo.text(path)
            assert not any(name in each["text"] for each in toots.copies)
            press.let_time_come(Publication.where()[-1])
        run_jobs()
        assert Publication.where()[-1].label == "Live"
        move(Publication.where()[-1].current_path)
        [moved] = [each for each in press.published() if name in each]
        [toot] = [each["text"] for each in toots.copies if name in each["text"]]
        found = [press.repo.subjects()[1], moved, press.repo.text(moved), toot]
        return [re.sub(r"\d{4}-\d\d-\d\d([ T][\d:+ Z]+)?", "DATE", re.sub(f"(?i){name}", "X", each)) for each in found]

    path = cli("new", "pots", "Jug").stdout.strip()
    cli("go-live", "pots", "jug", "--to", "mastodon", *(["--at", at] if at else []))
    by_commands = outcome("jug", lambda path: cli("move", "pots", path, "--slug", "jug-two"))

    editor = client.submit("/blogs/pots/new", {"title": "Urn"}).location
    path = parse_qs(urlsplit(editor).query)["path"][0]
    Tab(client, path).press("draft")
    dialog = Dialog(client, dialog_url(path)).tick(press.account)
    (dialog.at(at) if at else dialog).confirm()
    assert outcome("urn", lambda path: Tab(client, path).press(slug="urn-two")) == by_commands

    subject, moved, text, toot = by_commands
    assert (subject, moved) == ("Publish “X”", "_posts/DATE-X-two.md")
    assert re.search(r"redirect_from:\W+/X/", text) and press.url("X") in toot


@slow
def test_dry_runs_change_nothing(press, cli):
    commits = press.repo.subjects()
    assert "title: Slip" in cli("new", "pots", "Slip", "--dry-run").stdout
    said = cli("go-live", "pots", "glaze", "--dry-run", "--at", "2040-05-06T09:00Z").stdout
    assert f"File: _posts/2040-05-06-glaze.md\nURL: {press.url('glaze')}" in said
    assert press.repo.subjects() == commits and not Publication.where() and not db.session.query(Autosave).count()


@slow
def test_a_schedule_keeps_its_shares_when_it_is_moved_and_can_be_cancelled(press, cli):
    press.connect("devto")
    at = now() + timedelta(days=3)
    assert "Scheduled for" in cli("go-live", "pots", DRAFT, "--at", at.isoformat(), "--to", "devto").stdout
    assert "keeps the 1 cross-post" in cli("go-live", "pots", DRAFT, "--at", (at + timedelta(1)).isoformat()).stdout
    assert "has passed" in cli("go-live", "pots", DRAFT, "--at", "2001-01-01", fails=True).stderr
    cli("go-live", "pots", DRAFT, "--cancel")
    assert [each.label for each in Publication.where()] == ["Cancelled"] and not press.published()


@slow
def test_a_slow_site_fails_the_command_and_running_it_again_goes_on(press, cli):
    devto = press.connect("devto")
    press.hold_deploys()
    assert "was not live after 1 s" in cli("go-live", "pots", DRAFT, "--to", "devto", "--wait", 1, fails=True).stderr
    press.site.has_posts = True
    cli("go-live", "pots", DRAFT, "--to", "devto")
    run_jobs()
    assert len(devto.articles) == 1 and len(press.published()) == 1


@slow
def test_a_mail_needs_a_yes_before_anything_is_committed(press, cli):
    press.connect("listmonk")
    assert "add --yes" in cli("go-live", "pots", DRAFT, "--to", "listmonk", fails=True).stderr
    assert not press.published()
    assert "Listmonk: published" in cli("go-live", "pots", DRAFT, "--to", "listmonk", "--yes").stdout


@slow
def test_no_draft_is_committed_to_a_site_that_would_show_it(cli, make_blog):
    _, repo = make_blog({"_config.yml": "unpublished: true\n", "_posts/2020-01-01-a.md": post("A")})
    assert "would show a draft" in cli("new", "pots", "Slip", fails=True).stderr
    assert repo.subjects() == ["Write"] and not db.session.query(Autosave).count()
