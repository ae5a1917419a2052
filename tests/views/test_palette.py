"""What the command palette offers."""

import html
import re

from tests.support.repos import JEKYLL, post
from webapp.editing.new import start_post


def offered(client, **query):
    labels = re.findall(r'role="option".*?<span>(.*?)</span>', client.get("/palette", query_string=query).text)
    return [html.unescape(label) for label in labels]


def test_posts_pages_and_actions_of_every_blog_are_found_with_the_recent_first(client, make_blog):
    kilns = {f"_posts/2021-01-{day}-k{day}.md": post(f"Kiln {day}", "fire") for day in range(10, 25)}
    blog, _ = make_blog({**JEKYLL, **kilns, "_posts/2001-01-01-k.md": post("Kiln"), "about.md": post("Café <b>")})
    make_blog({**JEKYLL, "_posts/2022-01-01-a.md": post("A kiln of cups")}, "cups")

    assert offered(client, q="kil")[:2] == ["A kiln of cups", "Kiln 24"]
    assert offered(client, q="kiln")[0] == "Kiln"
    assert offered(client, q="cafe")[0] == "Café <b>"
    assert "fire" in offered(client, q="FI")
    assert offered(client, q="new cups")[0] == "New post"
    assert offered(client, q="zzz", blog="cups") == ["Search for “zzz”"] * 2

    start_post(blog, "Kiln notes")
    recent = ["pots/_posts/2021-01-11-k11.md", "pots/gone.md", "gone/a.md", "", "pots/about.md"]
    assert offered(client, recent=recent)[:4] == ["Kiln 11", "Café <b>", "Kiln notes", "A kiln of cups"]
    assert offered(client, q="kil", recent=recent)[:3] == ["Kiln 11", "Kiln notes", "A kiln of cups"]
    assert offered(client, q="edit", blog="pots", path="about.md", recent=recent)[0] == "Edit this page"
    for typed in ('"', "*", "%_", "a OR", "索", "x" * 3000):
        assert offered(client, q=typed)


def test_without_a_blog_it_offers_to_add_one(client):
    assert offered(client, q="add") == ["Add a blog"]
