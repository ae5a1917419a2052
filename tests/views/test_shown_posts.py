"""A post's page shows the post, not its source."""

import re

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support import real_blogs
from tests.support.repos import post
from webapp.content.portable.origin import IN_APP
from webapp.content.portable.stash import PREFIX
from webapp.models import Post, db
from webapp.views.files import rendered

TEMPLATE_SOURCE = re.compile(
    rf"""\{{\{{|\{{%|[%>]\}}|\{{/\*|\{{[:#]|^\s*:::|^import .* from ["']"""
    rf"""|^export const|</?[A-Z]\w+ \w+=|\$\$\s|{PREFIX}""",
    re.M,
)
ABOUT_BRACES = "fun-with-named-formats"  # Its prose quotes doubled braces, which its site shows too.


def article(client, blog, path):
    page = client.get(f"/blogs/{blog.name}/post", query_string={"path": path})
    return LexborHTMLParser(page.text).css_first(".prose")


def test_a_link_tag_leads_to_the_posts_page_even_for_a_draft(client, make_blog):
    body = '[Glaze]({{< ref "glaze#ash" >}}) {{< img "/a.png" >}} {{< ref glaze >}} [Glaze](/posts/glaze.md)'
    files = {
        "hugo.toml": 'baseURL = "https://pots.example/"',
        "content/posts/kiln.md": post("Kiln", body=body),
        "content/posts/glaze.md": post("Glaze", body="## Ash", extra="draft: true\n"),
    }
    blog, _ = make_blog(files)
    shown = article(client, blog, "content/posts/kiln.md")
    url, _, heading = shown.css_first("a").attrs["href"].partition("#")
    assert LexborHTMLParser(client.get(url).text).css_first(f"#{heading}").text() == "Ash"
    assert [link.text() for link in shown.css("a[href^='/blogs/']")] == ["Glaze"] * 3
    assert shown.css_first("img").attrs["src"].startswith(f"/blogs/{blog.name}/image?")


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_no_real_post_shows_template_source_outside_code(app, make_blog, name):
    make_blog(real_blogs.files(name))
    showing = {}
    for each in db.session.query(Post):
        with app.test_request_context():
            shown = LexborHTMLParser(str(rendered(each)))
        assert IN_APP not in shown.html, each.path
        shown.strip_tags(["pre", "code", "math"])
        if found := TEMPLATE_SOURCE.search(shown.text()):
            showing[each.path] = found.string[max(0, found.start() - 30) : found.end() + 30]
    assert {path: words for path, words in showing.items() if ABOUT_BRACES not in path} == {}
