"""The palette, toasts, waiting buttons and the phone's navigation, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.support.repos import JEKYLL, post

pytestmark = pytest.mark.slow

POSTS = {
    **JEKYLL,
    "_posts/2020-01-01-a.md": post("Wood firing", "kiln"),
    "_posts/2020-01-02-b.md": post("Glazes", "kilns"),
}


def test_the_palette_opens_what_was_typed_and_remembers_it(make_blog, page):
    make_blog(POSTS)
    page.goto("/activity")
    page.keyboard.press("Control+k")
    page.keyboard.type("wood")
    page.keyboard.press("Enter")
    page.wait_for_url("**/post?path=*/2020-01-01-a.md")

    page.goto("/blogs/pots/tags")
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option", selected=True).filter(has_text="Wood firing")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("option", selected=True).filter(has_text="Glazes")).to_be_visible()
    page.keyboard.type("sync")
    with page.expect_request("**/scan"):
        page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_toast_waits_while_it_is_attended_and_does_not_come_back(make_blog, page):
    make_blog(POSTS)
    page.clock.install()
    page.goto("/blogs/pots/tags")
    page.get_by_role("button", name="Merge", exact=True).first.click()
    toast = page.locator(".toasts .job", has_text="Changed 1 post.")
    toast.hover()
    page.clock.run_for(20_000)
    expect(toast).to_be_visible()
    page.keyboard.press("u")
    expect(toast.get_by_role("button", name="Undo")).to_be_focused()

    page.get_by_role("heading", level=1).click()
    page.clock.run_for(20_000)
    expect(toast).to_be_hidden()
    page.goto("/blogs/pots/posts")
    expect(toast).to_be_hidden()


def test_a_button_shows_that_it_waits_and_fires_once_after_back_too(make_blog, page):
    make_blog(POSTS)
    held = []
    page.goto("/blogs/pots/posts")
    page.route("**/scan", lambda route: held.append(route))
    sync = page.get_by_role("button", name="Sync")
    expect(sync).to_have_attribute("data-htmx-powered", "true")
    sync.press("Enter")
    eventually(lambda: page.title() and held)  # Playwright calls the route's handler only while it is being asked.
    expect(sync).to_have_attribute("aria-busy", "true")
    sync.press("Enter")
    expect(sync).to_have_attribute("aria-busy", "true")
    held.pop().continue_()
    expect(sync).not_to_have_attribute("aria-busy", "true")
    assert held == []
    page.unroute("**/scan")

    page.goto("/blogs/pots/settings")
    button = page.get_by_role("button", name="Make a webhook secret")
    expect(button).not_to_have_attribute("aria-busy", "true")
    for _ in range(2):
        presses = """button => {
            let sent = 0;
            addEventListener("submit", (event) => (sent += !event.defaultPrevented));
            button.click();
            button.click();
            button.form.requestSubmit();
            return [sent, button.ariaBusy];
        }"""
        with page.expect_navigation():
            assert button.evaluate(presses) == [1, "true"]
        page.go_back()
        expect(button).not_to_have_attribute("aria-busy", "true")


def test_on_a_phone_the_navigation_is_a_drawer_and_edit_is_in_reach(make_blog, page):
    make_blog(POSTS)
    page.set_viewport_size({"width": 380, "height": 700})
    page.goto("/")
    page.get_by_role("button", name="Menu").click()
    expect(page.get_by_role("link", name="Settings")).to_have_count(1)
    page.get_by_role("link", name="Posts", exact=True).click()
    expect(page.get_by_role("link", name="Edit Glazes")).to_be_in_viewport()
