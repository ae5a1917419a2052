"""Gatsby's rules. `tests/builds` holds them to the real generator."""

import pytest

from tests.content.sites import post, scan
from webapp.content.habits.links import Linker, Target
from webapp.content.moving.links import find_links
from webapp.content.moving.targets import Resolver, Source
from webapp.content.portable import Origin

KILN = "content/blog/kiln/index.md"
DATED = post("title: Kiln", "date: 2031-05-04")
SITE = {
    "gatsby-config.js": "x = {siteUrl: 'https://pots.test', pathPrefix: '/studio', options: {path: 'content/blog'}}",
    "gatsby-node.js": "const value = createFilePath({ node, getNode }); f({ value, name }, { path: a.fields.slug, b })",
    KILN: DATED,
}


@pytest.mark.parametrize(
    ("name", "url_path"),
    [("_wax.md", "/studio/_wax/"), ("wax.de.md", "/studio/wax.de/"), ("kiln/index.de.md", "/studio/kiln/index.de/")],
)
def test_the_starter_publishes_each_source_file_under_its_whole_name(name, url_path):
    _, posts = scan(SITE | {f"content/blog/{name}": DATED})
    assert posts[f"content/blog/{name}"].url_path == url_path


def test_a_typed_pattern_takes_the_path_without_the_language():
    _, posts = scan(SITE | {"content/blog/kiln/index.de.md": DATED}, permalink="/:locale/:path/")
    assert posts["content/blog/kiln/index.de.md"].url_path == "/studio/de/kiln/"


@pytest.mark.parametrize("name", ["_part.mdx", "shop/template-item.mdx"])
def test_a_part_among_the_routes_is_no_page(name):
    site, _ = scan(SITE | {f"src/pages/{name}": DATED})
    assert "makes no page" in site.verdict_on(f"src/pages/{name}").reason


@pytest.mark.parametrize(
    ("body", "url_path"),
    [("[a](/wax/)", "/studio/wax/"), ("![a](/studio/pot.png)", "/studio/pot.png"), ('<a href="/wax/">a</a>', "/wax/")],
)
def test_only_a_markdown_link_gets_the_path_prefix(body, url_path):
    site, posts = scan(SITE)
    (link,) = find_links(site, KILN, body)
    assert Resolver(site, [KILN]).target_of(link, Source(KILN, posts[KILN].url_path)).url == url_path


def test_the_editor_writes_a_link_without_the_path_prefix():
    site, posts = scan(SITE)
    kiln = posts[KILN]
    target = Target(1, KILN, kiln.title, kiln.url, kiln.url_path, None)
    assert Linker(site, [target], []).link(Origin.of(site, KILN, kiln.url, kiln), target) == ("[", "](/kiln/)")
