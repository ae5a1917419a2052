"""No rule or batch sends a page, or a file that merely became a post."""

import pytest

from tests.support.blogs import prose
from tests.support.client import visible
from tests.support.groups import ABOUT, FILES, KILN, dated, move
from tests.support.jobs import run_jobs
from tests.support.repos import post
from tests.support.writer import TODAY
from webapp import jobs
from webapp.crossposting import actions
from webapp.messaging import transaction
from webapp.models import Crosspost, Post, now

pytestmark = pytest.mark.slow


@pytest.fixture
def pots(make_blog, site):
    return make_blog(FILES, site_url=site.url, permalink="/:slug/")


def fresh(title):
    return dated(title, day=TODAY, body=prose(title))


def test_a_rule_sends_a_new_post_and_no_page(writer):
    writer.push({"content/now.md": post("Now", extra="draft: true\n")})
    writer.turn_on()
    writer.push({"content/now.md": post("Now"), "content/uses.md": fresh("Uses"), "content/posts/ash.md": fresh("Ash")})
    assert writer.sent == ["Ash"] and "Uses" not in writer.questions


def test_a_draft_that_becomes_a_page_is_not_awaited(writer):
    writer.turn_on()
    writer.push({"content/posts/ash.md": post("Ash", body=prose(1), extra="draft: true\n")})
    writer.push({"content/posts/ash.md": None, "content/ash.md": post("Ash", body=prose(1))})
    assert writer.sent == [] and "Ash" not in writer.questions


@pytest.mark.parametrize("before", ["page", "left_out"])
def test_moving_a_folder_into_the_posts_sends_nothing_and_asks_only_about_what_is_recent(writer, before):
    writer.push({"attic/salt.md": fresh("Salt"), "attic/oak.md": post("Oak", body=prose(1))})
    move(writer.client, "attic", before)
    writer.turn_on()
    writer.sync()
    move(writer.client, "attic", "post")
    assert writer.sent == []
    assert "Salt" in writer.questions and "Oak" not in writer.questions and "Raku" not in writer.questions


def test_files_that_a_push_turns_into_posts_are_not_taken_for_new(writer):
    oak = post("Oak", body=prose(1))
    writer.push({"attic/oak.md": oak, "content/wheel.md": post("Wheel", body=prose("Wheel"))})
    writer.turn_on()
    writer.sync()
    writer.push({"attic/oak.md": None, "content/posts/oak.md": oak, "content/wheel.md": fresh("Wheel")})
    assert writer.sent == [] and "Wheel" in writer.questions and "Oak" not in writer.questions


def test_a_cross_post_stays_with_its_file_through_every_group(writer):
    writer.turn_on()
    writer.push({"content/posts/ash.md": fresh("Ash")})
    for role in ("page", "left_out", "auto"):
        move(writer.client, "content/posts", role)
    assert writer.sent == ["Ash"] and "Ash" not in writer.questions
    [crosspost] = Crosspost.where()
    assert crosspost.post.path == "content/posts/ash.md" and not crosspost.post_gone


def test_a_batch_skips_a_page(writer):
    form = {"platform": "mastodon", "post": [Post.at(writer.blog, path).id for path in (ABOUT, KILN)]}
    assert "It is a page" in visible(writer.client.submit("/blogs/pots/copies", form).text)
    writer.client.submit("/blogs/pots/copies", form | {"confirmed": "yes"})
    run_jobs()
    assert writer.sent == ["Kiln"]


def schedule(writer, role):
    """Have the rule schedule a new post, then give its folder this role."""
    writer.turn_on(delay="30", unit="days")
    writer.push({"content/posts/ash.md": fresh("Ash")})
    move(writer.client, "content/posts", role)
    [crosspost] = Crosspost.where()
    assert crosspost.label == "Cannot be sent"
    return crosspost


def let_it_fall_due(crosspost):
    jobs.move(crosspost.job, now())
    transaction.commit()
    run_jobs()


@pytest.mark.parametrize("role", ["page", "left_out"])
def test_a_scheduled_send_stays_back_when_its_post_is_no_longer_one(writer, role):
    let_it_fall_due(schedule(writer, role))
    assert writer.sent == [("Ash", "failed")]


@pytest.mark.parametrize("role", ["page", "left_out"])
def test_a_scheduled_send_goes_if_its_file_is_a_post_again_in_time(writer, role):
    crosspost = schedule(writer, role)
    move(writer.client, "content/posts", "auto")
    assert crosspost.label == "Scheduled"
    let_it_fall_due(crosspost)
    assert writer.sent == ["Ash"]


def test_a_post_that_became_a_page_is_sent_by_asking_again_and_not_by_resuming(writer):
    crosspost = schedule(writer, "page")
    actions.pause(crosspost)
    actions.resume(crosspost)
    let_it_fall_due(crosspost)
    assert "has become a page" in crosspost.error
    actions.retry(crosspost)
    let_it_fall_due(crosspost)
    assert writer.sent == ["Ash"]
