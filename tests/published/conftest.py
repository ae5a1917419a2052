from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from tests.standins.site import StaticSite, page
from tests.support.blogs import prose
from webapp.published.catalogue import Catalogue
from webapp.published.client import Client
from webapp.published.host import Host
from webapp.published.sought import Sought
from webapp.published.survey import Survey


@pytest.fixture
def site():
    with StaticSite() as site:
        yield site


class Surveyor:
    """A blog's posts and its site, surveyed without a database. Each visit starts from what the last one found."""

    def __init__(self, site):
        self.site, self.site_url, self.typed_site_url = site, site.url, site.url
        self.posts, self.bodies, self.kept = {}, {}, {}
        self.titles = {}  # Of the pages that were published, by path.

    def write(self, name, stated=None, at=None, title=None, body=None, public=True, locale=""):
        """Add a post whose URL is thought to be `stated`, and publish it `at` a path."""
        number = len(self.posts)
        title = title or f"On {name.replace('-', ' ')}"
        day = date(2031, 5, 4) - timedelta(days=number)
        self.posts[name] = Sought(number, f"posts/{name}.md", title, day, locale, public, stated)
        self.bodies[number] = prose(name, 12) if body is None else body
        if at:
            self.site.files[at], self.titles[at] = page(title, f"<p>{self.bodies[number]}</p>"), title

    def write_many(self, count, stated, at):
        for number in range(count):
            self.write(f"pot-{number}", stated and stated.format(number), at.format(number))

    def list_all(self, *more):
        self.site.files["/sitemap.xml"] = self.site.sitemap([*self.titles, *more])

    def visit(self):
        """Return each post's path if it is live, False if it is not, and None if that is not known."""
        self.site.asked()
        with Client(Host([self.site_url]), self.typed_site_url) as client:
            self.survey = Survey(Catalogue(client, self.kept), list(self.posts.values()), lambda _: self.bodies)
            self.survey.run()
        self.kept = self.survey.catalogue.kept
        self.posts = {name: replace(post, earlier=self.survey.look_at(post)) for name, post in self.posts.items()}
        return {
            name: post.earlier and post.earlier.is_live and post.earlier.url_path for name, post in self.posts.items()
        }


@pytest.fixture
def blog(site):
    return Surveyor(site)
