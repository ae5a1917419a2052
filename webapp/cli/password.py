"""Choosing a new password."""

import click

from webapp import settings
from webapp.cli.support import open_database
from webapp.installation import owner


@click.command("reset-password")
@click.option("--port", default=8000, show_default=True, help="The port that the link should name.")
def reset_password(port: int) -> None:
    """Forget the password, and print a link for choosing another."""
    open_database()
    owner.forget_password()
    link = owner.setup_link(settings.public_url() or f"http://127.0.0.1:{port}")
    click.echo(f"Every browser is logged out. Choose a password with this one-time link:\n{link}")
