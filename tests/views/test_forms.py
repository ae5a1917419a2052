"""A refused form stays on its page, with the reason and with all that was entered."""

import re

import pytest
from playwright.sync_api import expect
from werkzeug.datastructures import MultiDict

from tests.support.client import visible
from webapp.views.refill import refill

FILES = {"posts/glaze.md": "---\ntitle: Glaze\ntags: [clay]\n---\nWords.\n"}


def test_without_javascript_the_page_comes_back_filled_in(client, make_blog):
    make_blog(FILES)
    page = "http://localhost/blogs/pots/post?path=posts/glaze.md"
    reply = client.submit(page.replace("/post?", "/translate?"), {"locale": "French"}, headers={"Referer": page})
    assert reply.status_code == 422
    assert "Words." in visible(reply.text)
    assert "form-error" in reply.text
    assert 'value="French"' in reply.text

    again = {"locale": "German", "form_page": re.search('name="form_page" value="([^"]*)"', reply.text)[1]}
    reply = client.submit(reply.request.url, again, headers={"Referer": reply.request.url})
    assert 'value="German"' in reply.text


@pytest.mark.parametrize("page", ["//elsewhere.example/add", "http://[/add", "/\\x", "/ws", "/é?é", "\0", "/rq/"])
def test_whatever_a_form_names_as_its_page_the_reason_is_shown(client, page):
    reply = client.submit("/add", {"repository": "/nowhere", "form_page": page})
    assert reply.status_code == 422
    assert "/nowhere" in visible(reply.text)
    assert 'action="//' not in reply.text


def test_each_kind_of_field_is_filled_in_but_a_secret():
    def form(row):
        return f"""<form method="post" action="/save"><input type="hidden" name="row" value="{row}">
        <input name="title" value="old"><input type="password" name="key"><textarea name="text">old</textarea>
        <input type="checkbox" name="a" checked><input type="checkbox" name="b">
        <select name="unit"><option selected>days</option><option value="h">hours</option></select></form>"""

    entered = MultiDict({"row": "2", "title": '"><b>', "key": "secret", "text": "</textarea>", "b": "on", "unit": "h"})
    page = refill(form(1) + form(2), "http://localhost/", "http://localhost/save", entered, "No <good>.")
    untouched, filled = page.split("</form>", 1)
    assert 'value="old"' in untouched
    assert "No &lt;good&gt;." in filled
    assert 'name="title" value="&#34;&gt;&lt;b&gt;"' in filled
    assert "\n&lt;/textarea&gt;</textarea>" in filled
    assert 'name="a"><input type="checkbox" name="b" checked' in filled
    assert '<option>days</option><option value="h" selected' in filled
    assert "secret" not in filled


@pytest.mark.slow
def test_in_a_browser_the_page_is_never_left(make_blog, page):
    make_blog(FILES)
    page.goto("/blogs/pots/post?path=posts/glaze.md")
    address, posted = page.url, []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.get_by_label("More").click()
    page.get_by_role("button", name="Add a translation").click()
    page.get_by_label("Language").fill("French")
    page.get_by_role("button", name="Start translating").dblclick()
    expect(page.locator("#translate .form-error")).to_be_visible()
    expect(page.get_by_label("Language")).to_have_value("French")
    assert (page.url, len(posted)) == (address, 1)
    page.get_by_label("Language").fill("fr")
    page.get_by_role("button", name="Start translating").click()
    page.wait_for_url("**/edit?path=posts/glaze.fr.md")
