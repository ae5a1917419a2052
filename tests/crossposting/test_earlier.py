"""An earlier cross-post is found again, whatever this installation has forgotten. In doubt, nothing is sent."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from sqlalchemy import delete

from tests.standins.server import Reply
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs import manage
from webapp.crossposting import accounts, actions
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, KnownPost, LoginHistory, db
from webapp.models.crosspost import Goal
from webapp.platforms import NAMES, mastodon

LONG_AGO = datetime(2025, 1, 1, tzinfo=UTC)


def essay(seed):
    random = Random(seed)
    return " ".join("".join(random.choices("aeioklnrst", k=6)) for _ in range(120))


TEXT = essay("kiln")


def slow_but(quick, names):
    return [name if name == quick else pytest.param(name, marks=pytest.mark.slow) for name in names]


@pytest.fixture
def start_afresh(desk):
    """Leave the installation as a new data folder would be, once the blog and the account have been added."""

    def run():
        account_id, blog_id = desk.account.id, desk.blog.id
        for table in (Crosspost, KnownPost, LoginHistory):
            db.session.execute(delete(table))
        transaction.commit()
        db.session.expunge_all()
        desk.account, desk.blog = Account.get(account_id), Blog.get(blog_id)

    return run


def connect(desk, name):
    desk.write(kiln=post("Kiln", "clay", TEXT))
    service = desk.connect(name)
    service.feed_lags = False
    return service


def fill_feed(service, date=None):
    for number in range(10):
        service.add(f"Aside {number}", essay(number), date=date or datetime.now(UTC))


def add_blog_again(desk):
    details = manage.Details.of(desk.blog)
    manage.remove(desk.blog)
    desk.blog, _ = manage.add(details)
    run_jobs()


def connect_again(desk):
    name = desk.account.platform
    accounts.disconnect(desk.account)
    desk.account = accounts.connect(name, desk.service.settings)
    transaction.commit()


@pytest.mark.parametrize("name", slow_but("listmonk", NAMES))
def test_a_post_that_has_a_new_url_and_title_is_found_by_its_history(desk, start_afresh, name):
    service = connect(desk, name)
    first = desk.send().url
    desk.push({desk.path("kiln"): None, desk.path("oven"): post("The oven", "clay", TEXT)})
    start_afresh()
    crosspost = desk.send("oven")
    assert (crosspost.status, crosspost.url, len(service.copies)) == ("published", first, 1)


@pytest.mark.parametrize("name", slow_but("bluesky", NAMES))
def test_after_the_permalinks_change_it_is_found_by_title_and_text_or_asked_about(desk, start_afresh, name):
    service = connect(desk, name)
    desk.send()
    desk.push({"_config.yml": "permalink: /notes/:title/\n"})
    start_afresh()
    is_announcement = name in ("mastodon", "bluesky")
    assert (desk.send().status, len(service.copies)) == ("unconfirmed" if is_announcement else "published", 1)


def test_a_url_that_the_post_redirects_from_counts_as_its_own(desk):
    service = connect(desk, "mastodon")
    service.add(f"Worth a read: {desk.site.url}/2019/old.html")
    desk.write(kiln=post("Kiln", "clay", TEXT, extra="redirect_from: [/2019/old.html]\n"))
    assert (desk.send().status, len(service.copies)) == ("published", 1)


def test_a_post_that_took_over_a_path_does_not_inherit_its_past(desk, start_afresh):
    service = connect(desk, "devto")
    desk.write(kiln=post("Kiln", "clay", TEXT, extra="permalink: /first/\n"))
    desk.send()
    desk.write(oven=post("Kiln", "clay", TEXT, extra="permalink: /oven/\n"), kiln=post("Glaze", "ash", essay(1)))
    start_afresh()
    assert [desk.send(slug).adopted for slug in ("kiln", "oven")] == [False, True]
    assert len(service.copies) == 2


@pytest.mark.parametrize(
    ("title", "text", "status", "count"),
    [
        ("Kiln!", TEXT + " And more.", "published", 1),
        ("Kiln", essay("another week"), "published", 2),
        ("Kiln", TEXT[:300] + essay("rewritten")[:500], "unconfirmed", 1),
        ("A day of fire", TEXT, "unconfirmed", 1),
    ],
    ids=["same", "only the title", "partly", "only the text"],
)
def test_an_article_that_was_posted_by_hand_is_judged_by_title_and_text(desk, title, text, status, count):
    service = connect(desk, "devto")
    service.add(title=title, body_markdown=text, published=True)
    assert (desk.send().status, len(service.copies)) == (status, count)


def test_the_question_names_what_was_found_and_only_the_owners_answer_sends(desk, client, press):
    service = connect(desk, "devto")
    service.add(title="A day of fire", body_markdown=TEXT, published=True)
    assert desk.send(goal=Goal.DRAFT).status == "draft"
    desk.send()
    assert f"may be on Dev.to already ({service.url}/potter/post-101)" in client.read(desk.page())
    press(desk.page(), "Look again")
    assert "may be on Dev.to already" in client.read(desk.page())
    assert len(service.delivered) == 1
    press(desk.page(), "It is not there: send again…")
    assert (desk.crosspost().status, len(service.delivered)) == ("published", 2)


def test_the_answer_that_it_is_not_there_does_not_outlive_cancel(desk, client, press):
    service = connect(desk, "devto")
    service.add(title="A day of fire", body_markdown=TEXT, published=True)
    actions.send_again(desk.send())
    transaction.commit()
    press(desk.page(), "Cancel")
    desk.send()
    assert "may be on Dev.to already" in client.read(desk.page())
    assert len(service.delivered) == 1


def test_a_title_that_is_refused_as_a_repeat_of_an_unlisted_article_is_asked_about(desk, monkeypatch):
    service = connect(desk, "devto")
    hidden = service.add(title="Kiln", published=True)
    hidden["created"] = datetime.now(UTC).timestamp()
    service.move(hidden, monkeypatch)
    crosspost = desk.send()
    assert (crosspost.status, len(service.copies)) == ("unconfirmed", 1)
    assert "less than five minutes ago" in crosspost.error


def test_a_campaign_that_was_mailed_by_hand_is_not_mailed_again(desk):
    service = connect(desk, "listmonk")
    service.add("Kiln", f"<p>Dear readers,</p><p>{TEXT}</p>")
    assert (desk.send().status, len(service.copies)) == ("published", 1)


def test_a_post_older_than_mediums_feed_is_asked_about_but_a_new_one_goes_out(desk):
    service = connect(desk, "medium")
    fill_feed(service, LONG_AGO)
    assert desk.send().status == "unconfirmed"
    assert "older than what Medium shows" in desk.crosspost().error
    today = f"date: {datetime.now(UTC) - timedelta(minutes=1):%Y-%m-%d %H:%M:%S +0000}\n"
    desk.write(fresh=post("Fresh", body=essay("fresh"), extra=today))
    assert (desk.send("fresh").status, len(service.copies)) == ("published", 11)


def test_a_feed_that_is_down_rules_nothing_out(desk):
    service = connect(desk, "medium")
    service.fail(Reply(403, "Just a moment"), on="feed", times=9)
    assert (desk.send().status, service.copies) == ("unconfirmed", [])


@pytest.mark.slow
def test_a_backlog_goes_out_unasked_while_every_story_is_known(desk):
    service = connect(desk, "medium")
    slugs = [f"old-{number}" for number in range(12)]
    desk.write(**{slug: post(slug, body=essay(slug)) for slug in slugs})
    crossposts = [desk.ask(slug) for slug in slugs]
    run_jobs()
    assert {each.status for each in crossposts} == {"published"}
    fill_feed(service)  # More may have come and gone unseen.
    assert desk.send().status == "unconfirmed"


def test_a_story_that_was_once_seen_in_the_feed_is_remembered(desk):
    service = connect(desk, "medium")
    story = service.add("Kiln", f"<p>{TEXT}</p>", date=LONG_AGO)
    desk.refresh()
    fill_feed(service)
    assert (desk.send().url, len(service.copies)) == (story["url"], 11)


def test_a_timeline_that_is_too_long_to_read_is_asked_about(desk, monkeypatch):
    service = connect(desk, "mastodon")
    monkeypatch.setattr(mastodon, "MOST_PAGES_BACK", 1)
    for number in range(45):
        service.add(f"Thought {number}", created_at=LONG_AGO.isoformat())
    assert (desk.send().status, len(service.copies)) == ("unconfirmed", 45)


@pytest.mark.parametrize("name", slow_but("medium", ["medium", "listmonk", "mastodon"]))
def test_a_blog_that_is_added_again_gets_its_cross_posts_back(desk, name):
    service = connect(desk, name)
    url = desk.send().url
    if name == "medium":
        fill_feed(service)
    desk.write(kiln=post("Kiln", "clay", TEXT + " More."))
    add_blog_again(desk)
    crosspost = desk.crosspost()
    assert (crosspost.status, crosspost.url, crosspost.outdated) == ("published", url, name == "medium")


def test_an_account_that_is_connected_again_still_knows_what_was_sent(desk):
    service = connect(desk, "medium")
    url = desk.send().url
    fill_feed(service)
    connect_again(desk)
    desk.push({desk.path("kiln"): None, desk.path("oven"): post("Kiln", "clay", TEXT)})
    assert (desk.send("oven").url, len(service.copies)) == (url, 11)


def test_a_mail_whose_campaign_was_tidied_away_is_not_mailed_again(desk):
    service = connect(desk, "listmonk")
    desk.send()
    service.campaigns.clear()
    connect_again(desk)
    assert (desk.send().status, service.copies) == ("unconfirmed", [])


def test_a_send_that_was_never_confirmed_is_still_in_doubt_when_the_blog_is_back(desk):
    service = connect(desk, "medium")
    service.feed_lags = True
    service.fail("lost reply", on="POST")
    crosspost = desk.ask()
    run_jobs()
    assert crosspost.status == "unconfirmed"
    add_blog_again(desk)
    assert (desk.send().status, len(service.copies)) == ("unconfirmed", 1)


def test_a_blog_that_gets_its_own_account_with_the_same_login_sends_nothing_again(desk):
    service = connect(desk, "medium")
    service.feed_lags = True
    desk.send()
    desk.account = accounts.connect("medium", service.settings, desk.blog)
    assert (desk.send().status, len(service.copies)) == ("published", 1)


def test_an_article_that_forem_has_moved_is_not_called_removed_and_is_still_updated(desk, monkeypatch):
    service = connect(desk, "devto")
    crosspost = desk.send()
    service.move(service.copies[0], monkeypatch)
    desk.refresh()
    desk.write(kiln=post("Kiln", "clay", "New words."))
    actions.update_later(crosspost)
    run_jobs()
    assert (crosspost.label, service.copies[0]["body_markdown"].strip()) == ("Shared", "New words.")
    service.articles.clear()
    desk.refresh()
    assert crosspost.status == "removed"


def test_an_article_that_is_moved_as_soon_as_it_is_published_is_confirmed(desk, monkeypatch):
    service = connect(desk, "devto")
    service.fail(lambda: service.move(service.copies[0], monkeypatch), on="PUT")
    crosspost = desk.send()
    assert (crosspost.status, crosspost.job.state) == ("published", "done")


def test_an_article_that_the_owner_points_to_is_the_one_that_is_updated(desk):
    service = connect(desk, "devto")
    service.add(title="A day of fire", body_markdown=TEXT, published=True)
    crosspost = desk.send()
    actions.mark_published(crosspost, f"{service.url}/potter/post-101?ref=dashboard")
    desk.write(kiln=post("Kiln", "clay", "New words."))
    actions.update_later(crosspost)
    run_jobs()
    assert (crosspost.status, crosspost.remote_id) == ("published", "101")
    actions.overwrite(crosspost)
    run_jobs()
    assert [each["title"] for each in service.copies] == ["Kiln"]


@pytest.mark.slow
def test_the_history_of_a_remote_blog_is_fetched_for_the_search(desk, git_server):
    service = connect(desk, "mastodon")
    desk.send()
    desk.push({desk.path("kiln"): None, desk.path("oven"): post("The oven", "clay", TEXT)})
    manage.remove(desk.blog)
    db.session.execute(delete(KnownPost))
    details = manage.Details(git_server.url_of(desk.repo), token=git_server.token, site_url=desk.site.url)
    desk.blog, _ = manage.add(details)
    run_jobs()
    assert desk.blog.mirror.is_shallow
    assert (desk.send("oven").status, len(service.copies)) == ("published", 1)
