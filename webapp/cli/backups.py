"""Writing and restoring backups."""

from pathlib import Path

import click

from webapp import settings
from webapp.app import create_core
from webapp.automation import restored
from webapp.errors import PermanentError
from webapp.installation import backup
from webapp.launcher.supervisor import claim
from webapp.messaging import transaction
from webapp.models import db, now


@click.command("backup")
@click.argument("archive", required=False, type=click.Path(dir_okay=False, path_type=Path))
def write_backup(archive: Path | None) -> None:
    """Write the data to an archive, even while the app runs."""
    archive = archive or Path(f"blog-manager-{now():%Y%m%d-%H%M%S}.tar.gz")
    try:
        backup.write(archive)
    except OSError as error:
        raise PermanentError(f"{archive} could not be written: {error.strerror}.") from None
    if backup.includes_key():
        click.echo(f"Wrote {archive}. It holds your tokens and their key, so keep it private.")
    else:
        click.echo(f"Wrote {archive}. It lacks the key to your tokens, so keep BLOG_MANAGER_SECRET_KEY safe too.")


@click.command()
@click.argument("archive", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Replace the present data without asking.")
@click.option("--in-place", is_flag=True, help="Take no archive: the data is already back, as from a disk snapshot.")
def restore(archive: Path | None, yes: bool, in_place: bool) -> None:
    """Replace the data with an archive's. Stop the app first."""
    if in_place == bool(archive):
        raise click.UsageError("Give either an archive or --in-place.")
    with claim("data"):
        if archive:
            _restore_archive(archive, confirmed=yes)
        else:
            _migrate_and_settle()
    click.echo("Restored. Nothing that was waiting to be sent goes out until you say so on the home page.")


def _restore_archive(archive: Path, *, confirmed: bool) -> None:
    if backup.has_data() and not confirmed:
        click.confirm(f"Replace the data in {settings.home()}?", abort=True, err=True)
    try:
        with backup.restoring(archive):
            _migrate_and_settle()
    except OSError as error:
        raise PermanentError(f"{archive} could not be restored: {error.strerror}.") from None


def _migrate_and_settle() -> None:
    with create_core().app_context():
        try:
            restored.settle()
            transaction.commit()
        finally:
            db.session.remove()
            db.engine.dispose()
