"""The main button says what it will do, and a draft never reaches readers."""

import re

import pytest

from tests.support.editor import KILN, Tab, sync
from tests.support.images import picture
from tests.support.repos import JEKYLL, git, post

SCHEMA = "const blog = defineCollection({ schema: z.object({ title: z.string() }) });"
ASTRO = {"astro.config.mjs": "", "src/content/config.ts": SCHEMA}
HEXO = {"_config.yml": "new_post_name: :title.md\npost_asset_folder: true\n"}


def button(markup):
    return ", ".join(re.findall('<button id="(?:commit|go-live)"[^>]*>([^<]*)', markup))


def test_the_main_button_says_what_it_will_do(client, make_blog):
    draft = "_posts/2031-05-05-ash.md"
    make_blog({**JEKYLL, KILN: post("Kiln"), draft: post("Ash", extra="published: false\n")})
    tab = Tab(client)
    assert button(tab.reply.text) == "Update"
    assert button(tab.script("save", draft="on").json["parts"]) == "Unpublish and save draft"
    tab = Tab(client, draft)
    assert button(tab.reply.text) == "Save draft, Publish"


@pytest.mark.parametrize(
    ("config", "folder"),
    [
        (ASTRO, "src/content/blog"),
        ({"astro.config.mjs": ""}, "src/content/blog"),
        ({"eleventy.config.js": ""}, "posts"),
        ({"hugo.toml": "buildDrafts = true\n"}, "content/posts"),
    ],
)
def test_a_draft_that_the_site_would_show_stays_in_the_app_until_it_is_published(client, make_blog, config, folder):
    _, repo = make_blog(config | {f"{folder}/a.md": post("A")})
    client.submit("/blogs/pots/new", {"title": "B"})
    tab = Tab(client, f"{folder}/b.md").press(body="Not ready.")
    assert "in blog-manager only" in tab.shown and repo.subjects() == ["Write"]
    del tab.form["draft"]
    tab.press()
    assert repo.text(f"{folder}/b.md") == "---\ntitle: B\ntags: []\n---\nNot ready.\n"


def test_a_published_post_takes_no_draft_text_on_a_site_that_would_show_it(client, make_blog):
    path = "src/content/blog/a.md"
    _, repo = make_blog(ASTRO | {path: post("A")})
    assert "stays online" in Tab(client, path).press(draft="on", body="Secret").shown
    tab = Tab(client, path)
    del tab.form["draft"]
    assert "would show a draft" in tab.press(front_matter="draft: true\n").shown
    assert repo.subjects() == ["Write"]


def test_a_draft_is_held_back_when_the_site_stops_hiding_drafts_before_its_commit(client, make_blog):
    _, repo = make_blog({"hugo.toml": "", "content/posts/a.md": post("A")})
    client.submit("/blogs/pots/new", {"title": "B"})
    tab = Tab(client, "content/posts/b.md")
    repo.push({"hugo.toml": "buildDrafts = true\n"})
    assert "would show a draft" in tab.press().shown
    assert "content/posts/b.md" not in repo.paths()


def test_publishing_a_draft_leaves_the_drafts_in_its_folder_alone(client, make_blog):
    files = {"glaze.md": post("Glaze"), "glaze/a.png": picture("PNG"), "glaze/part-2.md": post("Two", body="Other")}
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln")} | {f"_drafts/{name}": data for name, data in files.items()})
    tab = Tab(client, "_drafts/glaze.md")
    del tab.form["draft"]
    tab.press()
    assert [path for path in repo.paths() if "_drafts" in path] == ["_drafts/glaze/part-2.md"]


@pytest.mark.slow
def test_a_film_beside_a_draft_is_published_whole(client, make_blog):
    _, repo = make_blog(HEXO | {"source/_drafts/glaze.md": post("Glaze")})
    repo.push({"source/_drafts/glaze/film.mp4": bytes(60 * 2**20)})
    sync(client)
    tab = Tab(client, "source/_drafts/glaze.md")
    del tab.form["draft"]
    assert "Changes saved." in tab.press().shown
    blobs = git(repo.origin, "rev-parse", "main^:source/_drafts/glaze/film.mp4", "main:source/_posts/glaze/film.mp4")
    assert len(set(blobs.split())) == 1


def test_saving_a_draft_does_not_update_a_post_that_was_published_meanwhile(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: post("Kiln", extra="published: false\n")})
    tab = Tab(client).type("Some", "Rough")
    repo.push({KILN: post("Kiln")})
    assert "has become public" in tab.press().shown
    assert (button(tab.reply.text), repo.text(KILN)) == ("Update", post("Kiln"))
    assert "Changes saved." in tab.press().shown
