"""Which files Nuxt Content's collections take, and the paths that it gives them."""

import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import scan

LOOK_UP = "queryCollection('all').path(route.path)"
POST = "content/blog/Kiln.md"


def paths_of(*files, sources=("'**'",), config="", route="[...slug].vue", code=LOOK_UP):
    collections = ", ".join(f"c{at}: defineCollection({{source: {each}}})" for at, each in enumerate(sources))
    site = {
        "nuxt.config.ts": f"export default {{ modules: ['@nuxt/content'], {config} }}",
        "content.config.ts": f"export default {{ collections: {{ {collections} }} }}",
        f"app/pages/{route}": code,
    }
    return {path: each.url_path for path, each in scan(site | dict.fromkeys(files, KILN))[1].items()}


@pytest.mark.parametrize(
    ("options", "path"), [("lower: true", "/blog/kiln"), ("lower: false", "/blog/Kiln"), ("replacement: '_'", None)]
)
def test_the_sites_slug_options_count(options, path):
    config = f"content: {{build: {{pathMeta: {{slugifyOptions: {{{options}}}}}}}}}"
    assert paths_of(POST, config=config) == {POST: path}


@pytest.mark.parametrize("code", [LOOK_UP, "path(`/blog/${slug}`)"])
def test_a_group_of_routes_is_no_part_of_a_path(code):
    assert paths_of(POST, route="(site)/blog/[slug].vue", code=code) == {POST: "/blog/kiln"}


def test_a_source_may_have_a_folder_of_its_own():
    sources = ("'blog/*'", "{include: '**', cwd: 'news', prefix: '/latest', exclude: ['old/*']}")
    found = paths_of(POST, "news/sale.md", "news/old/fair.md", "content/unused/a.md", sources=sources)
    assert found == {POST: "/blog/kiln", "news/sale.md": "/latest/sale"}


@pytest.mark.parametrize("place", ["cwd: resolve('guide')", "repository: 'https://git.test/ann/guide'"])
def test_a_source_elsewhere_gives_no_prefix_to_the_content_folder(place):
    sources = ("'blog/*'", f"{{include: '**', prefix: '/guide', {place}}}")
    assert paths_of(POST, sources=sources) == {POST: "/blog/kiln"}


@pytest.mark.parametrize(
    "source",
    [
        "{include: 'blog/*', prefix: prefixOf('blog')}",
        "[{include: 'blog/*', prefix: '/a'}, {include: 'notes/*', prefix: '/b'}]",
    ],
)
def test_a_prefix_that_cannot_be_read_leaves_the_url_unknown(source):
    assert paths_of(POST, sources=[source]) == {POST: None}


def test_a_name_that_starts_with_a_tilde_is_left_out():
    assert list(paths_of(POST, "content/blog/~kiln.md")) == [POST]


def test_a_colon_parts_a_name_as_a_slash_does():
    assert list(paths_of("content/blog/Cone 6: hot.md").values()) == ["/blog/cone-6/hot"]


def test_version_2_serves_a_partial_but_no_name_that_starts_with_a_hyphen():
    site = {"nuxt.config.ts": "", "package.json": '{"@nuxt/content": "^2.13"}', "pages/[...slug].vue": "<ContentDoc />"}
    _, posts = scan(site | {"content/blog/_kiln.md": KILN, "content/blog/-kiln.md": KILN})
    assert [each.url_path for each in posts.values()] == ["/blog/_kiln"]
