"""Which URLs and anchors are called broken, from the repository alone."""

import pytest

from webapp.checks.anchors import Anchors
from webapp.checks.pages import Pages
from webapp.checks.posts import CheckedPost
from webapp.checks.redirects import redirects_of
from webapp.checks.references import Reference
from webapp.checks.targets import Targets
from webapp.content.portable import Origin
from webapp.content.repository import Repository
from webapp.content.site import Site

BODY = "## Use `clay` & slip\n\n## 2. Firing\n\n## Firing\n\n## Cooling {#slow}\n\n<a name='old one'></a>"
ORIGIN = Origin("", "", "kiln.md", "jekyll")


class Files:
    def __init__(self, texts):
        self.paths = texts

    def read_starts(self, paths, size):
        return {path: self.paths[path].encode() for path in paths}


def judge(target, pattern="/{}/", files=None):
    site = Site(generator="jekyll", site_url="https://pots.example", post_folders=["_posts"], static_folders=[""])
    urls = {f"_posts/2020-01-02-{name}.md": pattern.format(name) for name in ("kiln", "wood-ash-glaze")}
    posts = [
        CheckedPost(number, path, path, True, "", False, None, url, None, None, True, url == "/about/")
        for number, (path, url) in enumerate({**urls, "me.md": "/about/"}.items())
    ]
    texts = {post.path: "" for post in posts} | {"_config.yml": "paginate_path: /blog/:num", "cv/index.html": ""}
    texts |= files or {}
    pages = Pages(site, posts, set(texts), redirects_of(site, Repository(Files(texts))), terms=["Raku ware"])
    return Targets(pages, set(texts), set(), lambda post: Anchors(BODY, ORIGIN)).judge(
        posts[0], Reference("link", target)
    )


@pytest.mark.parametrize(
    "pattern", ["/{}/", "/{}.html", "/posts/{}/", "/2020/01/{}/", "/pots/2020/01/02/{}.html", "/{}/2020/"]
)
def test_a_missing_post_is_found_on_any_pattern(pattern):
    assert judge(pattern.format("gone"), pattern).reason
    assert not judge(pattern.format("wood-ash-glaze"), pattern).reason
    near = judge(pattern.format("wood-ash-glazes"), pattern)
    assert (near.fixed, near.is_safe) == (pattern.format("wood-ash-glaze"), False)
    assert judge(pattern.format("Wood_Ash_Glaze"), pattern).is_safe
    assert judge("/2019/wood-ash-glaze.md", pattern).fixed == pattern.format("wood-ash-glaze")


@pytest.mark.parametrize("url", ["/", "/about", "/cv/", "/blog/", "/tags/", "/raku-ware/", "/page2/", "/feed.xml"])
def test_what_else_lives_at_the_top_is_not_called_broken(url):
    assert not judge(url).reason


@pytest.mark.parametrize("url", ["/page/2/", "/archives/2020/", "/blog/2/", "/2020/01/"])
def test_nor_are_lists_that_look_like_a_slug_and_a_number(url):
    assert not judge(url, "/{}/2020/").reason


@pytest.mark.parametrize("pattern", ["/{}/", "/blog/2020/01/{}/"])
def test_only_the_site_can_judge_a_section_that_the_repository_lacks(pattern):
    verdict = judge("/docs/guides/kiln/", pattern)
    assert (verdict.reason, verdict.question) == ("", "/docs/guides/kiln/")


@pytest.mark.parametrize(
    ("name", "text", "works"),
    [
        ("_redirects", "/posts/gone /posts/kiln/ 301", True),
        ("_redirects", "/posts/:name /:name", True),
        ("_redirects", "/posts/* /new/:splat", True),
        ("_redirects", "# /posts/gone /x\n/other /x\n/* /404.html 404", False),
        ("_redirects", "/* /index.html 200", False),
        ("netlify.toml", '[[redirects]]\nfrom = "/posts/gone/"\nto = "/"', True),
        ("vercel.json", '{"redirects": [{"source": "/posts/:path*", "destination": "/"}]}', True),
        ("vercel.json", '{"headers": [{"source": "/(.*)"}]}', False),
        (".htaccess", "Redirect 301 /posts/gone /posts/kiln/", True),
        (".htaccess", "RewriteRule ^p(.*)$ /$1", True),
        (".htaccess", "ErrorDocument 404 /404.html", False),
    ],
)
def test_redirects_count_as_working(name, text, works):
    assert (not judge("/posts/gone/", "/posts/{}/", {name: text}).reason) is works


@pytest.mark.parametrize(
    "anchor", ["use-clay--slip", "use-clay-slip", "firing", "2-firing", "firing-1", "slow", "old%20one", "comments", ""]
)
def test_an_anchor_works_however_the_generator_spells_it(anchor):
    assert not judge(f"#{anchor}").reason
    assert not judge(f"/wood-ash-glaze/#{anchor}").reason


def test_a_missing_anchor_is_found_unless_the_page_may_have_more_than_its_text():
    assert judge("/wood-ash-glaze/#fireing")[:2] == ("/wood-ash-glaze/ has no heading or anchor #fireing.", "anchor")
    assert judge("#fireing").fixed == "#firing"
    assert not Anchors(BODY + "\n{% include more.md %}", ORIGIN).lacks("glazing")
