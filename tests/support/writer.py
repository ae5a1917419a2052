"""Using Auto-share as a writer does."""

from sqlalchemy import select

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.models import Crosspost, Post, Rule, db, now

TODAY = f"{now():%Y-%m-%d}"
DRAFT = "published: false\n"


def new(name, tags="tea", extra="", day=TODAY):
    return {f"_posts/{day}-{name}.md": post(name.title(), tags, f"All about {name}.", extra)}


class Writer:
    """The owner of the blog `pots`, with one account."""

    def __init__(self, client, pots, account, service):
        self.client, self.account, self.service = client, account, service
        self.blog, self.repo = pots

    def turn_on(self, **options):
        assert self.client.submit(f"/blogs/pots/rules/{self.account.id}", options).status_code == 303
        run_jobs()

    def push(self, files):
        self.repo.push(files)
        self.sync()

    def sync(self):
        self.client.submit("/blogs/pots/scan")
        run_jobs()

    def answer(self, answer, *titles):
        ids = list(db.session.scalars(select(Post.id).where(Post.title.in_(titles))))
        self.client.submit(f"/blogs/pots/rules/held/{Rule.of(self.blog)[0].id}/{answer}", {"post": ids})
        run_jobs()

    @property
    def sent(self):
        records = Crosspost.where()
        assert len(self.service.delivered) == sum(each.status == "published" for each in records)
        return [each.title if each.status == "published" else (each.title, each.status) for each in records]

    @property
    def questions(self):
        return self.client.read("/blogs/pots/rules").partition("Auto-share sends each")[0]
