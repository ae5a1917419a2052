"""Posts that are published or unpublished together are followed to the site as others are."""

import pytest
from sqlalchemy import select

from tests.standins.forge import branches, merge_branch
from tests.support.bulk import committed
from tests.support.jobs import run_jobs
from tests.support.publishing import DRAFT
from tests.support.repos import post
from webapp.blogs.sync import sync_later
from webapp.messaging import transaction
from webapp.models import Job, Post, Publication, Rule, db
from webapp.models.publication import Aim, Stage
from webapp.publishing import watching

pytestmark = pytest.mark.slow
HIDDEN = "published: false\n"


@pytest.fixture(autouse=True)
def verifying(home, monkeypatch):
    monkeypatch.setenv("BLOG_MANAGER_AUTO_VERIFY", "on")


def together(client, verb, *posts):
    form = {"post": ",".join(str(each.id) for each in posts), "step": "review"}
    return committed(client, client.submit(f"/blogs/pots/keys/{verb}", form))


def stages():
    return [(each.title, each.aim, each.stage) for each in Publication.where()]


def test_each_becomes_live_and_is_later_seen_to_be_gone(press, client):
    press.write(slip=post("Slip", extra=HIDDEN))
    glaze, slip = Post.at(press.blog, DRAFT), press.post("slip")
    together(client, "publish", glaze, slip, press.post("kiln"))
    assert stages() == [("Glaze", Aim.PUBLISH, Stage.LIVE), ("Slip", Aim.PUBLISH, Stage.LIVE)]
    assert glaze.live and slip.live
    together(client, "unpublish", slip)
    assert stages()[2:] == [("Slip", Aim.UNPUBLISH, Stage.LIVE)]
    assert slip.live is False


def test_many_are_looked_for_in_one_visit(press, client, monkeypatch):
    monkeypatch.setattr(watching, "MAX_WATCHED", 1)
    press.write(slip=post("Slip", extra=HIDDEN))
    together(client, "publish", Post.at(press.blog, DRAFT), press.post("slip"))
    press.tick()
    assert [stage for _, _, stage in stages()] == [Stage.LIVE, Stage.LIVE]
    assert "watch_site" not in db.session.scalars(select(Job.kind)).all()


def test_they_wait_for_a_pull_request(press, client):
    press.blog.opens_pull_requests = True
    together(client, "publish", Post.at(press.blog, DRAFT))
    assert stages() == [("Glaze", Aim.PUBLISH, Stage.MERGING)]
    merge_branch(press.repo, *branches(press.repo), "squash")
    sync_later(press.blog)
    run_jobs()
    press.tick()
    run_jobs()
    assert stages() == [("Glaze", Aim.PUBLISH, Stage.LIVE)]


def test_a_post_that_fails_does_not_keep_the_others_from_being_followed(press, client):
    press.write(slip=post("Slip", extra=HIDDEN))
    press.schedule()
    assert together(client, "publish", Post.at(press.blog, DRAFT), press.post("slip")).state == "failed"
    assert stages()[1:] == [("Slip", Aim.PUBLISH, Stage.LIVE)]


def test_a_command_needs_a_yes_before_auto_share_may_send(press, cli):
    press.write(slip=post("Slip", extra=HIDDEN))
    press.connect("devto")
    db.session.add(Rule(blog=press.blog, platform="devto", account=press.account))
    transaction.commit()
    command, before = ("set", "pots", "published", "true", "--path", "slip"), press.repo.subjects()
    refusal = cli(*command, fails=True).stderr
    assert "Auto-share may then send 1 post to Dev.to" in refusal and "Add --yes" in refusal
    assert press.repo.subjects() == before
    cli(*command, "--yes")
    assert "published: true" in press.repo.text(press.path("slip"))
