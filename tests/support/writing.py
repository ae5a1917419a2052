"""The text area in a browser."""

from playwright.sync_api import expect


def open_editor(page, address):
    page.goto(address)
    expect(page.locator("#writing.ready")).to_be_visible()


def text_of(page):
    """The text as the form would send it."""
    return page.evaluate("new FormData(document.getElementById('editor')).get('body')")


def commit(page):
    page.locator("#commit").click()
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
