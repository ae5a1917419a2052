"""The text area in Chromium, against the whole running product."""

import os
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support import real_blogs
from tests.support.images import picture
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, post
from tests.support.writing import commit, open_editor, text_of

pytestmark = pytest.mark.slow

KILN = "_posts/2020-05-04-kiln.md"
EDITOR = f"/blogs/pots/edit?path={KILN}"
TEXT = post("Kiln", "clay", "One  \nTwo").replace("\n", "\r\n")
ASH = post("Wood ash", body="[Kiln]({% post_url 2020-05-04-kiln %}) ![](/assets/pot.jpg) {% include film.html id=3 %}")
FILES = {**JEKYLL, KILN: TEXT, "_posts/2020-05-01-ash.md": ASH, "assets/pot.jpg": picture()}

# The text with | at the caret, the keys, and the text that they leave.
TYPING = [
    ("- a|", ["Enter", "b"], "- a\n- b"),
    ("1. a|\n2. b\n3. c", ["Enter", "x"], "1. a\n2. x\n2. b\n3. c"),
    ("1. a\n1. b|", ["Enter", "c"], "1. a\n1. b\n1. c"),
    ("> * [x] a  |", ["Enter", "b"], "> * [x] a  \n> * [ ] b"),
    ("- a|", ["Enter", "Enter", "b"], "- a\n\nb"),
    ("1. a|", ["Enter", "Tab", "b", "Enter", "Enter", "c"], "1. a\n   1. b\n2. c"),
    ("- a|", ["Shift+Enter", "b"], "- a\nb"),
    ("```\n- a|\n```", ["Enter", "b"], "```\n- a\nb\n```"),
    ("* * *|", ["Enter", "b"], "* * *\nb"),
    ("\ta| \u00a0b", ["Enter"], "\ta\n \u00a0b"),
    ("    |a", ["Backspace"], "   a"),
    ("|", [*"<div>{{<([", "Control+/"], "<div>{{<(["),
    ("a |", ["Control+b", "b", "Control+b", "c"], "a **b**c"),
    ("a wo|rd", ["Control+i"], "a _word_"),
    ("a **wo|rd**", ["Control+b"], "a word"),
    ("### a|", ["Control+Alt+2"], "## a"),
    ("a|", ["Control+Shift+8", "b", "Control+z", "Control+z"], "a"),
    ("# **a**\n\n`b` _c_|", ["ArrowLeft", "ArrowLeft", "Control+Shift+Home", "x"], "xc_"),
]


@pytest.fixture
def repo(make_blog):
    return make_blog(FILES)[1]


def start_with(page, marked):
    before, _, after = marked.partition("|")
    page.get_by_label("Markdown").press("Control+a")
    page.keyboard.press("Delete")
    page.keyboard.insert_text(before + after)
    eventually(lambda: text_of(page) == before + after)
    for _ in after:
        page.keyboard.press("ArrowLeft")


def is_text(page, text):
    eventually(lambda: text_of(page) == text)


def choose(page, name):
    """Click an option. A menu ignores keys in its first moment, so that a fast typist chooses nothing by accident."""
    page.get_by_role("option", name=name).click()


def test_keys_do_what_was_asked_and_no_more(repo, page):
    open_editor(page, EDITOR)
    for marked, keys, expected in TYPING:
        print(repr(marked))
        start_with(page, marked)
        for key in keys:
            page.keyboard.press(key)
        is_text(page, expected)


def test_links_blocks_outline_search_and_count_work_and_are_accessible(repo, page):
    def check_access():
        if axe := os.environ.get("BLOG_MANAGER_TEST_AXE"):
            page.evaluate(Path(axe).read_text())
            assert page.evaluate("axe.run('#writing', {preload: false})")["violations"] == []

    open_editor(page, EDITOR)
    start_with(page, "## Top 陶器\n\nSee |")
    expect(page.locator("#words")).to_have_text("4 words")
    page.keyboard.type("[[wood a")
    expect(page.get_by_role("option")).to_have_count(1)
    choose(page, "Wood ash")
    page.keyboard.type(" or this")
    page.keyboard.press("Control+Shift+ArrowLeft")
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option")).to_have_count(1)
    check_access()
    page.keyboard.type("/2020/gone/\n")
    expect(page.locator(".broken")).to_have_attribute("title", "No post has the URL /2020/gone/.")
    page.keyboard.type("\n/film")
    choose(page, "film.html")
    page.keyboard.type("7")
    page.keyboard.press("F8")
    expect(page.locator(".reason")).to_have_text("No post has the URL /2020/gone/.")
    page.keyboard.press("Control+f")
    page.keyboard.type("gone")
    page.get_by_label("Replace", exact=True).press_sequentially("ash")
    check_access()
    page.get_by_role("button", name="Replace all").click()
    expect(page.locator(".broken")).to_have_count(0)
    page.get_by_role("button", name="Outline").click()
    check_access()
    page.get_by_role("button", name="Top 陶器").click()
    page.keyboard.type("!")
    links = "[Wood ash]({% post_url 2020-05-01-ash %}) or [this](/2020/ash/)"
    is_text(page, f"## Top 陶器!\n\nSee {links}\n\n{{% include film.html id=7 %}}")


def test_a_component_is_imported_once(make_blog, page):
    uses = post("Ash", body="import Film from '../parts/Film';\n\n<Film id=\"3\" />")
    make_blog({"docusaurus.config.js": "", "blog/2020-01-01-ash.mdx": uses, "blog/2020-01-02-kiln.mdx": post("Kiln")})
    open_editor(page, "/blogs/pots/edit?path=blog/2020-01-02-kiln.mdx")
    for number in "12":
        page.get_by_label("Markdown").press("Control+End")
        page.keyboard.type("\n/film")
        choose(page, "Film")
        page.keyboard.type(number)
    is_text(page, '\nimport Film from \'../parts/Film\';\n\nSome words.\n\n<Film id="1" />\n\n<Film id="2" />')


HAND_OVER = """(box, [kind, bytes, texts]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], `${kind}.jpg`, { type: "image/jpeg" }));
  Object.entries(texts).forEach(([type, text]) => data.setData(type, text));
  const { x, y } = box.querySelector(".cm-line:nth-child(2)").getBoundingClientRect();
  const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  Object.assign(options, { clientX: x + 15, clientY: y + 5 });
  box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def test_images_are_pasted_dropped_and_picked_each_on_its_own_line(repo, page):
    def describe(words):
        expect(page.locator(".prompt")).to_be_visible()
        page.keyboard.type(words)

    open_editor(page, EDITOR)
    box, image = page.get_by_label("Markdown"), list(picture())
    box.press("Control+End")
    box.evaluate(HAND_OVER, ["paste", image, {"text/html": "<p>Words", "text/plain": "Words"}])
    box.evaluate(HAND_OVER, ["drop", list(b"words"), {}])
    expect(page.locator("#trouble")).to_contain_text("drop.jpg was not added. That is not a JPEG")
    box.evaluate(HAND_OVER, ["paste", image, {}])
    describe("Pasted\n")
    page.get_by_role("button", name="Image", exact=True).click()
    expect(page.get_by_role("option").locator("img")).to_have_js_property("naturalWidth", 64)
    choose(page, "pot.jpg")
    describe("Picked")
    box.evaluate(HAND_OVER, ["drop", image, {}])
    describe("Dropped")
    commit(page)
    dropped, pasted = sorted(set(repo.changed()) - {KILN})
    added = f"Words\n\n![Pasted](/{pasted})\n\n![Picked](/assets/pot.jpg)\n".replace("\n", "\r\n")
    assert repo.text(KILN) == TEXT.replace("Two", f"\r\n![Dropped](/{dropped})\r\n\r\nTwo") + added


def test_another_markup_is_plain_text_with_its_own_images(make_blog, page):
    path = "_posts/2020-05-04-kiln.html"
    _, repo = make_blog({**JEKYLL, path: TEXT})
    open_editor(page, f"/blogs/pots/edit?path={path}")
    page.get_by_label("Text", exact=True).press("Control+End")
    page.keyboard.type("- a\n")
    page.get_by_role("button", name="Image", exact=True).click()
    page.set_input_files("#image-file", {"name": "Pot.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    expect(page.locator(".prompt")).to_be_visible()
    page.keyboard.type("A pot")
    commit(page)
    (image,) = set(repo.changed()) - {path}
    assert repo.text(path) == f'{TEXT}- a\r\n\r\n<img alt="A pot" src="/{image}">\r\n'


def test_nothing_is_lost_if_the_modules_come_late_or_never(repo, page):
    held = []
    page.route("**/writing/lists.js*", lambda route: held.append(route))
    page.goto(EDITOR, wait_until="domcontentloaded")
    page.locator("textarea[name=body]").press("Control+End")
    page.keyboard.type("Ealy")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    held.pop().continue_()
    expect(page.locator("#writing.ready")).to_be_visible()
    page.keyboard.type("r")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload(wait_until="domcontentloaded")
    page.locator("textarea[name=body]").press("Control+End")
    held.pop().abort()
    page.unroute_all()
    page.keyboard.type(", plain")
    commit(page)
    assert repo.text(KILN) == f"{TEXT}Early, plain"


def test_the_panes_scroll_together(make_blog, page):
    body = "".join(
        f"## Part {n}\n\n[Words](https://else.example/{'long/' * (60 if n < 30 else 0)})\n\n" for n in range(60)
    )
    make_blog({**JEKYLL, KILN: post("Kiln", body=body)})
    open_editor(page, EDITOR)
    page.locator("#flip").click()
    heading = page.locator("#preview").get_by_role("heading", name="Part 30")
    expect(heading).to_be_attached()
    page.get_by_role("button", name="Outline").click()
    page.get_by_role("button", name="Part 30").click()
    expect(heading).to_be_in_viewport()
    page.locator("#preview").press("End")
    expect(page.get_by_label("Markdown").get_by_text("Part 59")).to_be_in_viewport()


TRAITS = {
    "CRLF": lambda data: b"\r\n" in data,
    "tabs": lambda data: b"\n\t" in data,
    "no final newline": lambda data: not data.endswith(b"\n"),
    "trailing spaces": lambda data: b"  \n" in data,
    "imports": lambda data: b"\nimport " in data,
    "CJK": lambda data: "的".encode() in data,
}


def test_one_word_typed_into_a_real_post_is_all_that_changes(make_blog, request):
    cases, wanted = [], dict(TRAITS)
    for name in ("docusaurus", "jekyll-chinese", "jekyll-large"):
        files, posts = real_blogs.files(name), real_blogs.answers(name)
        found = {trait: next((path for path in posts if has(files[path])), None) for trait, has in wanted.items()}
        wanted = {trait: has for trait, has in wanted.items() if not found[trait]}
        sample = {path: files[path] for path in [*found.values(), max(posts)] if path}
        _, repo = make_blog({path: data for path, data in files.items() if path not in posts} | sample, name)
        cases += [(name, repo, path, data) for path, data in sample.items()]
    assert not wanted
    page = request.getfixturevalue("page")
    for name, repo, path, data in cases:
        open_editor(page, f"/blogs/{name}/edit?{urlencode({'path': path})}")
        page.get_by_role("textbox", name="Markdown").press("Control+End")
        for key in ("ArrowUp", "ArrowUp", "ArrowUp", "End"):
            page.keyboard.press(key)
        page.keyboard.type("Quokka")
        commit(page)
        assert repo.changed() == [path]
        assert repo.read(path).replace(b"Quokka", b"", 1) == data != repo.read(path)


PASSAGES = "\n\n".join(f"Passage {number}. " + "The kiln cooled for two days. " * 12 for number in range(40))


@pytest.fixture
def long_draft(make_blog):
    make_blog({**JEKYLL, "_drafts/long.md": post("Long", body=PASSAGES)})
    return "/blogs/pots/edit?path=_drafts/long.md"


def test_dictated_paragraphs_change_nothing_above_them(long_draft, page):
    page.set_viewport_size({"width": 380, "height": 760})
    open_editor(page, long_draft)
    page.get_by_label("Markdown").press("Control+End")
    text = text_of(page)
    for number in range(12):  # The first line that is drawn must be a blank one for some of them.
        dictated = f"\n\nMore {number}.\n\n" + "And more. " * 20
        page.keyboard.insert_text(dictated)
        text += dictated
        is_text(page, text)


def test_the_place_is_kept_behind_the_preview_and_over_a_save(long_draft, page):
    page.set_viewport_size({"width": 380, "height": 760})
    open_editor(page, long_draft)
    page.get_by_label("Markdown").press("Control+End")
    page.keyboard.type("Done.")
    written, shown = (page.locator(pane).get_by_text("Passage 39.") for pane in (".cm-content", "#preview"))
    expect(written).to_be_in_viewport()
    page.get_by_role("button", name="Preview").click()
    expect(shown).to_be_in_viewport()
    page.get_by_role("button", name="Preview").click()
    expect(written).to_be_in_viewport()
    page.get_by_role("button", name="Save draft").click()
    expect(page.locator(".toasts")).to_contain_text("Draft saved.")
    expect(written).to_be_in_viewport()
    expect(page.get_by_label("Markdown")).to_be_focused()
    page.keyboard.type(" Quite.")
    eventually(lambda: text_of(page).endswith("Done. Quite."))
