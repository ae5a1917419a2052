import pytest

from tests.standins.server import Reply
from tests.standins.site import Site, page
from webapp.http import PrivateHost
from webapp.published.live_page import problem_with

TITLE = "What's a `kiln`?"
BODY = "We lit it at [dawn](https://a.example/b/c) and fed it **pine** until the last of the cones had bent over."
TEXT = "<p>We lit it at <a href='x'>dawn</a> and fed it <b>pine</b> until the last of the cones had bent over.</p>"
HOME = page("Pots", f"<h2>What’s a kiln?</h2>{TEXT}")


@pytest.fixture
def site():
    with Site(has_posts=False) as site:
        yield site


def problem(site):
    return problem_with(f"{site.url}/posts/kiln/", TITLE, BODY, site.url)


@pytest.mark.parametrize("catch_all", [None, HOME])
@pytest.mark.parametrize(
    "html",
    [
        page("What’s A Kiln?"),
        page("An older title", TEXT),
        "<title>Pots · What&#39;s a kiln?</title>",
        "<h1>What&rsquo;s a <code>kiln</code>?</h1>",
        """<meta property="og:title" content="What's a kiln?"><div id=app></div>""",
    ],
)
def test_a_page_with_the_posts_title_or_text_is_the_post(site, html, catch_all):
    site.files["/posts/kiln/"], site.catch_all = html, catch_all
    assert problem(site) is None


@pytest.mark.parametrize("home", [page("Pots"), HOME, HOME + "<link rel=canonical href=''>"])
def test_a_home_page_that_is_given_for_any_url_is_not_the_post_even_if_it_lists_it(site, home):
    site.catch_all = home
    assert " shows " in problem(site)


@pytest.mark.parametrize("there", [page("Glazes", "<p>Ash.</p>"), "<html></html>", Reply(302, "", {"Location": "/"})])
def test_another_page_at_its_url_is_not_the_post(site, there):
    site.files = {"/posts/kiln/": there, "/": HOME}
    assert problem(site)


def test_a_private_site_that_the_owner_did_not_type_is_not_requested(site):
    with pytest.raises(PrivateHost):
        problem_with(f"{site.url}/posts/kiln/", TITLE, BODY, "")
    assert site.calls == []
