"""Running the app, and looking after its data."""

from pathlib import Path

import click

from webapp.cli.support import open_database
from webapp.errors import PermanentError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
def serve(host: str, port: int) -> None:
    """Run everything: the pages, the queue and the workers."""
    _log()
    from webapp.launcher import supervisor

    supervisor.serve(host, port)


@click.command()
def worker() -> None:
    """Run the workers alone, beside a web server or on another machine."""
    _log()
    from webapp.launcher import supervisor

    supervisor.work()


@click.command("reset-password")
@click.option("--port", default=8000, show_default=True, help="The port that the link should name.")
def reset_password(port: int) -> None:
    """Forget the password, and print a link for choosing another."""
    open_database()
    from webapp import owner, settings

    owner.forget_password()
    link = owner.setup_link(settings.public_url() or f"http://127.0.0.1:{port}")
    click.echo(f"Every browser is logged out. Choose a password with this one-time link:\n{link}")


@click.command()
@click.argument("archive", required=False, type=click.Path(dir_okay=False, path_type=Path))
def backup(archive: Path | None) -> None:
    """Write the data to an archive, even while the app runs."""
    open_database()
    from webapp import backup
    from webapp.models import now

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
    from webapp import backup, settings
    from webapp.launcher.supervisor import claim

    with claim("data"):
        if backup.has_data() and not yes:
            click.confirm(f"Replace the data in {settings.home()}?", abort=True, err=True)
        backup.restore(archive)
    open_database()
    click.echo("Restored.")


def _log() -> None:
    import logging

    from webapp import logs

    logs.to_stderr(logging.INFO)
