import msgspec
import pytest

from tests.content.sites import scan
from tests.support import real_blogs
from webapp.content.site import Site
from webapp.content.site_settings import SiteSettings

MISSING = {
    "hugo": {"site_url": "https://fluxcd.io"},
    "nextjs": {"site_url": "https://tailwind-nextjs-starter-blog.vercel.app", "permalink": "/blog/:slug"},
}


@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_a_real_blog_gives_the_expected_posts_tags_and_urls(name):
    site, posts = scan(real_blogs.files(name), **MISSING.get(name, {}))
    answers = real_blogs.answers(name)
    assert site.generator == name.partition("-")[0]
    assert site.questions == []
    assert {path: post.tags for path, post in posts.items()} == {path: each["tags"] for path, each in answers.items()}
    known = {path: each["url"] for path, each in answers.items() if "url" in each}
    assert {path: posts[path].url for path in known} == known
    assert [post.problem for post in posts.values() if post.problem] == []
    assert Site.of(msgspec.json.decode(msgspec.json.encode(site.settings), type=SiteSettings)) == site


@pytest.mark.parametrize("name", MISSING)
def test_what_a_real_blog_does_not_say_is_asked(name):
    site, posts = scan(real_blogs.files(name))
    assert len(site.questions) == len(MISSING[name])
    assert {post.url for post in posts.values()} == {None}
