"""Commands that change tags."""

import click

from webapp.blogs.sync import sync_later
from webapp.blogs.url_plan import UrlPlan
from webapp.cli import rehearsing
from webapp.cli.rehearsing import confirmed, dry_run
from webapp.cli.support import open_blog, say, taxonomy
from webapp.cli.waiting import finish, report
from webapp.content.site_settings import Taxonomy
from webapp.jobs.outcomes import untouched_lines
from webapp.models import Blog
from webapp.models.tag_batch import TagOperation
from webapp.tags import operation
from webapp.tags.plan import TagPlan, urls_may_depend_on
from webapp.tags.preview import fill_in, preview
from webapp.tags.retag import retag_later


@click.command("rename-tag")
@click.argument("name")
@click.option("--from", "old", multiple=True, required=True, metavar="OLD", help="Repeat it to merge several.")
@click.option("--to", "new", required=True, metavar="NEW")
@click.option("--redirect", is_flag=True, help="Keep the old tag's page working, and update links to it.")
@taxonomy
@dry_run
@confirmed
def rename_tag(
    name: str, old: tuple[str, ...], new: str, redirect: bool, taxonomy: Taxonomy, dry_run: bool, yes: bool
) -> None:
    """Rename a tag in every post, in one commit. If NEW exists, this merges."""
    blog = open_blog(name)
    _carry_out(blog, operation.rename(taxonomy, old, new), dry_run, yes, redirect)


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


def _carry_out(blog: Blog, asked: TagOperation, dry_run: bool, yes: bool, keeps_pages: bool = False) -> None:
    if dry_run:
        _print_preview(_plan_at_tip(blog, asked), keeps_pages)
        return
    urls = UrlPlan()
    if keeps_pages or blog.detected is None or urls_may_depend_on(blog.site, asked.taxonomy):
        plan = _plan_at_tip(blog, asked)
        tried = preview(plan, slice(0))
        _, urls = rehearsing.rehearse(blog, lambda change: fill_in(change, plan, tried, keeps_pages))
        rehearsing.go_ahead(urls, yes)
    report(retag_later(blog, [asked], may_move=yes, keeps_pages=keeps_pages))
    rehearsing.print_moves(urls)
    _say_if_no_page(urls, keeps_pages)


def _plan_at_tip(blog: Blog, asked: TagOperation) -> TagPlan:
    finish(sync_later(blog))
    return TagPlan(blog, [asked])


def _print_preview(plan: TagPlan, keeps_pages: bool) -> None:
    plan.require_posts()
    result = preview(plan)
    change, urls = rehearsing.rehearse(plan.blog, lambda change: fill_in(change, plan, result, keeps_pages))
    rehearsing.print_change(change, urls)
    _say_if_no_page(urls, keeps_pages)
    for line in untouched_lines(plan.untouched):
        say(line)
    say(f"{plan.title(result.changed)}: {plan.counted(result.changed)} would change. Nothing was committed.")
    result.outcomes.conclude()


def _say_if_no_page(urls: UrlPlan, keeps_pages: bool) -> None:
    if keeps_pages and not urls.pages:
        say("No tag's page is known to move, so none is redirected.")
