import pytest
from playwright.sync_api import expect

from tests.support.digests import bring_due, digests, mailed
from tests.support.processes import eventually
from tests.support.repos import post


@pytest.mark.slow
def test_a_monthly_digest_is_approved_and_confirmed_once_across_restarts(desk, request, start):
    desk.write(glaze=post("Glaze"))
    service = desk.connect("listmonk")
    page, server = request.getfixturevalue("page"), request.getfixturevalue("server")
    port = server.url.rpartition(":")[2]

    page.goto("/blogs/pots/digests")
    page.get_by_label("Every month").check()
    expect(page.get_by_label("Day of the week")).to_be_hidden()
    page.get_by_label("Start with the posts since").fill("2024-05-01")
    page.get_by_label("Subject").fill("The month in pots")
    page.get_by_role("button", name="Turn on").click()
    expect(page.get_by_text("Asks before each mail")).to_be_visible()

    server.kill()
    bring_due()
    server = start("serve", "--port", port).wait_until_healthy()
    eventually(lambda: [each.status for each in digests()] == ["approval"], 60)
    page.goto("/")
    page.locator("#attention").get_by_role("link", name="The month in pots").click()
    expect(page.frame_locator("iframe").get_by_role("heading", name="Glaze")).to_be_visible()
    page.get_by_label("Introduction").fill("A good month.")
    page.get_by_label("Subject").focus()
    expect(page.frame_locator("iframe").get_by_text("A good month.")).to_be_visible()
    page.get_by_role("link", name="Send…").click()
    expect(page.get_by_text("up to 40 subscribers of Readers")).to_be_visible()
    service.per_sync = 0  # The mails leave only once the app is back.
    page.get_by_role("button", name="Send the mail").click()
    eventually(lambda: service.delivered)

    server.kill()
    service.per_sync = 40
    bring_due()
    start("serve", "--port", port).wait_until_healthy()
    page.reload()
    expect(page.get_by_role("region", name="Listmonk").get_by_role("status")).to_have_text("Mailed", timeout=90_000)
    page.goto("/activity")
    expect(page.get_by_text("No post has gone live since the last")).to_be_visible(timeout=60_000)
    assert (len(digests()), len(service.copies), mailed(service)) == (1, 1, [["glaze", "kiln"]])
