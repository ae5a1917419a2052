"""Commands that change tags."""

import click

from webapp.cli.bulk import carry_out
from webapp.cli.rehearsing import confirmed, dry_run
from webapp.cli.support import open_blog, say, taxonomy
from webapp.content.site_settings import Taxonomy
from webapp.tags import operation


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
    urls = carry_out(blog, [operation.rename(taxonomy, old, new)], dry_run=dry_run, yes=yes, keeps_pages=redirect)
    if redirect and not urls.pages:
        say("No tag's page is known to move, so none is redirected.")


@click.command("delete-tag")
@click.argument("name")
@click.argument("old", nargs=-1, required=True, metavar="TAG...")
@taxonomy
@dry_run
@confirmed
def delete_tag(name: str, old: tuple[str, ...], taxonomy: Taxonomy, dry_run: bool, yes: bool) -> None:
    """Remove tags from every post, in one commit."""
    blog = open_blog(name)
    carry_out(blog, [operation.remove(taxonomy, old)], dry_run=dry_run, yes=yes)
