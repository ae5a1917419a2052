"""Looking the installation over."""

import click

from webapp.cli.support import as_json, print_json, printable
from webapp.doctor.examination import examine
from webapp.doctor.findings import Finding, Status
from webapp.wording import counted

COLOURS = {Status.OK: "green", Status.WARNING: "yellow", Status.FAULT: "red"}
INDENT = " " * 9


@click.command()
@click.option(
    "--timeout", default=10, type=click.IntRange(1, 600), show_default=True, help="Seconds that hosts have to answer."
)
@as_json
def doctor(timeout: int, as_json: bool) -> None:
    """Check git, the disk, the database, backups, blogs and accounts, and say how to mend each. It changes nothing."""
    findings = []
    for finding in examine(timeout):
        findings.append(finding)
        if not as_json:
            _print(finding)
    if as_json:
        print_json([{"check": each.check, "subject": each.subject, **each.verdict._asdict()} for each in findings])
    if faults := sum(each.verdict.status is Status.FAULT for each in findings):
        raise click.ClickException(f"Found {counted(faults, 'fault')}.")


def _print(finding: Finding) -> None:
    status, message, remedy = finding.verdict
    title = finding.check.capitalize() + (f" ({finding.subject})" if finding.subject else "")
    click.echo(click.style(status.ljust(len(INDENT)), COLOURS[status]) + printable(f"{title}: {message}"))
    if remedy:
        click.echo(INDENT + printable(f"→ {remedy}"))
