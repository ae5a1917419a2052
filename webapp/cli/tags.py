"""Changing tags."""

import click

from webapp.blogs.sync import sync_later
from webapp.cli.support import open_blog, say, taxonomy
from webapp.cli.waiting import finish, report
from webapp.errors import PermanentError
from webapp.models import Blog
from webapp.tags.operation import Operation, Taxonomy
from webapp.tags.preview import preview
from webapp.tags.retag import retag_later
from webapp.wording import counted

dry_run = click.option("--dry-run", is_flag=True, help="Print the diff and change nothing.")
confirmed = click.option("--yes", is_flag=True, help="Go ahead even where a post's address would move.")


@click.command("rename-tag")
@click.argument("name")
@click.option("--from", "old", multiple=True, required=True, metavar="OLD", help="Repeat it to merge several.")
@click.option("--to", "new", required=True, metavar="NEW")
@taxonomy
@dry_run
@confirmed
def rename_tag(name: str, old: tuple[str, ...], new: str, taxonomy: Taxonomy, dry_run: bool, yes: bool) -> None:
    """Rename a tag in every post, in one commit. If NEW exists, this merges."""
    blog = open_blog(name)
    _carry_out(blog, Operation.rename(taxonomy, old, new), dry_run, yes)


@click.command("delete-tag")
@click.argument("name")
@click.argument("old", nargs=-1, required=True, metavar="TAG...")
@taxonomy
@dry_run
@confirmed
def delete_tag(name: str, old: tuple[str, ...], taxonomy: Taxonomy, dry_run: bool, yes: bool) -> None:
    """Remove tags from every post, in one commit."""
    blog = open_blog(name)
    _carry_out(blog, Operation.remove(taxonomy, old), dry_run, yes)


def _carry_out(blog: Blog, operation: Operation, dry_run: bool, yes: bool) -> None:
    if dry_run or (operation.taxonomy == "categories" and not yes):
        finish(sync_later(blog))  # So that the preview, like the change, starts from the tip.
        result = preview(blog, [operation], slice(None if dry_run else 0))
        for path, lines in result.diffs.items():
            say("\n".join([f"--- a/{path}", f"+++ b/{path}", *lines]))
        for path, before, after in result.moves:
            say(f"{path} would move from {before} to {after}")
        if dry_run:
            say(f"{operation}: {counted(result.posts, 'post')} would change. Nothing was committed.")
            return result.outcomes.conclude()
        if result.moves:
            raise PermanentError(f"{counted(len(result.moves), 'post')} would move. Add --yes to go ahead.")
    return report(retag_later(blog, [operation], may_move=yes))
