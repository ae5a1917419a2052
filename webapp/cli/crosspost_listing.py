"""Listing a blog's cross-posts. Converting and sending posts is slow to import, so it is left until it is needed."""

import click

from webapp.cli.support import as_json, open_blog, print_json, print_table
from webapp.crossposting.uncompared import uncompared
from webapp.models import Account, Crosspost
from webapp.models.crosspost import Status


@click.command()
@click.argument("name")
@click.option("--refresh", is_flag=True, help="Read the platforms first, for results and for changes made there.")
@as_json
def crossposts(name: str, refresh: bool, as_json: bool) -> None:
    """List a blog's cross-posts and digests."""
    blog = open_blog(name)
    if refresh:
        from webapp.cli.waiting import finish
        from webapp.crossposting.refreshing import refresh_later

        for account in Account.for_blog(blog):
            finish(refresh_later(account))
    if uncompared(Crosspost.blog_id == blog.id):
        from webapp.crossposting.comparing import compare_changed

        compare_changed(Crosspost.blog_id == blog.id)
    found = Crosspost.where(Crosspost.blog_id == blog.id, Crosspost.status != Status.UNSENT)
    if as_json:
        print_json([_as_json(crosspost) for crosspost in found])
    else:
        print_table(
            (_name_of(each), each.account.platform, each.printed_label, each.error or each.url or "") for each in found
        )


def _name_of(crosspost: Crosspost) -> str:
    return f"Digest “{crosspost.title}”" if crosspost.digest else crosspost.path


def _as_json(crosspost: Crosspost) -> dict[str, object]:
    return {
        "path": None if crosspost.digest else crosspost.path,
        "title": crosspost.title,
        "platform": crosspost.account.platform,
        "status": crosspost.status,
        "url": crosspost.url,
        "error": crosspost.error or None,
        "outdated": crosspost.outdated,
        "edited_there": crosspost.edited,
        "post_gone": crosspost.post_gone,
        "results": crosspost.results,
    }
