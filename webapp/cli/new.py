"""Starting a post."""

import sys
from contextlib import redirect_stdout

import click

from webapp.blogs.sync import sync_later
from webapp.cli import rehearsing
from webapp.cli.support import open_blog, say
from webapp.cli.waiting import finish, report
from webapp.editing.commit import commit_later
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, effect_of, result_of
from webapp.editing.new import start_post
from webapp.errors import PermanentError
from webapp.models import db


@click.command()
@click.argument("name")
@click.argument("title")
@click.option("--path", default="", help="Its file. Default: named like the blog's other posts.")
@rehearsing.dry_run
def new(name: str, title: str, path: str, dry_run: bool) -> None:
    """Commit a draft in the style of the blog's recent posts, and print its path."""
    blog = open_blog(name)
    finish(sync_later(blog, quiet=True))
    autosave = start_post(blog, title, path)
    db.session.flush()
    edit = Edit.of(autosave)
    if effect_of(edit) is Effect.KEEP_IN_APP:
        raise PermanentError(
            "This site would show a draft to readers, so none was committed. "
            "Start the post in the editor, which keeps it until you publish it."
        )
    path, text = result_of(edit)
    if dry_run:
        db.session.rollback()
        say(f"{path}\n\n{text}\nNothing was committed.")
        return
    job = commit_later(edit, "")
    assert job
    with redirect_stdout(sys.stderr):  # Scripts read the path.
        report(job)
    say(path)
