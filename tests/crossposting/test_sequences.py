"""Sequences that are worth keeping by name. The owner checks every promise after each job."""

from datetime import timedelta

import pytest

from tests.support.sending_model import DRAFT
from tests.support.sending_owner import Owner
from tests.support.sending_world import PLATFORMS, World

pytestmark = pytest.mark.sqlite


@pytest.fixture
def world(client, home, prepared):
    with World(client, home, prepared) as world:
        yield world


@pytest.fixture
def owner(world):
    return Owner(world)


def written(owner, *platforms):
    owner.set_up(*platforms)
    writing = owner.write()
    owner.world.work()
    return writing


@pytest.mark.slow
def test_auto_share_finds_what_went_out_before_the_post_was_drafted_and_its_blog_added(world, owner):
    writing = written(owner)
    for platform in PLATFORMS:
        owner.send(writing, platform)
    world.work()
    owner.change(writing, hidden_by=DRAFT)
    world.skip(timedelta(days=400))
    owner.start_afresh()
    for platform in PLATFORMS:
        owner.turn_on(platform, mails_unasked=True)
    world.work()
    owner.rename(writing, slug=True, title=True, day=True)
    owner.change(writing, hidden_by="")
    owner.check_statuses()
    assert len(owner.delivered) == owner.counts["shown as published"] == len(PLATFORMS)


@pytest.mark.slow
@pytest.mark.parametrize("returns_as", [{}, pytest.param({"slug": "back"}, marks=pytest.mark.slow)])
def test_a_post_that_was_renamed_deleted_and_brought_back_is_not_mailed_again_after_a_restore(world, owner, returns_as):
    writing = written(owner, "listmonk")
    owner.back_up()
    owner.send(writing, "listmonk")
    world.work()
    owner.rename(writing, slug=True, title=True)
    owner.change(writing, is_deleted=True)
    owner.change(writing, is_deleted=False, **returns_as)
    owner.restore()
    owner.publish_by_command(writing, "listmonk")
    assert "Published" in world.command("crossposts", "pots").stdout and len(owner.delivered) == 1


@pytest.mark.parametrize(
    ("fault", "status"), [("lost reply", "published"), pytest.param("500", "failed", marks=pytest.mark.slow)]
)
def test_a_refresh_settles_a_send_that_an_outage_left_unconfirmed(world, owner, fault, status):
    writing = written(owner, "mastodon")
    service = world.services["mastodon"]
    service.fail(fault, on="POST")
    service.fail("500", on="GET", skip=1, times=20)
    owner.send(writing, "mastodon")
    world.work(timedelta(minutes=9))
    assert "Unconfirmed" in world.command("crossposts", "pots").stdout
    owner.check_statuses()
    assert owner.counts[f"shown as {status}"] == 1


def test_the_doubt_about_a_send_from_a_backup_outlasts_its_account(world, owner):
    writing = written(owner, "medium")
    owner.send(writing, "medium")
    owner.back_up()
    owner.restore()
    owner.disconnect("medium")
    owner.connect("medium")
    owner.check_statuses()
    assert owner.counts["shown as unconfirmed"] == 1
