import pytest
from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.support.scheduling import YEAR


@pytest.mark.slow
def test_the_dialog_follows_the_choices_and_confirms_with_one_press(desk, request):
    toots = desk.connect("mastodon")
    page = request.getfixturevalue("page")
    page.goto(f"/blogs/pots/post?path={desk.path('kiln')}")
    opener = page.get_by_role("region", name="Mastodon").get_by_role("link", name="Share…")
    dialog = page.locator("#publish-dialog")
    opener.click()
    expect(dialog).to_contain_text("It has no description")
    page.keyboard.press("Escape")
    expect(dialog).to_have_count(0)

    opener.click()
    text, button = dialog.get_by_label("Announcement on Mastodon"), dialog.locator("#publish-confirm")
    text.fill("a" * 600)
    expect(dialog).to_contain_text("625 / 500")
    expect(button).to_be_disabled()
    text.fill("Hot {url}")
    expect(dialog).to_contain_text("27 / 500")
    dialog.get_by_label("Later").check()
    dialog.get_by_label("Date and time").fill(f"{YEAR}-01-05T09:00")
    expect(dialog).to_contain_text(f"5 Jan {YEAR}, 09:00 UTC, reaching up to 1,200 readers")
    expect(button).to_have_text("Schedule")
    dialog.get_by_label("Now", exact=True).check()
    button.click()
    eventually(lambda: toots.copies)
    assert [each["text"] for each in toots.copies] == [f"Hot {desk.url()}"]
