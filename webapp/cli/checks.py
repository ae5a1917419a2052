"""Checking a blog, for people and for CI."""

import click

from webapp.checks import checkup
from webapp.cli.support import as_json, open_blog, print_json, say
from webapp.cli.waiting import finish
from webapp.errors import PermanentError
from webapp.models.checkup import CheckKind
from webapp.wording import counted


@click.command()
@click.argument("name")
@click.option("--skip", multiple=True, metavar="KIND", help=f"Leave out one of: {', '.join(CheckKind)}.")
@as_json
def check(name: str, skip: tuple[str, ...], as_json: bool) -> None:
    """Look for broken links, missing images and more, as of the last sync. Fails if it finds any."""
    blog = open_blog(name)
    if unknown := set(skip) - set(CheckKind):
        raise PermanentError(f"There is no check named “{min(unknown)}”. Choose from: {', '.join(CheckKind)}.")
    if not checkup.is_current(blog):
        finish(checkup.check_later(blog))
    found = checkup.findings(blog, [kind for kind in CheckKind if kind not in skip])
    if as_json:
        print_json(
            [{"path": each.path, "line": each.line, "kind": each.kind, "message": each.message} for each in found]
        )
    else:
        lines = [f"{each.path}:{each.line or 1}: {each.message} [{each.kind}]" for each in found]
        say("\n".join(lines) or "Nothing to fix.")
    if found:
        raise PermanentError(f"{counted(len(found), 'problem')} found in {blog.name}.")
