"""Rules, from a push to what the platform has."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.support.jobs import run_jobs
from tests.support.repos import git, post
from webapp.automation import auto_share
from webapp.models import Crosspost, Post, Rule, db, now

TODAY = f"{now():%Y-%m-%d}"
OLD = "_posts/2020-01-01-old-1.md"
DRAFT = "published: false\n"


def new(name, tags="tea", extra="", day=TODAY):
    return {f"_posts/{day}-{name}.md": post(name.title(), tags, extra=extra)}


class Writer:
    def __init__(self, client, pots, account, service):
        self.client, (self.blog, self.repo), self.account, self.service = client, pots, account, service

    def turn_on(self, **terms):
        assert self.client.submit(f"/blogs/pots/rules/{self.account.id}", terms).status_code == 303
        run_jobs()

    def push(self, files):
        self.repo.push(files)
        self.sync()

    def sync(self):
        self.client.submit("/blogs/pots/scan")
        run_jobs()

    def answer(self, answer, *titles):
        ids = list(db.session.scalars(select(Post.id).where(Post.title.in_(titles))))
        self.client.submit(f"/blogs/pots/rules/held/{Rule.of(self.blog)[0].id}/{answer}", {"post": ids})
        run_jobs()

    @property
    def sent(self):
        records = Crosspost.where()
        assert len(self.service.delivered) == sum(each.status == "published" for each in records)
        return [each.title if each.status == "published" else (each.title, each.status) for each in records]


@pytest.fixture
def writer(client, pots, connect):
    return Writer(client, pots, *connect("mastodon"))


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


def test_a_draft_is_sent_when_it_is_published_whatever_its_date(writer):
    writer.push(new("kiln", extra=DRAFT, day="2020-05-05"))
    writer.turn_on()
    writer.push(new("glaze", extra=DRAFT))
    assert writer.sent == []
    writer.push(new("kiln", day="2020-05-05") | new("glaze"))
    assert writer.sent == ["Kiln", "Glaze"]


def test_a_post_dated_ahead_is_sent_when_its_time_comes(writer, monkeypatch):
    writer.turn_on()
    writer.push(new("kiln", extra=f"date: {now() + timedelta(days=2):%Y-%m-%d %H:%M} +0000\n"))
    auto_share.apply_when_due()
    run_jobs()
    assert writer.sent == []
    for module in ("webapp.automation.auto_share", "webapp.crossposting.articles"):
        monkeypatch.setattr(f"{module}.now", lambda: now() + timedelta(days=3))
    auto_share.apply_when_due()
    run_jobs()
    assert writer.sent == ["Kiln"]


def test_a_post_with_a_broken_header_is_sent_once_it_is_mended(writer):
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
    writer.push({f"_posts/{TODAY}-kiln.md": None, f"_posts/pots/{TODAY}-oven.md": post("Kiln", body="Other words.")})
    writer.push({f"_posts/{TODAY}-glaze.md": None})
    writer.push({f"_posts/pots/{TODAY}-shine.md": post("Glaze")})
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


@pytest.mark.parametrize("terms", [{"delay": "-1"}, {"delay": "soon"}, {"delay": "91", "unit": "days"}])
def test_a_delay_that_makes_no_sense_is_explained(writer, terms):
    reply = writer.client.submit(f"/blogs/pots/rules/{writer.account.id}", terms)
    assert reply.status_code == 422 and "The delay" in reply.text
    assert Rule.of(writer.blog) == []
