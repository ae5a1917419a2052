"""The editor in Chromium, against the whole running product."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.images import picture
from tests.support.processes import PASSWORD
from tests.support.repos import JEKYLL, post

KILN = "_posts/2031-05-04-kiln.md"
TEXT = post("Kiln", "clay", "One  \nTwo\nThree").replace("\n", "\r\n")
ASH = post("Ash", "wood ash, glaze", extra="author: Ann\ntoc: true\n")
EDITOR = f"/blogs/pots/edit?path={KILN}"
POST_PAGE = re.compile(r"/post\?")


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, KILN: TEXT, "_posts/2031-05-01-ash.md": ASH})[1]


def open_editor(page, address=EDITOR):
    page.goto(address)
    expect(page.locator("#writing.ready")).to_be_visible()


def write(page, words):
    page.get_by_role("textbox", name="Markdown").press("Control+End")
    page.keyboard.type(words)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def open_panel(page):
    with page.expect_response(re.compile("/edit/keys")):
        page.get_by_title("Settings").click()
    expect(page.locator("#panel")).not_to_have_attribute("aria-busy", "true")


def update(page):
    page.get_by_role("button", name="Update").click()
    page.wait_for_url(POST_PAGE)


def test_typing_is_previewed_survives_a_reload_and_merges_cleanly(repo, page):
    open_editor(page)
    page.get_by_role("button", name="Preview").click()
    write(page, "**Four**")
    expect(page.locator("#preview strong")).to_have_text("Four")
    open_panel(page)
    page.get_by_label("Tags", exact=True).press_sequentially("woo")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    saved(page)
    open_editor(page)
    repo.push({KILN: TEXT.replace("One", "Un")})
    update(page)
    assert repo.text(KILN) == TEXT.replace("One", "Un").replace("clay", "clay, wood ash") + "**Four**"
    expect(page.locator("#history")).to_contain_text("Edit “Kiln”")


@pytest.mark.slow
def test_the_controls_and_the_raw_text_keep_in_step_and_the_review_shows_both(repo, page):
    open_editor(page)
    open_panel(page)
    page.get_by_text("Add a field").click()
    page.get_by_label("Author", exact=True).click()
    page.get_by_role("option", name="Ann").click()
    page.get_by_text("Edit the front matter as text").click()
    raw = page.get_by_label("Front matter")
    expect(raw).to_have_value("author: Ann\n")
    raw.fill("author: Ann\ntoc: true\n")
    page.get_by_text("Back to the fields").click()
    page.get_by_role("switch", name="TOC").click()
    page.get_by_title("More").click()
    page.get_by_role("button", name="Review changes").click()
    expect(page.locator("#review li")).to_have_text(["Author: Ann", "TOC: false"])
    page.get_by_text("Add a note").click()
    page.get_by_label("Commit message").fill("Sign it")
    page.keyboard.press("Enter")
    page.wait_for_url(POST_PAGE)
    assert repo.text(KILN) == TEXT.replace("]\r\n", "]\r\nauthor: Ann\r\ntoc: false\r\n")
    assert repo.subjects()[0] == "Sign it"


@pytest.mark.slow
def test_a_conflict_is_settled_without_losing_a_word(repo, page):
    open_editor(page)
    # `fill` may type before the editor has noticed what it selected.
    page.get_by_role("textbox", name="Markdown").press("Control+a")
    page.keyboard.insert_text("\nOne  \nMine\nThree\n")
    repo.push({KILN: TEXT.replace("Two", "Theirs")})
    page.get_by_role("button", name="Update").click()
    expect(page.locator("#conflicts ins")).to_have_text(["Mine", "Theirs"])
    page.get_by_label("Both, yours first").check()
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("#conflicts")).to_have_count(0)
    update(page)
    assert repo.text(KILN) == TEXT.replace("Two", "Mine\r\nTheirs")


HAND_OVER = """(box, [kind, bytes, texts]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], `${kind}.jpg`, { type: "image/jpeg" }));
  Object.entries(texts).forEach(([type, text]) => data.setData(type, text));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  return box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


@pytest.mark.slow
def test_a_hero_is_pasted_or_dropped(repo, page):
    page.goto(f"/blogs/pots/hero?path={KILN}")
    for kind in ("paste", "drop"):
        page.locator("main").evaluate(HAND_OVER, [kind, list(picture()), {}])
        assert page.locator("[name=image]").evaluate("input => input.files[0].name") == f"{kind}.jpg"
        expect(page.locator(".drop img")).to_be_visible()
    page.get_by_role("button", name="Set the hero").click()
    expect(page.get_by_alt_text("The hero image")).to_have_js_property("naturalWidth", 64)


@pytest.mark.slow
def test_typing_and_settings_survive_an_expired_login_and_a_closed_tab(repo, page):
    context = page.context
    open_editor(page)
    open_panel(page)
    context.clear_cookies()
    page.get_by_text("Add a field").click()
    page.get_by_label("Author", exact=True).fill("Bo")
    write(page, "Four")
    expect(page.get_by_text("Your login has expired")).to_be_visible()
    expect(page.locator("#saved")).to_have_text("Kept in this browser only")
    closed = context.new_page()
    closed.goto(EDITOR)
    page.goto("about:blank")  # Leaving backs up the last keys, and closing a tab from here need not.
    page.close()
    closed.get_by_label("Password").fill(PASSWORD)
    closed.keyboard.press("Enter")
    saved(closed)
    update(closed)
    assert repo.text(KILN) == TEXT.replace("]\r\n", "]\r\nauthor: Bo\r\n") + "Four"


@pytest.mark.slow
def test_a_second_tab_is_told_and_can_take_the_firsts_text(repo, page):
    second = page.context.new_page()
    open_editor(page)
    open_editor(second)
    write(page, "First")
    saved(page)
    write(second, "Second")
    second.get_by_role("button", name="Compare the two").click()
    expect(second.locator("#overtaken del")).to_have_text("First")
    second.get_by_role("link", name="Load the other tab's text").click()
    expect(second.locator("[name=body]")).to_have_value("\nOne  \nTwo\nThree\nFirst")


@pytest.mark.slow
def test_a_new_post_is_written_at_once_saved_as_a_draft_and_offered_for_publishing(repo, page):
    page.goto("/blogs/pots/posts")
    page.get_by_role("button", name="New post").click()
    expect(page.locator("#writing.ready")).to_be_visible()
    expect(page.get_by_label("Title")).to_be_focused()
    page.keyboard.type("Slip\nText")
    page.wait_for_url(re.compile("-slip.md"))
    expect(page.get_by_label("Title")).to_have_css("overflow-y", "hidden")  # This browser never draws a scrollbar.
    open_panel(page)
    page.get_by_label("Tags", exact=True).press_sequentially("ash")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["wood ash"])
    page.keyboard.type("\nmud, pots")
    expect(page.locator(".chip")).to_have_text(["ash×", "mud×"])
    page.get_by_label("File name").fill("_posts/2031-06-01-b.md")
    page.wait_for_url(re.compile("-b.md"))
    saved(page)
    page.context.set_offline(True)
    page.get_by_role("button", name="Save draft").click()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    page.get_by_role("button", name="Save draft").click()
    expect(page.locator(".standing")).to_have_text("Draft")
    assert "tags: [ash, mud, pots]" in repo.text("_posts/2031-06-01-b.md")
    expect(page.locator("#writing.ready")).to_be_visible()
    page.get_by_role("button", name="Publish").click()
    expect(page.locator("#publish-dialog")).to_be_visible()


@pytest.mark.slow
def test_a_refused_hero_keeps_its_file(repo, page):
    page.goto(f"/blogs/pots/hero?path={KILN}")
    page.set_input_files("[name=image]", {"name": "Pot.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    page.get_by_label("Credit link").fill("https://pots.example/me")
    page.get_by_role("button", name="Set the hero").click()
    expect(page.locator(".form-error")).to_contain_text("needs a name")
    page.locator("[name=credit]").fill("Me")
    page.get_by_role("button", name="Set the hero").click()
    expect(page.get_by_alt_text("The hero image")).to_have_js_property("naturalWidth", 64)
