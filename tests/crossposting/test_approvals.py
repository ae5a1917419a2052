"""A mail needs a yes that was given for its text, its lists and its time."""

from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.standins.server import Reply
from tests.support.jobs import run_due, run_jobs
from tests.support.repos import post
from webapp.crossposting import actions
from webapp.models import now

NEXT_WEEK = now() + timedelta(days=7)
FOREVER = timedelta(days=90)
POTTERS = [{"id": 2, "name": "Potters"}]


@pytest.fixture
def service(desk):
    return desk.connect("listmonk")


def publish(desk):
    return "publish", "pots", desk.path("kiln"), "--to", "listmonk"


def choose_potters(desk, client):
    client.submit(f"/accounts/{desk.account.id}/blogs/pots", {"list_ids": ["2"]})
    run_jobs()


@pytest.mark.slow
def test_no_option_of_publish_changes_a_scheduled_mail_before_the_yes(desk, service, cli):
    crosspost = desk.send(at=NEXT_WEEK)
    before = crosspost.approval
    refused = cli(*publish(desk), "--anyway", "--overwrite", "--again", fails=True).stderr
    assert ("now, instead of" in refused, "Nothing was sent" in refused) == (True, True)
    assert "Scheduled" in cli(*publish(desk), "--draft", fails=True).stderr
    run_jobs()
    assert (crosspost.status, crosspost.job.run_at, crosspost.approval) == ("scheduled", NEXT_WEEK, before)
    assert (crosspost.deployed_url, service.copies) == (None, [])
    desk.site.status = 403
    cli(*publish(desk), "--anyway", "--yes")
    assert len(service.delivered) == 1


@pytest.mark.parametrize(
    ("change", "reason"), [("text", "text has changed"), ("lists", "lists have changed"), ("time", "been moved")]
)
def test_a_scheduled_mails_yes_lapses_visibly(desk, service, client, change, reason):
    crosspost = desk.send(at=NEXT_WEEK)
    if change == "text":
        desk.write(kiln=post("Kiln", "clay", "Other words."))
    elif change == "lists":
        choose_potters(desk, client)
    else:
        actions.reschedule(crosspost, NEXT_WEEK + timedelta(hours=1))
    home = client.read("/")
    assert (crosspost.status, "Waiting for your approval" in home, reason in home) == ("scheduled", True, True)
    run_jobs(within=FOREVER)
    assert (crosspost.status, service.delivered) == ("approval", [])


@pytest.mark.slow
def test_a_yes_outlasts_a_retag_and_a_lapsed_one_can_be_given_again_for_its_date(desk, service, open_mail):
    crosspost = desk.send(at=NEXT_WEEK)
    desk.write(kiln=post("Kiln", "mud"))
    assert crosspost.label == "Scheduled"
    desk.write(kiln=post("Kiln", "mud", "Other words."))
    open_mail()[1]("Mail it on")
    assert (crosspost.label, crosspost.job.run_at, service.copies) == ("Scheduled", NEXT_WEEK, [])
    run_jobs(within=FOREVER)
    assert ["Other words." in each["body"] for each in service.delivered] == [True]


def test_a_change_after_the_page_was_shown_is_not_mailed(desk, service, client, open_mail):
    _, confirm = open_mail()
    desk.write(kiln=post("Kiln", "clay", "Other words."))
    confirm()
    assert (desk.crosspost().status, service.delivered) == ("approval", [])
    assert "text has changed" in client.read(desk.page())
    assert client.submit(desk.mail_page()).status_code == 422


@pytest.mark.slow
def test_a_change_while_the_site_deploys_is_not_mailed(desk, service):
    desk.site.status = 404
    crosspost = desk.ask()
    run_due()
    desk.site.status = 200
    desk.write(kiln=post("Kiln", "clay", "Other words."))
    assert (crosspost.status, service.delivered) == ("approval", [])


def test_a_retry_long_after_the_yes_asks_again(desk, service, press):
    service.fail(Reply(400, {"message": "No."}), on="POST")
    crosspost = desk.send()
    crosspost.approval = replace(crosspost.approval, at=now() - timedelta(days=2))
    press(desk.page(), "Retry")
    assert (crosspost.status, "has passed" in crosspost.note, service.delivered) == ("approval", True, [])


def test_a_retry_after_the_lists_were_changed_here_asks_again(desk, service, client, press, open_mail):
    service.fail(Reply(400, {"message": "No."}), on="POST")
    crosspost = desk.send()
    choose_potters(desk, client)
    press(desk.page(), "Retry")
    assert (crosspost.status, service.delivered) == ("approval", [])
    words, confirm = open_mail()
    confirm()
    assert ("of Potters" in words, [each["lists"] for each in service.delivered]) == (True, [POTTERS])


def test_the_question_names_the_lists_that_the_campaign_really_has(desk, service, open_mail, cli):
    crosspost = desk.send(approved=False)
    _, confirm_readers = open_mail()
    service.copies[0]["lists"] = POTTERS
    confirm_readers()
    assert (crosspost.status, "not the ones" in crosspost.note, service.delivered) == ("approval", True, [])
    assert "of Potters" in cli(*publish(desk), fails=True).stderr
    words, confirm = open_mail()
    confirm()
    assert ("of Potters" in words, [each["lists"] for each in service.delivered]) == (True, [POTTERS])


def test_an_edit_on_the_platform_after_the_yes_is_not_mailed(desk, service):
    desk.send(approved=False)
    crosspost = desk.send(at=NEXT_WEEK)
    service.copies[0]["body"] += "<p>Half a thought</p>"
    run_jobs(within=FOREVER)
    assert (crosspost.status, service.delivered) == ("approval", [])


@pytest.mark.parametrize("choice", ["Overwrite", "Keep it as it is"])
def test_an_introduction_added_on_the_platform_is_replaced_only_by_choice(
    desk, service, client, press, open_mail, choice
):
    desk.send(approved=False)
    service.copies[0]["body"] = "<p>Dear friends</p>\n" + service.copies[0]["body"]
    desk.write(kiln=post("Kiln", "clay", "Other words."))
    words, confirm = open_mail()
    confirm()
    assert ("which to keep" in words, "Dear friends" in service.copies[0]["body"], service.delivered) == (
        True,
        True,
        [],
    )
    assert "-<p>Dear friends</p>" in client.read(desk.page())
    press(desk.page(), choice)
    if choice != "Overwrite":
        words, confirm = open_mail()
        assert "That version is mailed" in words
        confirm()
    [mail] = service.delivered
    assert ("Dear friends" in mail["body"], "Other words." in mail["body"]) == (
        choice != "Overwrite",
        choice == "Overwrite",
    )


@pytest.mark.slow
def test_an_edited_campaign_is_never_deleted(desk, service, press, open_mail):
    desk.send(approved=False)
    service.copies[0]["body"] += "<p>Dear friends</p>"
    desk.send(at=NEXT_WEEK)
    press(desk.page(), "Cancel")
    service.smtp_accepts = 0
    open_mail()[1]()
    assert (desk.crosspost().status, ["Dear friends" in each["body"] for each in service.copies]) == ("failed", [True])
    service.smtp_accepts = 40
    press(desk.page(), "Retry")
    assert (desk.crosspost().status, service.delivered) == ("approval", [])


def test_the_page_shows_without_asking_listmonk_and_offers_no_yes_until_it_has(desk, client):
    service = desk.connect("listmonk")
    service.calls.clear()
    page = client.get(desk.mail_page()).text
    assert service.calls == [] and "Asking Listmonk" in page and "Send the mail" not in page
    assert f'hx-get="{desk.mail_page()}?question=1"' in page
