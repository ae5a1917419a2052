from contextlib import ExitStack

import pytest

from tests import standins
from tests.standins.site import Site
from tests.support.repos import JEKYLL, post
from tests.support.writer import Writer
from webapp.crossposting import accounts
from webapp.messaging import transaction


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def connect(app):
    """Start a platform's stand-in and connect it. Returns the account and the stand-in."""
    with ExitStack() as stack:

        def run(name, blog=None):
            service = stack.enter_context(standins.for_platform(name))
            account = accounts.connect(name, service.settings, blog)
            transaction.commit()
            return account, service

        yield run


@pytest.fixture
def pots(make_blog, site):
    """A Jekyll blog on a site that answers, with three old posts. Returns the blog and its repository."""
    files = {f"_posts/2020-01-0{day}-old-{day}.md": post(f"Old {day}", "tea") for day in (1, 2, 3)}
    return make_blog(JEKYLL | files, site_url=site.url)


@pytest.fixture
def writer(client, pots, connect):
    return Writer(client, pots, *connect("mastodon"))
