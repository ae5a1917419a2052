"""The Publish dialog, from a draft to its cross-posts."""

from datetime import timedelta

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.editor import Tab
from tests.support.jobs import run_jobs
from tests.support.repos import post
from tests.support.scheduling import YEAR
from webapp.automation import rules
from webapp.crossposting import accounts
from webapp.messaging import transaction
from webapp.models import Crosspost, Post, Publication, now
from webapp.publishing import actions

DRAFT = "_drafts/glaze.md"
LATER = f"{YEAR}-01-05T09:00"
slow = pytest.mark.slow


@pytest.fixture
def open_dialog(desk, client):
    return lambda path=None, **query: Dialog(client, dialog_url(path or desk.path("kiln"), **query))


@pytest.fixture
def draft(desk):
    """A draft whose URL holds its date, so that publishing moves both its file and its URL."""
    desk.push({"_config.yml": "permalink: /:year/:month/:day/:title/\n", DRAFT: "---\ntitle: Glaze\n---\nA dip.\n"})


def connect(desk, name, **changes):
    return desk.connect(name, **changes), desk.account


def only(model):
    transaction.commit()
    [record] = model.where()
    return record


def fall_due(publication):
    """Let the time come, which unlike moving it leaves a mail's yes."""
    publication.due_at = now()
    if publication.job:
        publication.job.run_at = now()
    transaction.commit()
    run_jobs()


@slow
def test_a_draft_is_published_and_then_shared_as_the_sentence_says(desk, draft, open_dialog):
    (lists, mail), (toots, mastodon), (_, devto) = (connect(desk, name) for name in ("listmonk", "mastodon", "devto"))
    dialog = open_dialog(DRAFT)
    host = desk.site.url.removeprefix("http://")
    assert dialog.sentence == f"“Glaze” will be published on {host} now, and shared nowhere else."
    assert dialog.form[f"text-{mastodon.id}"] == "Glaze\n\n{url}"

    dialog.tick(mail, text="A new glaze").tick(mastodon, text="Look! {url}").tick(devto, delay=180).press()
    assert (Publication.where(), "Nothing has been done yet" in dialog.shown) == ([], True)
    assert dialog.sentence == (
        f"“Glaze” will be published on {host} now; once that is live, it will be mailed to the subscribers of Readers, "
        "announced on Mastodon and shared on Dev.to 3 hours later, reaching up to 1,240 readers at the last count, "
        "and an unknown number on Dev.to."
    )
    dialog.confirm()
    published = only(Publication).post
    assert (published.draft, published.path.startswith("_posts/")) == (False, True)
    assert [each["text"] for each in toots.copies] == [f"Look! {published.url}"]
    assert [each["subject"] for each in lists.delivered] == ["A new glaze"]
    assert Crosspost.find(published, devto).status == "scheduled"


@slow
@pytest.mark.parametrize("edited", [False, True])
def test_a_scheduled_mail_goes_unless_the_text_was_edited_after_the_yes(desk, draft, client, open_dialog, edited):
    lists, mail = connect(desk, "listmonk")
    open_dialog(DRAFT).at(LATER).tick(mail).confirm()
    if edited:
        Tab(client, DRAFT).type("A dip", "A long dip").press("save")
    assert ("The text has changed since you approved" in open_dialog(DRAFT).shown) == edited
    fall_due(only(Publication))
    crosspost = only(Crosspost)
    assert (len(lists.delivered), crosspost.status) == ((0, "approval") if edited else (1, "published"))
    assert ("The text has changed" in crosspost.note) == edited


@slow
def test_a_schedule_is_edited_moved_and_cancelled_in_the_same_dialog(desk, draft, client, open_dialog):
    (_, mail), (_, mastodon) = connect(desk, "listmonk"), connect(desk, "mastodon")
    open_dialog(DRAFT).at(LATER).tick(mastodon, text="Soon {url}", delay=60).tick(mail).confirm()
    dialog = open_dialog(DRAFT)
    assert (dialog.form["at"], dialog.form[f"text-{mastodon.id}"]) == (LATER, "Soon {url}")
    assert f"5 Jan {YEAR}, 09:00 UTC" in dialog.sentence

    actions.move(only(Publication), now() + timedelta(days=3))
    assert dialog.press().status_code == 409
    assert "You have not approved the mail for this time" in dialog.shown
    dialog.at(f"{YEAR}-02-01T10:00").untick(mastodon).confirm()
    publication = only(Publication)
    assert (publication.due_at.month, publication.declined) == (2, [mastodon.id])
    assert publication.shares[0].approval.at == publication.due_at
    assert "Cancel the schedule" in open_dialog(DRAFT).shown


@slow
@pytest.mark.parametrize("change", ["text", "lists"])
def test_nothing_is_confirmed_that_was_not_shown(desk, open_dialog, change):
    lists, mail = connect(desk, "listmonk")
    dialog = open_dialog(account=mail.id)
    if change == "text":
        desk.write(kiln=post("Kiln", body="Other words."))
    else:
        accounts.set_blog_settings(mail, desk.blog, {"list_ids": "1 2"})
    assert dialog.press().status_code == 409
    run_jobs()
    assert ("have changed since this was shown" in dialog.shown, lists.copies) == (True, [])


def test_a_live_post_is_shared_once_and_its_ticks_are_remembered(desk, open_dialog):
    toots, mastodon = connect(desk, "mastodon")
    dialog = open_dialog()
    assert (dialog.press().status_code, dialog.sentence) == (422, "Choose where to share it.")
    dialog.tick(mastodon).confirm()
    assert dialog.press().status_code == 409
    assert (len(toots.copies), open_dialog().ticked) == (1, set())
    desk.write(slip=post("Slip"))
    assert open_dialog(desk.path("slip")).ticked == {mastodon.id}


@slow
def test_a_text_over_the_limit_and_a_time_that_has_passed_are_refused(desk, open_dialog):
    _, bluesky = connect(desk, "bluesky")
    dialog = open_dialog().tick(bluesky, text="👩‍🎨" * 10 + "a" * 300)
    assert dialog.press().status_code == 422
    assert "and the limit is 300" in dialog.shown
    assert dialog.tick(bluesky, text="").at("2001-01-01T09:00").press().status_code == 422
    assert "That time has passed" in dialog.shown
    dialog.at(LATER).confirm()
    assert only(Crosspost).send_at.isoformat().startswith(LATER)


@slow
def test_an_update_starts_with_the_crossposts_to_update_and_mails_no_one(desk, client, open_dialog):
    articles, devto = connect(desk, "devto")
    lists, mail = connect(desk, "listmonk")
    desk.write(slip=post("Slip"))
    open_dialog(desk.path("slip")).tick(mail).confirm()
    open_dialog(account=devto.id).confirm()
    Tab(client, desk.path("kiln")).type("Some", "Better").press("save")
    assert "Your changes in the editor are not part of this" in open_dialog(do="share").shown

    dialog = open_dialog()
    assert dialog.sentence.endswith("now; once that is live, it will be updated on Dev.to.")
    dialog.confirm()
    assert ("Better words" in articles.copies[0]["body_markdown"], len(lists.delivered)) == (True, 1)


@slow
def test_unpublishing_says_what_stays_elsewhere(desk, open_dialog):
    for name in ("mastodon", "listmonk"):
        desk.connect(name)
        desk.send()
    post_id = desk.post().id
    dialog = open_dialog(do="unpublish")
    assert "Mastodon It stays up, unless you remove it there . Listmonk The mail cannot be taken back." in dialog.shown
    assert dialog.sentence.endswith("now, and kept as a draft; what went out on Mastodon and Listmonk stays.")
    dialog.confirm()
    assert Post.get(post_id).draft


@slow
def test_auto_share_starts_ticked_and_yields_to_the_owner(desk, draft, open_dialog):
    toots, mastodon = connect(desk, "mastodon")
    rules.turn_on(desk.blog, mastodon, rules.RuleOptions([]))
    run_jobs()
    open_dialog(DRAFT).untick(mastodon).confirm()
    assert (only(Publication).stage, toots.copies) == ("live", [])


@slow
def test_the_checks_read_the_latest_text(desk, draft, client, open_dialog):
    body = "Cone TK. [Old](/2024/05/04/kiln/) [gone](/2024/05/04/klin/) ![](https://i.example/a.png) `TK` ![A](b.png)"
    Tab(client, DRAFT).type("A dip.", body).press("save")
    shown = open_dialog(DRAFT).shown
    assert shown.count("A TK is left in “Cone TK. Old gone") == 1
    assert (shown.count("No post has the URL"), shown.count("has no alt text")) == (1, 1)
    assert "The image b.png is not in the repository" in shown
    assert "It has no description" in shown


@pytest.mark.parametrize(("written", "shown"), [("", "2024 Another"), (" 09:30:00 +0000", "2024, 09:30 UTC")])
def test_a_date_is_shown_with_a_time_only_if_it_has_one(desk, open_dialog, written, shown):
    desk.write(kiln=f"---\ntitle: Kiln\ndate: 2024-05-04{written}\npublished: false\n---\nHot.\n")
    dialog = open_dialog()
    dialog.form["date"] = f"2024-05-04{written}"
    dialog.press()
    assert f"4 May {shown}" in dialog.shown.partition("Dated")[2][:40]
