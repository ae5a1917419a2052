"""A blog with a draft, whose site is deployed only when a test says so."""

from datetime import timedelta

from sqlalchemy import update

from tests.support.desk import Desk
from tests.support.jobs import run_due, run_jobs, skip_waits
from tests.support.repos import post
from webapp.editing.commit import conclude_merged
from webapp.messaging import transaction
from webapp.models import Job, Publication, db, now
from webapp.models.publication import Share
from webapp.publishing import actions, upkeep

DRAFT = "_drafts/glaze.md"
BODY = "A glaze is mostly silica, with a flux to help it melt."


class Press(Desk):
    def __init__(self, make_blog, services):
        super().__init__(make_blog, services)
        self.push({DRAFT: post("Glaze", body=BODY)})

    def request(self, path=DRAFT, *, share=False, **terms):
        if share:
            terms["shares"] = [Share(self.account.id)]
        publication = actions.ask(self.blog, path, **terms)
        transaction.commit()
        return publication

    def schedule(self, path=DRAFT, **terms):
        return self.request(path, at=now() + timedelta(days=2), **terms)

    def hold_deploys(self):
        self.site.has_posts = False

    def look_again(self):
        skip_waits(timedelta(minutes=10))
        run_due()

    def deploy(self):
        self.site.has_posts = True
        run_jobs()

    def let_time_come(self, publication):
        past = now() - timedelta(seconds=1)
        db.session.execute(update(Publication).where(Publication.id == publication.id).values(due_at=past))
        db.session.execute(update(Job).where(Job.id == publication.job_id).values(run_at=past))
        transaction.commit()
        skip_waits(timedelta(0))

    def tick(self):
        """Do the clock's chores."""
        for chore in (conclude_merged, upkeep.advance, upkeep.foresee_trouble):
            chore()
            transaction.commit()

    def press(self, client, publication, verb):
        reply = client.submit(f"/publications/{publication.id}/{verb}")
        transaction.commit()
        return reply

    def published(self):
        """The paths of the posts that have been added to the blog."""
        return [path for path in self.repo.paths() if path.startswith("_posts/") and path != self.path("kiln")]


def progress(client, publication):
    return client.read(f"/publications/{publication.id}")
