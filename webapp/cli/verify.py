"""Reading a blog's published site."""

import click

from webapp.cli.support import open_whole_blog, say
from webapp.cli.waiting import finish
from webapp.errors import PermanentError
from webapp.models import SiteVisit, db
from webapp.models.bulk import expect_many_rows
from webapp.published import states
from webapp.published.verify import under_way, verify_later


@click.command()
@click.argument("name")
@click.option("--all", "everything", is_flag=True, help="Open every post's page, whatever is known or listed.")
def verify(name: str, everything: bool) -> None:
    """Read the published site: which posts are live, and at which URLs. Fails if the site cannot be read."""
    blog = open_whole_blog(name)
    expect_many_rows()
    try:
        finish(verify_later(blog, everything=everything))
    except PermanentError:
        visit = db.session.get(SiteVisit, blog.id)
        if visit is None or not visit.problem or not under_way(blog):
            raise
    while job := under_way(blog):  # What was found is taken in, also from a site that failed part way.
        finish(job)
    visit = SiteVisit.get(blog.id)
    say(f"{', '.join(visit.site_urls)}: {states.tally(blog)}")
    for post in states.live_drafts(blog):
        say(f"{post.path} is a draft, and is live{f' at {post.url}' if post.url else ''}.")
    for remark in visit.remarks:
        say(remark)
    if visit.problem:
        raise PermanentError(visit.problem)
