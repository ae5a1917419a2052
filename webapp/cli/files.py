"""Showing what each of a blog's files is, and changing that for a folder."""

import click

from webapp.blogs import folders, omissions
from webapp.blogs.details import checked_folder
from webapp.cli.support import as_json, open_blog, open_whole_blog, print_json, print_table, say
from webapp.content.paths import within
from webapp.content.roles import Role
from webapp.messaging import transaction
from webapp.models import Blog

ROLES = {"posts": Role.POST, "pages": Role.PAGE, "left-out": Role.LEFT_OUT, "auto": None}


@click.command()
@click.argument("name")
@click.argument("folder", required=False)
@click.option("--as", "role", type=click.Choice(list(ROLES)), help="Move FOLDER there. `auto` takes a choice back.")
@click.option("--settle", is_flag=True, help="Agree that what looks like posts is left out.")
@as_json
def files(name: str, folder: str | None, role: str | None, settle: bool, as_json: bool) -> None:
    """List the folders of posts, pages and left-out files, or the files in FOLDER."""
    blog = open_blog(name) if role else open_whole_blog(name)  # A move ends in a sync.
    folder = folder and checked_folder(folder)
    if role:
        from webapp.cli.waiting import report

        if folder is None:
            raise click.UsageError("Name the folder to move.")
        report(folders.choose(blog, folder, ROLES[role]))
    elif settle:
        omissions.settle(blog, folder)
        transaction.commit(blog)
        say("Settled. Those files stay left out.")
    elif as_json or folder is not None:
        _print_files(blog, folder or "", as_json)
    else:
        found = (each for role in Role for each in folders.folders_of(blog, role))
        print_table((folders.LABELS[each.role], len(each.files), each.label, each.reason) for each in found)


def _print_files(blog: Blog, folder: str, as_json: bool) -> None:
    found = sorted(file for role in Role for file in folders.files_of(blog, role) if within(file.path, folder))
    if as_json:
        print_json([{"path": file.path, "role": file.role, "reason": file.reason or None} for file in found])
    else:
        print_table((folders.LABELS[file.role], file.path, file.reason) for file in found)
