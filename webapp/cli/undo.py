"""Taking back a change."""

import click

from webapp.blogs.sync import sync_later
from webapp.blogs.undo import fill_in, latest_change, undo_later
from webapp.cli import rehearsing
from webapp.cli.support import open_blog, say
from webapp.cli.waiting import finish, report
from webapp.errors import PermanentError, Remedy


@click.command()
@click.argument("name")
@click.option("--commit", "sha", default="", metavar="SHA", help="Take back this commit instead.")
@rehearsing.dry_run
@rehearsing.confirmed
def undo(name: str, sha: str, dry_run: bool, yes: bool) -> None:
    """Take back a blog's latest change, with a new commit."""
    blog = open_blog(name)
    commit = latest_change(blog, sha)
    if dry_run:
        finish(sync_later(blog))
        change, plan = rehearsing.rehearse(blog, lambda change: fill_in(change, commit))
        rehearsing.print_change(change, plan)
        rehearsing.go_ahead(plan, yes=True)
        say("Nothing was committed.")
        change.outcomes.conclude()
        return
    job = undo_later(commit, may_break=yes)
    try:
        report(job)
    except PermanentError as error:
        if job.remedy is Remedy.BREAK_URL:
            raise PermanentError(f"{error}\nAdd --yes to go ahead.") from None
        raise
