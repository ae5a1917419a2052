"""Pages are listed apart from posts, and are searched, checked and edited like them."""

import json

import pytest

from tests.support.blogs import sync
from tests.support.editor import Tab
from tests.support.groups import ABOUT, FILES, KILN, SECTION, dated
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import post
from webapp.editing.neighbours import recent_posts
from webapp.models import Post


def test_pages_are_listed_searched_and_counted_apart(make_blog, client, cli):
    blog, _ = make_blog(FILES)
    posts, pages = client.read("/blogs/pots/posts"), client.read("/blogs/pots/pages")
    assert "2 posts" in posts and "About" not in posts
    assert f"2 pages About {ABOUT}" in pages and "Kiln" not in pages and "No hero" not in pages
    assert "1 page also fits" in client.read("/blogs/pots/posts", q="chimney")
    assert "1 page found" in client.read("/blogs/pots/pages", q="potter")
    assert "No page fits" in client.read("/blogs/pots/pages", tag="fire")
    assert "2 posts" in client.read("/")
    assert ABOUT not in recent_posts(blog)

    def listed(*arguments):
        return json.loads(cli(*arguments, "--json").stdout)

    assert [each["title"] for each in listed("posts", "pots")] == ["Glaze", "Kiln"]
    assert [each["path"] for each in listed("posts", "pots", "--pages")] == [ABOUT, SECTION]
    assert [each["path"] for each in listed("posts", "pots", "--pages", "--search", "chimney")] == [ABOUT]
    assert listed("tags", "pots") == [{"name": "clay", "count": 2}, {"name": "fire", "count": 1}]


@pytest.mark.slow
def test_a_page_is_edited_and_deleted_like_a_post(make_blog, client):
    _, repo = make_blog(FILES)
    assert "Delete the page" in client.read("/blogs/pots/delete-post", path=ABOUT)
    Tab(client, ABOUT).type("A potter", "A tired potter").press()
    assert repo.text(ABOUT) == FILES[ABOUT].replace("A potter", "A tired potter")
    assert "1 page found" in client.read("/blogs/pots/pages", q="tired")
    assert client.submit(f"/blogs/pots/delete-post?path={ABOUT}").location == "/blogs/pots/pages"
    run_jobs()
    assert ABOUT not in repo.paths()


@pytest.mark.slow
def test_a_page_that_is_given_a_date_is_the_same_file_as_a_post(make_blog, client):
    blog, repo = make_blog(FILES | {"content/wheel.md": post("Wheel")})
    page = Post.at(blog, "content/wheel.md")
    assert page.is_page
    repo.push({"content/wheel.md": dated("Wheel"), ABOUT: post("About")})
    assert "Wheel" in sync(client) and not page.is_page
    assert last_job().message == "Synced 1 post and 1 page."


@pytest.mark.slow
def test_all_pages_can_be_tagged_at_once(make_blog, client):
    _, repo = make_blog(FILES)
    assert len(client.get("/blogs/pots/posts/ids?pages=1&q=chimney").json) == 1
    assert client.submit("/blogs/pots/tags/add", {"all": "pages=1", "to": "meta"}).location == "/blogs/pots/pages"
    run_jobs()
    assert repo.changed() == [ABOUT, SECTION] and repo.subjects()[0] == 'Add tag "meta" to 2 pages'


@pytest.mark.slow
def test_pages_are_checked_and_so_are_links_to_them(make_blog, cli):
    make_blog(
        FILES
        | {
            KILN: dated("Kiln", body="[Me](/about/), [now](/now/), [tags](/tags/) and [lost](/posts/lost/)."),
            ABOUT: post("About", body="![Me](me.jpg) [The kiln](/posts/kiln/)"),
            "content/now.md": post("Now", extra="draft: true\nurl: /now/\n"),
        }
    )
    found = json.loads(cli("check", "pots", "--json", fails=True).stdout)
    assert sorted((each["path"], each["message"]) for each in found if each["kind"] != "description") == [
        (ABOUT, "The image me.jpg is not in the repository."),
        (KILN, "/now/ is a draft."),
        (KILN, "No post has the URL /posts/lost/."),
    ]
    assert not {ABOUT, SECTION} & {each["path"] for each in found if each["kind"] == "description"}
