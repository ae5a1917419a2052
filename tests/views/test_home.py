"""Home, and the posts that exist only as autosaves."""

from dataclasses import replace

from tests.support.repos import JEKYLL, post
from webapp.editing.new import start_post

POSTS = {
    **JEKYLL,
    "_posts/2018-01-01-a.md": post("Wood firing", "kilns"),
    "_posts/2022-01-02-b.md": post("Half a thought", extra="published: false\n"),
    "_posts/2999-01-01-c.md": post("After all that"),
}


def test_home_and_the_list_start_with_what_is_being_written(client, make_blog):
    blog, _ = make_blog(POSTS)
    autosave = start_post(blog, "Salt glaze")
    autosave.fields = replace(autosave.fields, tags=["kilns"], body="Thrown in at the Café.")

    home = client.read("/")
    order = ["New post", "Salt glaze", "Half a thought", "Coming up", "After all that", "Recently", "Wood firing"]
    assert sorted(order, key=home.index) == order
    assert "Posts per year" in home

    for query in ({}, {"q": "salt cafe"}, {"tag": "kilns"}, {"show": "drafts"}):
        assert "Salt" in client.read("/blogs/pots/posts", **query), query
    for query in ({"q": "salt wood"}, {"q": "!"}, {"tag": "ash"}, {"show": "published"}, {"show": "scheduled"}):
        assert "Salt" not in client.read("/blogs/pots/posts", **query), query
    assert "Salt" not in client.read("/blogs/pots/pages")
    assert "4 posts" in client.read("/blogs/pots/posts")


def test_the_app_can_be_installed_without_a_login(app):
    stranger = app.test_client()
    login = stranger.get("/login", follow_redirects=True)
    assert 'rel="manifest"' in login.text
    assert "manifest-src 'self'" in login.headers["Content-Security-Policy"]
    with stranger.get("/static/manifest.json") as manifest:
        icons = manifest.json["icons"]
    for icon in icons:
        with stranger.get(f"/static/{icon['src']}") as reply:
            assert reply.mimetype == "image/png"
