import re

import pytest

from tests.content.invented_sites import SITES, site_files
from tests.content.sites import post, scan
from webapp.content.site import check_permalink
from webapp.errors import PermanentError

POSTS = [("posts/bad.md", b"\xff"), ("posts/a.md", post("abbrlink: 7f").encode())]
SITE = scan(dict(POSTS))[0]


@pytest.mark.parametrize("site", [SITE, None], ids=["synced", "new"])
@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("/blog/{slug}", "{slug} is not filled in. In a permalink pattern a token starts with a colon: write :slug."),
        ("/:year/{{ page.title }}/", "write :title"),
        ("/blog/[...slug]", "write :slug"),
        ("/%postname%/", "write :slug"),
        ("/blog/:sulg", ":sulg is not a permalink token, and no post has it in its front matter. Did you mean :slug?"),
        ("/:Year/:slug", "Did you mean :year?"),
        ("/blog/", "every post would have the same URL"),
        ("https://pots.dev/:slug", "only what follows the site's URL"),
        ("/blog/: slug", "cannot have “:”"),
    ],
)
def test_a_pattern_that_cannot_work_is_refused_with_its_cause(pattern, cause, site):
    with pytest.raises(PermanentError, match=re.escape(cause)):
        check_permalink(pattern, site, POSTS)


def test_a_name_is_right_if_some_post_has_that_key():
    check_permalink("/p/:abbrlink.html", SITE, POSTS)
    check_permalink("/p/:abbrlink.html", None)
    with pytest.raises(PermanentError, match="no post has it"):
        check_permalink("/p/:abbrlink.html", SITE, POSTS[:1])


def test_the_tokens_of_the_generator_that_is_chosen_with_the_pattern_count():
    check_permalink("/:sections[1:]/:2006/:slugorfilename/", SITE, generator="hugo")


@pytest.mark.parametrize("name", SITES)
def test_every_detected_pattern_passes(name):
    site, _ = scan(site_files(name)[0])
    check_permalink(site.permalink or "", site)
