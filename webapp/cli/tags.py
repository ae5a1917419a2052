"""Commands that change tags."""

import click

from webapp.blogs.sync import sync_later
from webapp.blogs.url_moves import UrlMove, urls_may_depend_on
from webapp.cli.support import open_blog, say, taxonomy
from webapp.cli.waiting import finish, report
from webapp.content.site_settings import Taxonomy
from webapp.errors import PermanentError
from webapp.jobs.outcomes import untouched_lines
from webapp.models import Blog
from webapp.models.tag_batch import TagOperation
from webapp.tags import operation
from webapp.tags.plan import TagPlan
from webapp.tags.preview import preview, url_moves
from webapp.tags.retag import retag_later
from webapp.wording import counted

dry_run = click.option("--dry-run", is_flag=True, help="Print the diff and change nothing.")
confirmed = click.option("--yes", is_flag=True, help="Go ahead even where a post's URL would move.")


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
    _carry_out(blog, operation.rename(taxonomy, old, new), dry_run, yes)


@click.command("delete-tag")
@click.argument("name")
@click.argument("old", nargs=-1, required=True, metavar="TAG...")
@taxonomy
@dry_run
@confirmed
def delete_tag(name: str, old: tuple[str, ...], taxonomy: Taxonomy, dry_run: bool, yes: bool) -> None:
    """Remove tags from every post, in one commit."""
    blog = open_blog(name)
    _carry_out(blog, operation.remove(taxonomy, old), dry_run, yes)


def _carry_out(blog: Blog, asked: TagOperation, dry_run: bool, yes: bool) -> None:
    if dry_run:
        _print_preview(_plan_at_tip(blog, asked))
        return
    if not yes and (blog.detected is None or urls_may_depend_on(blog.site, asked.taxonomy)):
        moves = url_moves(_plan_at_tip(blog, asked))
        _print_moves(moves)
        if moves:
            raise PermanentError(f"{counted(len(moves), 'post')} would move. Add --yes to go ahead.")
    report(retag_later(blog, [asked], may_move=yes))


def _plan_at_tip(blog: Blog, asked: TagOperation) -> TagPlan:
    finish(sync_later(blog))
    return TagPlan(blog, [asked])


def _print_preview(plan: TagPlan) -> None:
    plan.require_posts()
    result = preview(plan)
    for path, lines in result.diffs.items():
        say("\n".join([f"--- a/{path}", f"+++ b/{path}", *lines]))
    _print_moves(result.moves)
    for line in untouched_lines(plan.untouched):
        say(line)
    say(f"{plan.title(result.changed)}: {plan.counted(result.changed)} would change. Nothing was committed.")
    result.outcomes.conclude()


def _print_moves(moves: list[UrlMove]) -> None:
    for move in moves:
        say(f"{move.path} would move from {move.old} to {move.new}")
