"""A new post goes where its generator will build it."""

from datetime import UTC, datetime

import pytest

from tests.content.invented_sites import KILN, SITES, site_files
from tests.content.sites import post, scan
from webapp.editing.starter import new_path, new_text

NOW = datetime(2032, 1, 2, tzinfo=UTC)
SVELTE = {"svelte.config.js": "export default { kit: {} }"}


@pytest.mark.parametrize("name", SITES)
def test_a_new_post_is_a_dated_draft_with_a_url_of_its_own(name):
    files, path = site_files(name)
    site, posts = scan(files)
    new = site.read(new_path(site, [path], "Ash", NOW), new_text(site, [files[path]], "Ash", NOW).encode())
    assert (new.verdict.role, new.title, new.draft, new.problem) == ("post", "Ash", True, None)
    assert new.date == NOW
    assert new.url != posts[path].url or name == "plain"


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"_quarto.yml": ""}, "posts/ash/index.qmd"),
        (SVELTE | {"src/routes/blog/kiln/+page.md": KILN}, "src/routes/blog/ash/+page.md"),
        (SVELTE | {"src/routes/[slug]/+page.js": "import(`$lib/posts/${slug}.svx`)"}, "src/lib/posts/ash.svx"),
        ({"next.config.js": "", "app/blog/kiln/page.mdx": KILN}, "app/blog/ash/page.mdx"),
    ],
)
def test_a_new_post_is_named_as_the_generator_needs(files, path):
    site, posts = scan(files)
    assert new_path(site, list(posts), "Ash", NOW) == path


def test_a_quarto_posts_first_tag_is_a_category():
    text = post("title: Kiln")
    site, _ = scan({"_quarto.yml": "", "posts/a.qmd": text})
    assert b"categories:" in site.retag("posts/a.qmd", text.encode(), "tags", add=["clay"])


@pytest.mark.parametrize(
    ("name", "bundled", "key", "place"),
    [
        ("quarto", True, "image", (":here", "")),
        ("vitepress", True, "image", ("src/public/images", "/images/")),
        ("nuxt", True, "image", ("public/images", "/images/")),
        ("sveltekit", True, "image", ("static/images", "/images/")),
        ("quartz", False, "socialImage", ("quartz/static/images", "images/")),
    ],
)
def test_a_first_hero_goes_where_the_generator_serves_it_unchanged(name, bundled, key, place):
    site, _ = scan(site_files(name)[0])
    assert (site.rules.hero_key, site.rules.hero_place(site, bundled)) == ((key,), place)
