"""What webhooks hear of, and that they hear of it once."""

from datetime import timedelta

import pytest
import time_machine
from sqlalchemy import select, update

from tests.support.jobs import open_jobs, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.writer import DRAFT, TODAY
from webapp.automation import restored
from webapp.automation.webhooks.noticing import find_when_due
from webapp.crossposting import accounts, bulk
from webapp.models import Blog, Post, PostNews, db, now

PUBLISHED, UPDATED, CROSSPOSTED = "post.published", "post.updated", "post.crossposted"
pytestmark = pytest.mark.slow


def text(name, extra="", tags="tea", body=None):
    return post(name.title(), tags, body or f"All about {name}.", extra)


def many(count, **options):
    return {f"pot{number}": text(f"pot{number}", **options) for number in range(count)}


def test_a_new_post_is_announced_once_the_site_shows_it(hooks, desk):
    receiver = hooks.add()
    desk.site.has_posts = False
    hooks.write(glaze=text("glaze", "description: Shiny\n"))
    hooks.write(glaze=text("glaze", "description: Shiny\n", body="Mended before it was out."))
    assert not receiver.calls and "Waiting for the site Glaze" in hooks.page and "answers 404" in hooks.page
    desk.site.has_posts = True
    hooks.later()
    hooks.later()
    [event] = receiver.events.values()
    facts = {"title": "Glaze", "url": desk.url("glaze"), "path": hooks.path("glaze"), "description": "Shiny"}
    facts |= {"id": Post.named(desk.blog, "glaze").id, "date": TODAY, "tags": ["tea"], "locale": ""}
    assert (event["type"], event["data"]) == (PUBLISHED, {"blog": "pots", "post": facts})
    assert "Delivered New post: Glaze" in hooks.page and "Waiting for the site" not in hooks.page


def test_a_post_that_is_published_here_is_announced_then_its_crosspost_and_not_its_link_back(hooks, desk, cli):
    mastodon = desk.connect("mastodon")
    desk.write(glaze=text("glaze", DRAFT))
    receiver = hooks.add()
    cli("go-live", "pots", "glaze", "--to", "mastodon")
    hooks.tick()
    cli("links-back", "pots", "--as", "list")
    assert mastodon.delivered[0]["url"] in desk.repo.text(Post.named(desk.blog, "glaze").path)
    hooks.tick()
    hooks.later()
    assert receiver.heard == [(PUBLISHED, "Glaze"), (CROSSPOSTED, "Glaze")]
    shared = list(receiver.events.values())[1]["data"]["crosspost"]
    assert shared == {"platform": "mastodon", "url": mastodon.delivered[0]["url"]}


@pytest.mark.parametrize("hidden", [DRAFT, "password: hunter2\n", "unlisted: true\n"])
def test_a_hidden_post_is_never_named_until_it_is_public(hooks, hidden):
    receiver = hooks.add()
    hooks.write(glaze=text("glaze", hidden))
    hooks.write(glaze=text("glaze", hidden, body="Other words."))
    hooks.later()
    assert not receiver.calls
    hooks.write(glaze=text("glaze"))
    hooks.write(glaze=text("glaze", hidden, body="Hidden again."))
    hooks.later()
    assert receiver.heard == [(PUBLISHED, "Glaze")]


def test_a_future_post_is_announced_when_its_time_comes(hooks, desk):
    receiver = hooks.add()
    desk.push({f"_posts/{now() + timedelta(days=30):%Y-%m-%d}-glaze.md": text("glaze")})
    hooks.tick()
    assert not receiver.calls
    with time_machine.travel(now() + timedelta(days=31)):
        hooks.tick()
    assert receiver.heard == [(PUBLISHED, "Glaze")]


def test_a_post_that_is_dated_ahead_again_is_not_new_and_leaves_nothing_to_do(hooks):
    receiver = hooks.add()
    hooks.write(glaze=text("glaze"))
    hooks.write(glaze=text("glaze", f"date: {now() + timedelta(days=30):%Y-%m-%d}\n"))
    with time_machine.travel(now() + timedelta(days=31)):
        hooks.tick()
        find_when_due()
        assert not open_jobs()
    assert receiver.heard == [(PUBLISHED, "Glaze")]


def test_a_post_that_is_withdrawn_deleted_or_moved_is_not_new_when_it_returns(hooks, desk):
    receiver = hooks.add()
    for version in (text("glaze"), text("glaze", DRAFT), text("glaze"), None, text("glaze")):
        hooks.write(glaze=version)
    hooks.write(glaze=None, moved=text("glaze"))
    hooks.write(copied=text("glaze"))
    hooks.later()
    assert receiver.heard == [(PUBLISHED, "Glaze")]


def test_only_new_words_are_an_update_and_a_burst_of_edits_is_one(hooks, desk):
    receiver = hooks.add()
    links = "syndication:\n  - https://dev.example/kiln\n"
    for same in (post("Kiln", "fire"), post("Kiln", "fire", extra=links), post("Kiln").replace("\n", "\r\n")):
        desk.write(kiln=same)
        hooks.later()
    for body in ("A slip of the pen.", "Some words."):
        desk.write(kiln=post("Kiln", body=body))
        hooks.tick()
    hooks.later()
    assert not receiver.calls
    for body in ("More words.", "Still more words."):
        desk.write(kiln=post("Kiln", body=body))
        hooks.tick()
    hooks.later()
    hooks.later()
    assert receiver.heard == [(UPDATED, "Kiln")]


def test_nothing_that_was_there_before_is_news(hooks, desk, make_blog, client):
    desk.repo.push({hooks.path("unsynced"): text("unsynced")})
    receiver = hooks.add()
    make_blog(JEKYLL | {hooks.path("jug"): text("jug")}, "jugs")  # Its URLs are not known yet.
    hooks.tick()
    client.submit("/blogs/jugs/settings", {"site_url": desk.site.url})
    client.submit("/blogs/pots/verify")
    db.session.execute(update(Blog).values(detected_with=None))  # As an upgrade has the index built again.
    client.submit("/blogs/pots/scan")
    run_jobs()
    hooks.later()
    assert not receiver.calls and "Nothing has been sent yet" in hooks.page


def test_bulk_changes_and_imports_are_listed_and_not_announced(hooks, desk, cli):
    receiver = hooks.add()
    hooks.write(**many(1000))
    assert "Not sent 1,000 posts appeared" in hooks.page
    cli("rename-tag", "pots", "--from", "tea", "--to", "chai", "--yes")
    hooks.later()
    assert "changed" not in hooks.page
    cli("replace", "pots", "All about", "Much about", "--yes")
    hooks.later()
    assert "Not sent 1,000 posts changed" in hooks.page
    desk.write(relic=text("relic"))
    hooks.tick()
    assert "Not sent New post: Relic" in hooks.page and "over 14 days old" in hooks.page
    assert not receiver.calls


def test_what_was_announced_after_a_backup_is_not_announced_after_its_restore(hooks, desk):
    receiver = hooks.add()
    desk.repo.push({hooks.path("glaze"): text("glaze")})  # The data has not heard of it, as a backup's would not.
    restored.settle()
    hooks.tick()
    hooks.write(slip=text("slip"))
    assert receiver.heard == [(PUBLISHED, "Slip")]


def test_a_post_that_never_appears_is_given_up_in_sight(hooks, desk):
    receiver = hooks.add()
    desk.site.has_posts = False
    hooks.write(glaze=text("glaze"))
    db.session.execute(update(PostNews).values(pending_since=now() - timedelta(days=8)))
    hooks.later()
    assert not receiver.calls and "The site did not show it within 7 days" in hooks.page


def test_crossposts_that_are_found_again_sent_in_bulk_or_unlisted_are_not_announced(hooks, desk, cli):
    devto = desk.connect("devto")
    desk.write(hidden=text("hidden", "unlisted: true\n"), **many(6))
    receiver = hooks.add()
    desk.send()
    cli("publish", "pots", "hidden", "--to", "devto", "--yes")
    hooks.tick()
    accounts.disconnect(desk.account)
    desk.account = accounts.connect("devto", devto.settings)
    desk.refresh()
    bulk.send_many_later(desk.blog, desk.account, list(db.session.scalars(select(Post.id))))
    run_jobs()
    hooks.tick()
    assert len(devto.delivered) == 8
    assert receiver.heard == [(CROSSPOSTED, "Kiln")]


def test_each_webhook_gets_the_events_and_the_blog_that_were_chosen(hooks, desk, make_blog):
    make_blog(JEKYLL | {hooks.path("jug"): text("jug")}, "jugs")
    receiver = hooks.add(event=[UPDATED])
    hooks.add("discord", event=[PUBLISHED], blog="pots")
    hooks.add("slack", blog="jugs")
    hooks.write(glaze=text("glaze"))
    hooks.write(glaze=text("glaze", body="More words."))
    hooks.later()
    assert receiver.heard == [(UPDATED, "Glaze")]
    assert receiver.messages == [f"New post: Glaze\n{desk.url('glaze')}"]
