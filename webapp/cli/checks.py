"""Checking a blog, for people and for CI."""

import click

from webapp.checks import checkup, findings
from webapp.checks.coverage import not_checked
from webapp.checks.outside import watching
from webapp.cli.support import as_json, open_blog, print_json, printable, say
from webapp.cli.waiting import finish
from webapp.errors import PermanentError
from webapp.models import Blog, Checkup, Finding
from webapp.models.checkup import CheckKind
from webapp.wording import counted


@click.command()
@click.argument("name")
@click.option("--external", is_flag=True, help="Ask other sites too, now and from then on once a day.")
@click.option("--drafts", is_flag=True, help="List what is broken in drafts too. It does not fail the command.")
@click.option("--fix", is_flag=True, help="Apply the fixes that are safe, in one commit.")
@click.option("--dry-run", is_flag=True, help="With --fix: print the diff and change nothing.")
@click.option("--skip", multiple=True, metavar="KIND", help=f"Leave out one of: {', '.join(CheckKind)}.")
@as_json
def check(
    name: str, external: bool, drafts: bool, fix: bool, dry_run: bool, skip: tuple[str, ...], as_json: bool
) -> None:
    """Look for broken links, missing images and more, as of the last sync. Fails if any is left."""
    blog = open_blog(name)
    if unknown := set(skip) - set(CheckKind):
        raise PermanentError(f"There is no check named “{min(unknown)}”. Choose from: {', '.join(CheckKind)}.")
    if dry_run and not fix:
        raise click.UsageError("--dry-run goes with --fix.")
    if fix and as_json:
        raise click.UsageError("--json does not go with --fix.")
    skip += () if drafts else (CheckKind.DRAFT,)
    kinds = [kind for kind in CheckKind if kind not in skip and (external or not kind.is_outside)]
    if fix:
        from webapp.blogs.sync import sync_later

        finish(sync_later(blog))
    _catch_up(blog)
    if external:
        job = watching.start(blog)
        finish(job)
        click.echo(printable(job.message), err=True)
        _catch_up(blog)
    if fix:
        _fix(blog, kinds, dry_run)
    if dry_run:
        return
    found = findings.of(blog, kinds)
    _print(blog, found, as_json)
    if not drafts and (in_drafts := findings.of(blog, [CheckKind.DRAFT])):
        click.echo(f"Drafts have {counted(len(in_drafts), 'finding')}, which --drafts lists.", err=True)
    if faults := sum(each.kind.is_fault for each in found):
        raise PermanentError(f"{counted(faults, 'problem')} found in {blog.name}.")


def _catch_up(blog: Blog) -> None:
    if not checkup.is_current(blog):
        finish(checkup.check_later(blog))


def _fix(blog: Blog, kinds: list[CheckKind], dry_run: bool) -> None:
    from webapp.checks.fixing import FixLinks  # Its parsers are slow to import.
    from webapp.cli.bulk import carry_out

    step = FixLinks.of(findings.of(blog, kinds, Finding.is_safe.is_(True)))
    if not step.fixes:
        say("No finding has a fix that is safe to apply unseen.")
        return
    carry_out(blog, [step], dry_run=dry_run, yes=False)
    _catch_up(blog)


def _print(blog: Blog, found: list[Finding], as_json: bool) -> None:
    if as_json:
        fields = ("path", "line", "kind", "message", "target", "fix", "fixed", "is_safe")
        print_json([{name: getattr(each, name) for name in fields} for each in found])
        return
    lines = [f"{each.path}:{each.line or 1}: {each.message} [{each.kind}]" for each in found]
    say("\n".join(lines) or "Nothing to fix.")
    coverage = Checkup.get(blog.id).coverage
    for sentence in not_checked(coverage) if coverage else ():
        click.echo(f"Not checked: {sentence}", err=True)
