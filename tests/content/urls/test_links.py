"""The links by which a post points to its own site."""

import pytest

from webapp.content.site_settings import SiteSettings
from webapp.content.urls.links import own_links

SITE = SiteSettings("plain", site_url="https://pots.test/b", base_path="/b")


@pytest.mark.parametrize(
    "body",
    [
        "[a](/b/kiln/#top)",
        '[a](/kiln/ "Title")',
        "[a]: http://www.pots.test/b/kiln/?from=here",
        '<a href="//pots.test/b/kiln/">',
        "[a]({{ site.baseurl }}/kiln/)",
    ],
)
def test_a_link_to_the_site_is_found(body):
    assert own_links(SITE, body) == {"/b/kiln/"}


@pytest.mark.parametrize(
    "body",
    [
        "[a](https://urns.test/b/kiln/)",
        "[a](https://pots.test/other/kiln/)",
        "![a](/kiln.png) [a](/posts/kiln.md) [a](kiln/) [a](/tags/kiln/)",
        "```\n[a](/kiln/)\n```",
        "[a](https://[broken/kiln/)",
    ],
)
def test_other_links_are_not(body):
    assert own_links(SITE, body) == set()
