"""Moving a post."""

import click

from webapp.blogs.sync import sync_later
from webapp.cli import rehearsing
from webapp.cli.support import open_blog, say
from webapp.cli.waiting import finish, report
from webapp.editing.moving import MovePost, fill_in, move_later
from webapp.models import Post


@click.command()
@click.argument("name")
@click.argument("path")
@click.option("--slug", default="", help="The new last part of its URL.")
@click.option("--file", "new_path", default="", metavar="NEW_PATH", help="A new path for its file.")
@rehearsing.dry_run
@rehearsing.confirmed
def move(name: str, path: str, slug: str, new_path: str, dry_run: bool, yes: bool) -> None:
    """Give a post another URL or file name. The same commit keeps the old URL working, and updates links to it."""
    if not (slug or new_path):
        raise click.UsageError("Give --slug, --file or both.")
    blog = open_blog(name)
    finish(sync_later(blog))
    post = Post.named(blog, path)
    params = MovePost(post.id, slug, new_path, may_break=yes)
    change, plan = rehearsing.rehearse(blog, lambda change: fill_in(change, params))
    if dry_run:
        rehearsing.print_change(change, plan)
        rehearsing.go_ahead(plan, yes=True)
        say("Nothing was committed.")
        return
    rehearsing.go_ahead(plan, yes)
    report(move_later(post, params))
    rehearsing.print_moves(plan)
