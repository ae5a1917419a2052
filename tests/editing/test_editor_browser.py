"""The editor in Chromium, against the whole running product."""

import pytest
from playwright.sync_api import expect

from tests.support.images import picture
from tests.support.processes import PASSWORD
from tests.support.repos import JEKYLL, post

KILN = "_posts/2031-05-04-kiln.md"
TEXT = post("Kiln", "clay", "One  \nTwo\nThree").replace("\n", "\r\n")
EDITOR = f"/blogs/pots/edit?path={KILN}"


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, KILN: TEXT, "_posts/2031-05-01-ash.md": post("Ash", "wood ash, glaze")})[1]


def write(page, words):
    page.get_by_label("Markdown").press("Control+End")
    page.keyboard.type(words)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved, not committed")


def commit(page):
    page.locator("#commit").click()
    page.get_by_role("dialog").get_by_label("Message").press("Enter")


def test_typing_is_previewed_survives_a_reload_and_merges_cleanly(repo, page):
    page.goto(EDITOR)
    write(page, "**Four**")
    expect(page.locator("#preview strong")).to_have_text("Four")
    page.get_by_label("Tags", exact=True).press("End")
    page.keyboard.type(", woo")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    saved(page)
    page.reload()
    expect(page.get_by_label("Markdown")).to_have_value("\nOne  \nTwo\nThree\n**Four**")
    repo.push({KILN: TEXT.replace("One", "Un")})
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    assert repo.text(KILN) == TEXT.replace("One", "Un").replace("clay", "clay, wood ash") + "**Four**"
    expect(page.locator("#history")).to_contain_text("Edit “Kiln”")


@pytest.mark.slow
def test_a_conflict_is_settled_without_losing_a_word(repo, page):
    page.goto(EDITOR)
    page.get_by_label("Markdown").fill("\nOne  \nMine\nThree\n")
    repo.push({KILN: TEXT.replace("Two", "Theirs")})
    commit(page)
    expect(page.locator("#conflicts")).to_contain_text("Theirs")
    page.get_by_label("Both, yours first").check()
    page.get_by_role("button", name="Merge").click()
    expect(page.locator("#conflicts")).to_have_count(0)
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    assert repo.text(KILN) == TEXT.replace("Two", "Mine\r\nTheirs")


@pytest.mark.slow
def test_an_image_is_shown_at_once_and_committed_with_the_post(repo, page):
    page.goto(EDITOR)
    write(page, "")
    page.set_input_files("#image-file", {"name": "Pot.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 64)
    page.keyboard.type("A pot")
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    (image,) = set(repo.changed()) - {KILN}
    assert repo.text(KILN) == f"{TEXT}![A pot](/{image})"


@pytest.mark.slow
def test_an_image_in_an_html_post_is_written_as_html(make_blog, page):
    path = "_posts/2031-05-04-kiln.html"
    _, repo = make_blog({**JEKYLL, path: TEXT})
    page.goto(f"/blogs/pots/edit?path={path}")
    page.get_by_label("Text", exact=True).press("Control+End")
    page.set_input_files("#image-file", {"name": "Pot.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    expect(page.locator("#preview img")).to_have_js_property("naturalWidth", 64)
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    (image,) = set(repo.changed()) - {path}
    assert repo.text(path) == f'{TEXT}<img alt="" src="/{image}">'


HAND_OVER = """(box, [kind, bytes, texts]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], `${kind}.jpg`, { type: "image/jpeg" }));
  Object.entries(texts).forEach(([type, text]) => data.setData(type, text));
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  return box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


@pytest.mark.slow
def test_images_are_pasted_and_dropped_and_copied_text_is_left_to_the_browser(repo, page):
    page.goto(EDITOR)
    write(page, "")
    box, image = page.get_by_label("Markdown"), list(picture())
    assert box.evaluate(HAND_OVER, ["paste", image, {"text/html": "<p>Words", "text/plain": "Words"}])
    box.evaluate(HAND_OVER, ["drop", list(b"words"), {}])
    expect(page.locator("#trouble")).to_contain_text("not a JPEG")
    box.evaluate(HAND_OVER, ["paste", image, {}])
    expect(page.locator("#preview img[src*=pasted]")).to_have_count(1)
    box.evaluate(HAND_OVER, ["drop", image, {}])  # With the caret in the first one's alt text.
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    dropped, pasted = sorted(set(repo.changed()) - {KILN})
    assert repo.text(KILN) == f"{TEXT}![](/{pasted})![](/{dropped})"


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
def test_typing_survives_an_expired_login_and_a_closed_tab(repo, page):
    context = page.context
    page.goto(EDITOR)
    context.clear_cookies()
    write(page, "Four")
    expect(page.get_by_text("Your login has expired")).to_be_visible()
    closed = context.new_page()
    closed.goto(EDITOR)
    page.close()
    closed.get_by_label("Password").fill(PASSWORD)
    closed.keyboard.press("Enter")
    expect(closed.get_by_label("Markdown")).to_have_value("\nOne  \nTwo\nThree\nFour")
    saved(closed)


@pytest.mark.slow
def test_a_second_tab_is_told_and_can_take_the_firsts_text(repo, page):
    second = page.context.new_page()
    page.goto(EDITOR)
    second.goto(EDITOR)
    write(page, "First")
    saved(page)
    write(second, "Second")
    second.get_by_role("button", name="Compare the two").click()
    expect(second.locator("#overtaken .removed")).to_have_text("-First")
    second.get_by_role("link", name="Load the other tab's text").click()
    expect(second.get_by_label("Markdown")).to_have_value("\nOne  \nTwo\nThree\nFirst")


@pytest.mark.slow
def test_enter_keeps_the_typed_tag_and_a_typed_file_name_survives_a_reload(repo, page):
    page.goto("/blogs/pots/new")
    page.get_by_label("Title").fill("Slip")
    page.keyboard.press("Enter")
    page.get_by_label("Tags", exact=True).press_sequentially("ash")
    expect(page.get_by_role("option")).to_have_text(["wood ash"])
    page.keyboard.press("Enter")
    expect(page.get_by_label("Tags", exact=True)).to_have_value("ash, ")
    page.get_by_text("Front matter and file name").click()
    page.locator("[name=new_path]").fill("_posts/2031-06-01-b.md")
    expect(page.locator("#path")).to_have_text("_posts/2031-06-01-b.md")
    page.get_by_label("Draft").uncheck()
    expect(page.locator("#commit")).to_have_text("Publish")
    saved(page)
    page.reload()
    page.context.set_offline(True)
    page.locator("#commit").click()
    expect(page.locator("#trouble")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    commit(page)
    expect(page.get_by_role("link", name="Edit", exact=True)).to_be_visible()
    assert "tags: [ash]" in repo.text("_posts/2031-06-01-b.md")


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
