"""A mail platform whose mails go to all of its subscribers, so that there are no lists to choose."""

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting import accounts, known_posts
from webapp.errors import PermanentError
from webapp.models import Crosspost, now


@pytest.fixture
def service(desk):
    return desk.connect("buttondown")


def test_the_dialog_names_the_subscribers_and_mails_them(desk, service, client):
    dialog = Dialog(client, dialog_url(desk.path("kiln"), do="share", account=desk.account.id))
    assert "3 subscribers" in dialog.shown
    assert "mailed to the subscribers of kiln-notes" in dialog.sentence
    dialog.confirm()
    assert (desk.crosspost().status, len(service.delivered)) == ("published", 1)


@pytest.mark.slow
@pytest.mark.parametrize(("form", "status"), [({}, "approval"), ({"mails_unasked": "on", "lists": ""}, "published")])
def test_auto_share_mails_unasked_only_with_a_yes(desk, service, client, form, status):
    assert "Mail my readers (kiln-notes)" in client.read("/blogs/pots/rules")
    client.submit(f"/blogs/pots/rules/{desk.account.id}", form)
    assert ("Mails without asking" in client.read("/blogs/pots/rules")) == bool(form)
    run_jobs()
    desk.push({f"_posts/{now():%Y-%m-%d}-glaze.md": post("Glaze")})
    assert ([each["subject"] for each in service.copies], len(service.delivered)) == (["Glaze"], len(form) // 2)
    assert [each.status for each in Crosspost.where(Crosspost.title == "Glaze")] == [status]


def test_a_schedule_offers_to_mail_without_asking_again(desk, service, client):
    form = {
        "posts": desk.post().id,
        "account": desk.account.id,
        "start": f"{now().year + 1}-01-01T10:00",
        "zone": "UTC",
    }
    assert "the subscribers of kiln-notes" in client.submit("/blogs/pots/schedule", form).text
    assert client.read(f"/accounts/{desk.account.id}/audience") == "up to 3 subscribers of kiln-notes"


def test_another_newsletter_is_another_account(desk, service):
    desk.send()
    login, service.username = known_posts.login_of(desk.account), "glazes"
    with pytest.raises(PermanentError, match="not the Buttondown account"):
        accounts.connect("buttondown", service.settings)
    accounts.disconnect(desk.account)
    assert known_posts.login_of(accounts.connect("buttondown", service.settings)) != login
