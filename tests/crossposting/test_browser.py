import pytest
from playwright.sync_api import expect

from tests.standins.server import Reply


@pytest.mark.slow
def test_publish_fails_and_retry_publishes_without_a_reload(desk, request):
    service = desk.connect("devto")
    service.fail(Reply(422, {"error": "Title <b>is</b> silly"}), on="POST")
    page = request.getfixturevalue("page")
    listing = page.context.new_page()
    listing.goto("/blogs/pots/posts")
    page.goto(f"/blogs/pots/post?path={desk.path('kiln')}")
    loads = []
    page.on("load", loads.append)

    card = page.get_by_role("region", name="Dev.to")
    card.get_by_role("button", name="Publish").dblclick()
    expect(card.get_by_role("status")).to_have_text("Failed")
    expect(card).to_contain_text("Dev.to refused: Title <b>is</b> silly")
    expect(listing.get_by_role("link", name="Dev.to: failed")).to_be_visible()
    card.get_by_role("button", name="Retry").click()
    expect(card.get_by_role("status")).to_have_text("Published")
    expect(listing.get_by_role("link", name="Dev.to: published")).to_be_visible()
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
