"""A blog with a site and accounts, for tests that send its posts."""

from tests import standins
from tests.standins.site import Site
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs.sync import sync_later
from webapp.crossposting import accounts, actions, approvals
from webapp.crossposting.refreshing import refresh_later
from webapp.digests import making
from webapp.messaging import transaction
from webapp.models import Crosspost, Post


class Desk:
    """A blog whose site is up, and the accounts that a test connects to it. Posts go by their slugs."""

    def __init__(self, make_blog, services):
        self._services = services
        self.sends_digests = False  # Whether `ask` and `send` put the post in a digest.
        self.site = services.enter_context(Site())
        files = {"_config.yml": "permalink: /:title/\n", self.path("kiln"): post("Kiln", "clay")}
        self.blog, self.repo = make_blog(files, site_url=self.site.url)

    @staticmethod
    def path(slug):
        return f"_posts/2024-05-04-{slug}.md"

    def url(self, slug="kiln"):
        return f"{self.site.url}/{slug}/"

    def post(self, slug="kiln"):
        return Post.at(self.blog, self.path(slug))

    def write(self, **texts):
        self.push({self.path(slug): text for slug, text in texts.items()})

    def push(self, files):
        self.repo.push(files)
        sync_later(self.blog)
        run_jobs()

    def start(self, name):
        self.service = self._services.enter_context(standins.for_platform(name))
        return self.service

    def connect(self, name, **changes):
        service = self.start(name)
        self.account = accounts.connect(name, service.settings | changes)
        run_jobs()
        return service

    def digest(self, slug="kiln"):
        """The automatic digest of this one post."""
        contents = making.digest_of([self.post(slug)], is_automatic=True)
        return making.make(self.blog, self.account, f"News of {slug}", contents)

    def ask(self, slug="kiln", approved=True, **options):
        if self.sends_digests:
            digest = self.digest(slug)
            actions.send(digest, approval=approvals.approval_for(digest) if approved else None, **options)
            transaction.commit()
            return digest
        is_mail = self.account.can("mail")
        approval = approvals.give(self.post(slug), self.account, options.get("at")) if approved and is_mail else None
        crosspost = actions.send_later(self.post(slug), self.account, approval=approval, **options)
        transaction.commit()
        return crosspost

    def send(self, slug="kiln", **options):
        crosspost = self.ask(slug, **options)
        run_jobs()
        return crosspost

    def crosspost(self, slug="kiln"):
        transaction.commit()
        return Crosspost.find(self.post(slug), self.account)

    def mail_page(self, slug="kiln"):
        return f"/posts/{self.post(slug).id}/accounts/{self.account.id}/mail"

    def refresh(self):
        refresh_later(self.account)
        run_jobs()

    def page(self, slug="kiln"):
        if self.sends_digests:
            return f"/blogs/pots/digests/{self.digest(slug).id}"
        return f"/blogs/pots/copy?path={self.path(slug)}&to={self.account.platform}"
