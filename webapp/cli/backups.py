"""Writing and restoring backups."""

from pathlib import Path

import click

from webapp import jobs, settings
from webapp.cli.support import open_database
from webapp.errors import PermanentError
from webapp.installation import backup
from webapp.launcher.supervisor import claim
from webapp.messaging import transaction
from webapp.models import now


@click.command("backup")
@click.argument("archive", required=False, type=click.Path(dir_okay=False, path_type=Path))
def write_backup(archive: Path | None) -> None:
    """Write the data to an archive, even while the app runs."""
    open_database()
    archive = archive or Path(f"blog-manager-{now():%Y%m%d-%H%M%S}.tar.gz")
    try:
        backup.write(archive)
    except OSError as error:
        raise PermanentError(f"{archive} could not be written: {error.strerror}.") from None
    click.echo(f"Wrote {archive}. It holds your tokens and their key, so keep it private.")


@click.command()
@click.argument("archive", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Replace the present data without asking.")
def restore(archive: Path, yes: bool) -> None:
    """Replace the data with an archive's. Stop the app first."""
    with claim("data"):
        if backup.has_data() and not yes:
            click.confirm(f"Replace the data in {settings.home()}?", abort=True, err=True)
        backup.restore(archive)
    open_database()
    # What was unfinished then may have been done since, so it is the owner's to retry.
    jobs.fail_unfinished("This was unfinished in the backup that was restored. Retry it if it is still wanted.")
    transaction.commit()
    click.echo("Restored.")
