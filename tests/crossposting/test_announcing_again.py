"""A post is announced again only on purpose."""

from datetime import timedelta

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.jobs import run_jobs
from tests.support.scheduling import YEAR
from webapp.errors import PermanentError
from webapp.models import now
from webapp.models.publication import Purpose, Share
from webapp.publishing import sharing

pytestmark = pytest.mark.slow


def again(desk, client):
    return Dialog(client, dialog_url(desk.path("kiln"), do="again", account=desk.account.id))


@pytest.mark.parametrize("name", ["mastodon", "bluesky"])
def test_it_is_announced_again_once_and_the_first_stays_on_record(desk, client, name):
    service = desk.connect(name)
    first_url = desk.send().url
    assert Dialog(client, dialog_url(desk.path("kiln"), account=desk.account.id)).ticked == set()
    dialog = again(desk, client)
    assert f"announced again on {desk.account.label}" in dialog.sentence
    dialog.confirm()
    assert dialog.press().status_code == 409
    desk.send()
    desk.refresh()

    crosspost = desk.crosspost()
    assert (len(service.copies), crosspost.status) == (2, "published")
    assert [each.url for each in crosspost.announcements] == [first_url] != [crosspost.url]
    assert "Earlier announcement" in client.read(desk.page())


def test_a_share_that_is_started_twice_announces_once(desk):
    service = desk.connect("mastodon")
    share = Share(desk.account.id, purpose=Purpose.AGAIN, follows=desk.send().status_at)
    sharing.start(desk.post(), share, None)
    run_jobs()
    with pytest.raises(PermanentError, match="moved on"):
        sharing.start(desk.post(), share, None)
    assert len(service.copies) == 2


def test_a_lost_reply_finds_the_new_announcement_and_never_an_old_one(desk, client):
    service = desk.connect("mastodon")
    desk.send()
    service.add(f"By hand {desk.url()}", created_at=(now() - timedelta(days=2)).isoformat())
    service.fail("lost reply", on="POST")
    again(desk, client).confirm()
    assert (len(service.copies), desk.crosspost().remote_id) == (3, service.copies[-1]["id"])


def test_cancelling_goes_back_to_the_earlier_announcement(desk, client, press):
    service = desk.connect("mastodon")
    first_url = desk.send().url
    again(desk, client).at(f"{YEAR}-01-05T09:00").confirm()
    press(desk.page(), "Cancel")
    crosspost = desk.send()
    assert (crosspost.status, crosspost.url, crosspost.announcements) == ("published", first_url, [])
    assert len(service.copies) == 1
