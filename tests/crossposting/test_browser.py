import pytest
from playwright.sync_api import expect

from tests.standins.server import Reply
from tests.support.processes import eventually
from tests.support.scheduling import YEAR


@pytest.mark.slow
def test_a_share_fails_and_retry_publishes_without_a_reload(desk, request):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": "Title <b>is</b> silly"}), on="POST")
    page = request.getfixturevalue("page")
    listing = page.context.new_page()
    listing.goto("/blogs/pots/posts")
    page.goto(f"/blogs/pots/post?path={desk.path('kiln')}")
    card = page.get_by_role("region", name="Dev.to")
    card.get_by_role("link", name="Share…").click()
    with page.expect_event("load"):
        page.get_by_role("button", name="Share now").click()
    expect(card.get_by_role("status")).to_have_text("Failed")
    loads = []
    page.on("load", loads.append)
    expect(card).to_contain_text("Dev.to refused: Title <b>is</b> silly")
    expect(listing.get_by_role("link", name="Dev.to: failed")).to_be_visible()
    card.get_by_role("button", name="Retry").click()
    expect(card.get_by_role("status")).to_have_text("Shared")
    expect(listing.get_by_role("link", name="Dev.to: shared")).to_be_visible()
    assert (loads, len(service.copies)) == ([], 1)


@pytest.mark.slow
def test_a_story_is_copied_as_rich_text(desk, request):
    desk.connect("medium", token="", url="")
    desk.send()
    page = request.getfixturevalue("page")
    page.context.grant_permissions(["clipboard-read"])
    page.goto(desk.page())
    page.get_by_role("button", name="Copy as rich text").click()
    copied = page.evaluate("async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()")
    assert "Kiln</h1>" in copied


@pytest.mark.slow
def test_the_mail_and_schedule_pages_ask_listmonk_once_they_show(desk, request):
    service = desk.connect("listmonk")
    page = request.getfixturevalue("page")
    page.goto(f"/blogs/pots/schedule?post={desk.post().id}&account={desk.account.id}")
    yes = page.get_by_label("Mail up to 40 subscribers of Readers without asking")
    yes.check()
    page.get_by_label("At", exact=True).fill(f"{YEAR}-01-05T09:00")
    expect(page.get_by_text(f"5 Jan {YEAR}")).to_be_visible()
    expect(yes).to_be_checked()

    page.goto(desk.mail_page())
    expect(page.get_by_text("up to 40 subscribers of Readers")).to_be_visible()
    page.get_by_role("button", name="Send the mail").click()
    eventually(lambda: service.delivered)
