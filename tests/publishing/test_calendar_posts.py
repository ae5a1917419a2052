"""Posts on the calendar: where each is shown, moving one, and starting one for a day."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.client import visible
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post
from webapp.editing.edit import Edit
from webapp.messaging import transaction
from webapp.models import Blog, Publication, now
from webapp.publishing import actions

YEAR = now().year + 2
JULY = f"{YEAR}-07"
GLAZE, KILN = "_drafts/glaze.md", "_posts/2020-03-04-kiln.md"
MOVE = "/calendar/drafts/pots/move?path="
POSTS = {
    **JEKYLL,
    KILN: post("Kiln"),
    GLAZE: post("Glaze", extra=f"date: {JULY}-10 18:30:00 +0200\n"),
    "_drafts/undated.md": post("Undated"),
    f"_posts/{JULY}-20-slip.md": post("Slip"),
    "about.md": post("About", extra="date: 2020-03-04\n"),
}


@pytest.fixture
def repo(make_blog):
    return make_blog(POSTS)[1]


def days(client, month=JULY, **query):
    """What the month shows on each day that has anything."""
    page = client.get("/calendar", query_string={"month": month, **query}).text
    cells = re.findall(r'data-day="([\d-]+)".*?</span></a>(.*?)</li>', page, re.DOTALL)
    return {day[5:]: visible(cell) for day, cell in cells if visible(cell)}


def schedule(day):
    publication = actions.ask(Blog.named("pots"), GLAZE, at=datetime(YEAR, 7, day, 23, 30, tzinfo=UTC))
    transaction.commit()
    return publication


def test_posts_and_dated_drafts_are_on_their_days_and_only_a_draft_can_be_dragged(client, repo):
    assert days(client) == {"07-10": "Glaze Draft", "07-20": "Slip Future"}
    assert days(client, "2020-03") == {"03-04": "Kiln Published"}
    assert client.get(f"/calendar?month={JULY}").text.count("data-move=") == 1
    assert "it will need a rebuild then" in client.read("/calendar", day=f"{JULY}-20")
    assert "is changed in the editor" in client.submit(MOVE + KILN, {"at": "2020-03-05"}).text
    assert "Give a date" in client.submit(MOVE + GLAZE, {"at": "0001-01-01"}).text


@pytest.mark.slow
def test_a_full_day_leads_to_its_list_and_the_blogs_can_be_told_apart(client, repo, make_blog):
    make_blog({**JEKYLL, **{f"_posts/2020-03-04-{name}.md": post(name) for name in "ABCD"}}, "pans")
    assert days(client, "2020-03")["03-04"].endswith("Published · pans 2 more")
    assert client.read("/calendar", day="2020-03-04").partition("Wednesday 4 March")[2].count("Published") == 5
    assert days(client, "2020-03", blog="pots") == {"03-04": "Kiln Published"}


@pytest.mark.slow
def test_moving_a_draft_commits_its_day_and_nothing_else(client, repo):
    for day in (12, 14):
        client.submit(MOVE + GLAZE, {"at": f"{JULY}-{day}"})
        assert days(client)[f"07-{day}"] == "Glaze Draft"
    run_jobs()
    assert repo.text(GLAZE) == POSTS[GLAZE].replace(f"{JULY}-10", f"{JULY}-14")
    assert list(days(client)) == ["07-14", "07-20"]
    assert "Move the draft “Glaze”" in client.read("/activity")


@pytest.mark.slow
def test_moving_a_draft_commits_no_unfinished_work(client, repo):
    edit = Edit.open(Blog.named("pots"), GLAZE)
    edit.fields = replace(edit.fields, body="Half a thought")
    edit.save_anew()
    client.submit(MOVE + GLAZE, {"at": f"{YEAR}-08-20"})
    run_jobs()
    assert repo.text(GLAZE) == POSTS[GLAZE]
    assert (list(days(client)), days(client, f"{YEAR}-08")) == (["07-20"], {"08-20": "Glaze Draft"})
    assert "Half a thought" in client.get("/blogs/pots/edit", query_string={"path": GLAZE}).text


@pytest.mark.slow
def test_a_scheduled_draft_is_shown_once_on_the_owners_day_until_it_is_cancelled(client, repo):
    client.submit("/settings/time-zone", {"zone": "Asia/Tokyo"})
    publication = schedule(2)
    assert days(client) == {"07-03": "Glaze 08:30 · Scheduled", "07-20": "Slip Future"}
    assert "Coming up Scheduled Glaze" in client.read("/calendar")
    actions.cancel(publication)
    assert list(days(client)) == ["07-10", "07-20"]


@pytest.mark.slow
def test_a_post_that_was_shared_on_its_own_day_names_where(client, desk):
    today = now().date()
    desk.write(kiln=post("Kiln", extra=f"date: {today} 00:00:00 +0000\n"))
    desk.connect("mastodon")
    crosspost = desk.send()
    crosspost.published_at = datetime(today.year, today.month, today.day, tzinfo=UTC)
    assert re.fullmatch(r"Kiln \w+ Shared to Mastodon.*", days(client, f"{today:%Y-%m}")[f"{today:%m-%d}"])


@pytest.mark.slow
def test_dragging_and_the_keyboard_move_things_and_a_click_starts_a_post(client, repo, page):
    def on(day):
        return page.locator(f"#day-{JULY}-{day}")

    page.set_viewport_size({"width": 1400, "height": 1400})  # So that no toast covers a day.
    page.goto(f"/calendar?month={JULY}")
    on(10).locator(".entry").drag_to(on(12))
    expect(on(12)).to_contain_text("Glaze")
    expect(on(12).locator("[data-kind=post]")).to_be_visible()  # The date has been committed.

    publication = schedule(15)
    on(15).locator(".entry").drag_to(on(16))
    expect(on(16)).to_contain_text("23:30 · Scheduled")
    on(16).get_by_label("Move Glaze").focus()
    page.keyboard.press("Enter")
    page.get_by_label("When").fill("2020-01-01T09:00")
    page.keyboard.press("Enter")
    expect(page.locator("#mover")).to_contain_text("has passed")
    page.get_by_label("When").fill(f"{JULY}-17T09:00")
    page.keyboard.press("Enter")
    expect(on(17).get_by_label("Move Glaze")).to_be_focused()
    transaction.commit()
    assert Publication.get(publication.id).due_at == datetime(YEAR, 7, 17, 9, tzinfo=UTC)

    on(25).click()
    page.get_by_label("Title").fill("Raku")
    page.get_by_role("button", name="Start writing").click()
    expect(page).to_have_url(re.compile(r"/edit\?"))
    assert days(client)["07-25"] == "Raku Draft"

    page.set_viewport_size({"width": 380, "height": 700})
    page.goto(f"/calendar?month={JULY}")
    expect(page.locator(".day:visible")).to_have_count(3)
    page.get_by_label("Move Raku").click()
    page.get_by_label("When").fill(f"{JULY}-26")
    page.get_by_role("button", name="Save").click()
    expect(on(26)).to_contain_text("Raku")
