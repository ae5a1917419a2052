"""What VitePress's real builds showed, in repositories that need no build."""

import re
from dataclasses import replace

import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import post, scan, urls
from webapp.content.moving.links import find_links
from webapp.content.moving.targets import Resolver, Source
from webapp.content.portable import Origin, for_mail
from webapp.content.site import Role

SITE = "https://pots.dev/blog"
PATH = "posts/kiln/index.md"


def config(settings=""):
    return {".vitepress/config.ts": f"x = {{base: '/blog/', sitemap: {{hostname: '{SITE}/'}}, {settings}}}"}


def origin_with(settings):
    site, posts = scan(config(f"rewrites: {{'posts/:name/index.md': 'p/:name.md'}}, {settings}") | {PATH: KILN})
    return Origin.of(site, PATH, posts[PATH].url, posts[PATH])


@pytest.mark.parametrize(
    ("rule", "url"),
    [("POSTS/:name", f"{SITE}/p/kiln.html"), ("Posts/:a-:name", None), ("posts/:year?/:name", None)],
)
def test_a_rewrite_ignores_case_and_may_have_optional_parts(rule, url):
    assert urls(config(f"rewrites: {{'{rule}': 'p/:name'}}") | {"posts/kiln.md": KILN}) == {"posts/kiln.md": url}


def test_markdown_among_the_static_files_is_built_too():
    site, _ = scan(config() | {PATH: KILN})
    page = site.read("public/notice.md", post("title: Notice").encode())
    assert (page.verdict.role, page.url) == (Role.PAGE, f"{SITE}/public/notice.html")


@pytest.mark.parametrize(
    ("settings", "body", "url"),
    [
        ("", "[a](./glaze.md#ash)", "/p/glaze.html#ash"),
        ("", "[a](glaze)", "/p/glaze.html"),
        ("", "[a](/glaze-v1.2)", "/glaze-v1.2.html"),
        ("", "[a](index.md)", "/p/"),
        ("", "[a](/cones.pdf)", "/cones.pdf"),
        ("cleanUrls: true", "[a](../about.md)", "/about"),
        ("cleanUrls: true", "[a](/blog/wax)", "/blog/wax"),
        ("", "![a](/blog/pot.png)", "/blog/pot.png"),
        ("", '<a href="/blog/wax">a</a>', "/wax"),
        ("", """<a :href="withBase('/wax.html')">a</a>""", "/wax.html"),
    ],
)
def test_a_link_starts_from_the_rewritten_page_and_only_plain_html_gets_no_base_path(settings, body, url):
    assert re.findall(r'(?:src|href)="([^"]+)"', for_mail(body, origin_with(settings)).body) == [SITE + url]


def test_a_link_to_a_file_means_the_page_at_that_path_before_the_file_beside_the_post():
    origin = replace(
        origin_with(""), post_url={"posts/index.md": f"{SITE}/posts/"}.get, title_at={f"{SITE}/": "Home"}.get
    )
    assert origin.linked_post("../index.md#top") == f"{SITE}/#top"


@pytest.mark.parametrize(
    ("body", "url_path"),
    [("[a](/wax)", "/blog/wax"), ("[a](/blog/wax)", "/blog/blog/wax"), ('<a href="/blog/wax">a</a>', "/blog/wax")],
)
def test_moves_and_checks_give_the_base_path_to_the_same_links(body, url_path):
    site, posts = scan(config() | {PATH: KILN})
    (link,) = find_links(site, PATH, body)
    assert Resolver(site, [PATH]).target_of(link, Source(PATH, posts[PATH].url_path)).url == url_path
