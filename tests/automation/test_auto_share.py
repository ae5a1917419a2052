"""Auto-share, from a push to what the platform has."""

from datetime import timedelta

import pytest

from tests.support.jobs import run_jobs
from tests.support.repos import git, post
from tests.support.writer import DRAFT, TODAY, Writer, new
from webapp.automation import auto_share
from webapp.models import Crosspost, Post, db, now

OLD = "_posts/2020-01-01-old-1.md"


def test_nothing_is_sent_until_a_rule_is_on_and_after_it_is_off(writer):
    writer.push(new("before"))
    writer.turn_on()
    writer.push(new("during"))
    writer.client.submit(f"/blogs/pots/rules/{writer.account.id}/off")
    writer.push(new("after"))
    assert writer.sent == ["During"]


def test_a_post_pushed_before_the_rule_but_synced_after_it_is_not_sent(writer):
    writer.repo.push(new("kiln"))
    writer.turn_on()
    assert writer.sent == []


def test_a_draft_is_sent_when_it_is_published(writer):
    writer.push(new("kiln", extra=DRAFT))
    writer.turn_on()
    writer.push(new("glaze", extra=DRAFT))
    assert writer.sent == []
    writer.push(new("kiln") | new("glaze"))
    assert sorted(writer.sent) == ["Glaze", "Kiln"]


@pytest.mark.slow
def test_a_draft_that_was_begun_under_the_rule_is_sent_however_long_it_took(writer, monkeypatch):
    writer.turn_on()
    writer.push(new("kiln", extra=DRAFT))
    monkeypatch.setattr("webapp.automation.auto_share.now", lambda: now() + timedelta(days=60))
    writer.push(new("kiln"))
    assert writer.sent == ["Kiln"]


@pytest.mark.parametrize("hidden_by", [DRAFT, f"date: {now().year + 2}-01-01\n"])
def test_a_post_that_was_hidden_when_the_rule_began_is_not_sent_if_it_was_public_once(writer, hidden_by):
    writer.push({OLD: post("Old 1", extra=hidden_by)})
    writer.turn_on()
    writer.push({OLD: post("Old 1", extra=f"date: {TODAY}\n")})
    assert writer.sent == []


def test_a_draft_with_an_old_date_is_asked_about_as_it_may_have_been_public_once(writer):
    writer.push(new("kiln", extra=DRAFT, day="2020-05-05"))
    writer.turn_on()
    writer.push(new("kiln", day="2020-05-05"))
    assert writer.sent == [] and "Kiln 2020-05-05 It has an old date" in writer.questions
    writer.answer("send", "Kiln")
    assert writer.sent == ["Kiln"]


@pytest.mark.slow
def test_a_post_that_is_deleted_and_comes_back_as_a_draft_is_not_sent_when_it_is_published(writer):
    writer.turn_on()
    for text in (None, post("Old 1", "tea", extra=DRAFT), post("Old 1", "tea", extra=f"date: {TODAY}\n")):
        writer.push({OLD: text})
    assert writer.sent == []


def test_a_copied_file_is_asked_about(writer):
    words = " ".join(f"Pot number {number} was fired on day {number * 7}." for number in range(20))
    writer.push({OLD: post("Old 1", body=words)})
    writer.turn_on()
    writer.push({f"_posts/{TODAY}-again.md": post("Again", body=words)})
    assert writer.sent == [] and f"the same words as {OLD}" in writer.questions


@pytest.mark.parametrize("flag", ["password: hunter2\n", "unlisted: true\n"])
def test_a_locked_or_unlisted_post_is_neither_sent_nor_offered_until_it_is_open_to_all(writer, flag):
    writer.turn_on()
    writer.push(new("kiln", extra=flag))
    assert writer.sent == [] and "Kiln" not in writer.questions
    writer.push(new("kiln"))
    assert writer.sent == ["Kiln"]


def test_a_post_dated_ahead_is_sent_when_its_time_comes(writer, monkeypatch):
    writer.turn_on()
    writer.push(new("kiln", extra=f"date: {now() + timedelta(days=2):%Y-%m-%d %H:%M} +0000\n"))
    auto_share.apply_when_due()
    run_jobs()
    assert writer.sent == []
    for module in ("webapp.automation.auto_share", "webapp.crossposting.public"):
        monkeypatch.setattr(f"{module}.now", lambda: now() + timedelta(days=3))
    auto_share.apply_when_due()
    run_jobs()
    assert writer.sent == ["Kiln"]


def test_a_post_with_broken_front_matter_is_sent_once_it_is_mended(writer):
    writer.turn_on()
    writer.push(new("kiln", extra="a: b: c\n"))
    assert writer.sent == []
    writer.push(new("kiln"))
    assert writer.sent == ["Kiln"]


def test_a_rule_keeps_to_its_tags_and_language(writer):
    writer.turn_on(tags="Clay, mud", locale="es")
    spanish = "lang: es\n"
    writer.push(new("barro", "clay", spanish) | new("te", "tea", spanish) | new("english", "clay"))
    assert writer.sent == ["Barro"]


def test_a_delay_puts_the_send_on_the_calendar(writer):
    writer.turn_on(delay="2", unit="days")
    writer.push(new("kiln"))
    assert writer.sent == [("Kiln", "scheduled")]
    assert timedelta(hours=47) < Crosspost.where()[0].send_at - now() <= timedelta(hours=48)
    assert "Scheduled Kiln" in writer.client.read("/calendar")


def test_a_first_sync_sends_nothing(writer):
    writer.turn_on()
    writer.repo.push(new("kiln"))
    db.session.execute(Post.__table__.delete())
    writer.blog.indexed_commit = writer.blog.detected = None
    writer.sync()
    assert writer.sent == []
    page = writer.client.read("/blogs/pots/rules")
    assert "Kiln" in page and "Old 1" not in page


def test_a_changed_posts_folder_sends_nothing(writer):
    writer.push({f"notes/_posts/{TODAY}-kiln.md": post("Kiln")})
    settings = {"repository": str(writer.repo.origin), "name": "pots", "site_url": writer.blog.site.site_url}
    writer.client.submit("/blogs/pots/settings", settings | {"post_folders": "_posts"})
    writer.turn_on()
    assert "Kiln" not in writer.client.read("/blogs/pots/posts")
    writer.client.submit("/blogs/pots/settings", settings | {"post_folders": "notes/_posts"})
    run_jobs()
    assert "Kiln" in writer.client.read("/blogs/pots/posts")
    assert writer.sent == []


def test_a_moved_file_sends_nothing_even_when_it_moves_in_two_pushes(writer):
    writer.push(new("kiln") | new("glaze"))
    writer.turn_on()
    writer.push({f"_posts/{TODAY}-kiln.md": None, f"_posts/pots/{TODAY}-oven.md": post("Kiln", body="All about kiln.")})
    writer.push({f"_posts/{TODAY}-glaze.md": None})
    writer.push({f"_posts/pots/{TODAY}-shine.md": post("Glaze", body="All about glaze.")})
    assert writer.sent == []


def test_a_bulk_retag_sends_nothing(writer):
    writer.turn_on(tags="clay")
    writer.push(new("kiln"))
    writer.client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "clay"})
    run_jobs()
    assert "[clay]" in writer.repo.text(OLD)
    assert writer.sent == []


def test_a_rewritten_history_sends_nothing_but_asks_about_what_looks_new(writer):
    writer.turn_on()
    writer.repo.push(new("kiln"))
    git(writer.repo.clone, "checkout", "-q", "--orphan", "afresh")
    git(writer.repo.clone, "commit", "-qm", "Start again")
    git(writer.repo.clone, "push", "-qf", "origin", "HEAD:main")
    writer.sync()
    assert writer.sent == []
    assert "Send 1 post from pots to Mastodon?" in writer.client.read("/")


def test_editing_or_republishing_an_old_post_sends_nothing(writer):
    writer.turn_on()
    writer.push({OLD: post("Old 1", extra=DRAFT)})
    writer.push({OLD: post("Old 1", extra=f"date: {TODAY}\n")})
    assert writer.sent == []


def test_an_imported_old_post_waits_for_the_owner(writer):
    writer.turn_on()
    writer.push(new("kiln", day="2019-01-01"))
    assert writer.sent == []
    assert "old date" in writer.client.read("/blogs/pots/rules")


@pytest.mark.slow
def test_a_large_wave_waits_for_the_owner_who_can_send_some_and_skip_the_rest(writer):
    writer.turn_on()
    names = [f"Pot{number}" for number in range(6)]
    writer.push({path: text for name in names for path, text in new(name).items()})
    assert writer.sent == []
    assert "Send 6 posts from pots to Mastodon?" in writer.client.read("/")
    for _ in ("click", "double click"):
        writer.answer("send", *names[:2])
    writer.answer("skip", *names[2:])
    assert sorted(writer.sent) == names[:2]
    assert "Mastodon?" not in writer.client.read("/")


def test_a_wave_that_arrives_in_several_pushes_is_stopped_too(writer):
    writer.turn_on(delay="2", unit="days")
    for names in ("abc", "def"):
        writer.push({path: text for name in names for path, text in new(name).items()})
    assert len(writer.sent) == 3
    assert "Send 3 posts" in writer.client.read("/")


def test_a_newsletter_waits_for_approval_unless_the_owner_chose_otherwise(client, pots, connect):
    writer = Writer(client, pots, *connect("listmonk"))
    writer.turn_on()
    writer.push(new("kiln"))
    assert writer.sent == [("Kiln", "approval")] and len(writer.service.copies) == 1
    writer.turn_on(mails_unasked="on")
    writer.push(new("glaze"))
    assert writer.sent == [("Kiln", "approval"), "Glaze"]


@pytest.mark.slow
def test_a_rule_sends_no_post_with_a_missing_image(client, pots, connect):
    account, service = connect("devto")
    writer = Writer(client, pots, account, service)
    writer.turn_on()
    writer.push(new("kiln", extra="image: /img/gone.png\n"))
    assert ([each.label for each in Crosspost.where()], service.copies) == (["Image missing"], [])


@pytest.mark.slow
def test_posts_that_were_held_for_want_of_a_url_are_sent_once_they_have_one(writer, site):
    def set_site_url(url):
        writer.client.submit("/blogs/pots/settings", {"repository": writer.repo.origin, "site_url": url})
        run_jobs()

    writer.turn_on()
    writer.push({"_config.yml": "title: Pots\n"})
    set_site_url("")
    writer.push(new("kiln") | new("glaze") | new("wheel"))
    assert writer.sent == [] and "URL is not known" in writer.questions
    set_site_url(site.url)
    assert sorted(writer.sent) == ["Glaze", "Kiln", "Wheel"]
    assert "URL is not known" not in writer.questions
