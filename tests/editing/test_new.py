"""New posts and translations, from the first form to the commit."""

import io

import pytest

from tests.support.client import visible
from tests.support.editor import KILN, TEXT, Tab, sync
from tests.support.images import picture
from tests.support.repos import JEKYLL, post

NEW, RENAMED = "_posts/2031-06-01-a.md", "_posts/2031-06-01-b.md"


def start(client, path=NEW):
    client.submit("/blogs/pots/new", {"title": "A", "path": path})
    return Tab(client, path)


def test_a_typed_file_name_is_saved_and_reviewed_and_the_open_tab_carries_on(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    tab = start(client)
    tab.form["new_path"] = RENAMED
    assert tab.script("save").json["path"] == RENAMED
    assert Tab(client, RENAMED).form["new_path"] == RENAMED
    assert RENAMED in client.get("/").text
    assert "Title: A" in visible(tab.script("changes", do="review").json["html"])
    tab.press()
    assert repo.changed() == [RENAMED]


def test_a_refused_file_name_is_kept_stops_the_commit_and_does_not_stop_discarding(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT})
    assert "would not read" in start(client).script("save", new_path="notes.txt").json["parts"]
    tab = Tab(client, NEW)
    assert tab.form["new_path"] == "notes.txt"
    assert "would not read" in tab.press().shown
    assert "discarded" in tab.press("discard").shown
    assert repo.subjects() == ["Write"]


def test_a_file_name_below_another_post_is_refused(client, make_blog):
    sample = "content/posts/code-sample.mdx"
    _, repo = make_blog({"content/posts/a.md": post("A"), sample: post("Sample")})
    assert "cannot be a folder" in client.submit("/blogs/pots/new", {"title": "Y", "path": f"{sample}/y.mdx"}).text
    tab = start(client, "content/posts/later.md/y.md")
    repo.push({"content/posts/later.md": post("Later")})
    assert "cannot be a folder" in tab.press().shown
    assert repo.subjects() == ["Write", "Write"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tags:\n  - clay\n  - mud\n  - ash\n", "tags:\n  - slip\n  - glaze\n"),
        ("tags: ['clay']\n", "tags: ['slip', 'glaze']\n"),
        ("tags: clay mud\n", "tags: slip glaze\n"),
    ],
)
def test_a_new_post_follows_its_neighbours_tags_and_last_line_and_shows_its_author(client, make_blog, old, new):
    _, repo = make_blog({**JEKYLL, KILN: f"---\ntitle: Kiln\nauthor: Ada\n{old}---\nText.\n"})
    tab = start(client)
    assert "By Ada" in tab.shown and tab.form["tags"] == ""
    tab.press(tags="slip, glaze", body="Words.")
    assert repo.text(NEW) == f"---\ntitle: A\nauthor: Ada\n{new}published: false\n---\nWords.\n"


@pytest.mark.slow
def test_a_translation_that_someone_else_pushed_meanwhile_is_compared_and_merged(client, make_blog):
    original, french = "content/posts/kiln.md", "content/posts/kiln.fr.md"
    _, repo = make_blog({"hugo.toml": "[languages.en]\n[languages.fr]\n", original: post("Kiln", body="One\n\nTwo")})
    client.submit(f"/blogs/pots/translate?path={original}", {"locale": "fr"})
    tab = Tab(client, french).type("One", "Un").press("save", title="Le four")
    repo.push({french: post("Four", "argile", body="One\n\nDeux")})
    sync(client)
    assert tab.script("changes").json["conflicts"]
    assert "Yours Le four The repository's Four" in tab.press().shown
    assert "Changes saved." in tab.press("settle").press().shown
    assert repo.text(french) == post("Le four", "argile", body="Un\n\nDeux")


def test_a_translation_in_another_folder_takes_the_images_that_it_shows(client, make_blog):
    config = 'export default { i18n: { defaultLocale: "en", locales: ["en", "fr"] } };'
    original, folder = "blog/2031-05-04-kiln/index.md", "i18n/fr/docusaurus-plugin-content-blog/2031-05-04-kiln"
    images = {f"blog/2031-05-04-kiln/{name}.png": picture("PNG") for name in ("pic", "a b", "hero", "unused")}
    text = post("Kiln", body="![](./pic.png) ![](a%20b.png)", extra="image: ./hero.png\n")
    _, repo = make_blog({"docusaurus.config.js": config, original: text} | images)
    client.submit(f"/blogs/pots/translate?path={original}", {"locale": "fr"})
    tab = Tab(client, f"{folder}/index.md")
    assert f"post={original}&amp;ref=./pic.png" in tab.script("save", previewing="on").json["parts"]
    pasted = tab.script("images", image=(io.BytesIO(picture()), "new.jpg")).json["reference"]
    tab.type("![]", f"![]({pasted}) ![]").press()
    names = ["a b.png", "hero.png", "index.md", pasted.removeprefix("./"), "pic.png"]
    assert repo.changed() == [f"{folder}/{name}" for name in names]


def test_a_language_that_is_no_code_keeps_the_page_and_what_was_typed(client, make_blog):
    make_blog({"posts/kiln.md": post("Kiln")})
    page = {"Referer": "http://localhost/blogs/pots/post?path=posts/kiln.md"}
    reply = client.submit("/blogs/pots/translate?path=posts/kiln.md", {"locale": "French"}, headers=page)
    assert "by its code" in visible(reply.text) and "Some words." in reply.text and 'value="French"' in reply.text


def test_a_new_posts_title_and_tags_count_when_it_is_merged_with_one_of_the_same_file_name(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", "clay")})
    tab = start(client).press("save", tags="clay")
    repo.push({NEW: post("Theirs", "ash")})
    assert "Yours A The repository's Theirs" in tab.press().shown
    assert tab.press("settle").form["tags"] == "ash, clay"


def test_no_translation_is_offered_that_the_site_has_no_place_for(client, make_blog):
    make_blog({"_config.yml": "languages: [en, fr]\n", KILN: TEXT})
    assert "Add a translation" not in client.read("/blogs/pots/post", path=KILN)
