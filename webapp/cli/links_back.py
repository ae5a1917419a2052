"""Writing the links to a blog's cross-posts into its posts."""

import click

from webapp.blogs.sync import sync_later
from webapp.cli import rehearsing
from webapp.cli.support import open_blog, say
from webapp.cli.waiting import finish, report
from webapp.messaging import transaction
from webapp.models import db
from webapp.syndication import ledger, places, writing
from webapp.syndication.shapes import SHAPES


@click.command()
@click.argument("name")
@click.option("--as", "shapes", multiple=True, metavar="SHAPE[=KEY]", help=f"Turn it on: {', '.join(SHAPES)}.")
@click.option("--off", is_flag=True, help="Turn it off. What was written stays.")
@click.option("--again", is_flag=True, help="Also write the links that were undone or deleted.")
@rehearsing.dry_run
def links_back(name: str, shapes: tuple[str, ...], off: bool, again: bool, dry_run: bool) -> None:
    """Write the links to a blog's cross-posts into the front matter of its posts, in one commit."""
    if off and (shapes or again or dry_run):
        raise click.UsageError("Give --off alone.")
    blog = open_blog(name)
    if dry_run:
        finish(sync_later(blog))
    if shapes or off:
        places.choose(blog, [each.partition("=")[::2] for each in shapes])
    if off:
        transaction.commit(blog)
        say("Links back are off.")
    elif dry_run:
        writing.require_on(blog)
        with db.session.no_autoflush:  # Nothing of this is saved.
            rows = ledger.claim(blog, None, again=again)
            change, plan = rehearsing.rehearse(blog, lambda change: writing.fill_in(change, rows))
        db.session.rollback()
        rehearsing.print_change(change, plan)
        say("Nothing was committed.")
        change.outcomes.conclude()
    else:
        report(writing.write_links_later(blog, again=again))
