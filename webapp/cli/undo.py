"""Taking back a change."""

import click

from webapp.blogs.undo import latest_change, undo_later
from webapp.cli.support import open_blog
from webapp.cli.waiting import report


@click.command()
@click.argument("name")
@click.option("--commit", default="", metavar="SHA", help="Take back this commit instead.")
def undo(name: str, commit: str) -> None:
    """Take back a blog's latest change, with a new commit."""
    blog = open_blog(name)
    report(undo_later(latest_change(blog, commit)))
