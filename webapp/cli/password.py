"""Choosing a new password."""

import click

from webapp import settings
from webapp.cli.support import open_database
from webapp.installation import logins, owner


@click.command("reset-password")
@click.option("--port", type=click.IntRange(1, 65535), help="The link's port, if not the one that `serve` last used.")
def reset_password(port: int | None) -> None:
    """Forget the password, and print a link for choosing another."""
    open_database()
    owner.forget_password()
    logins.end_all()
    served = None if port else settings.served_url()
    link = owner.setup_link(settings.public_url() or served or f"http://127.0.0.1:{port or 8000}")
    click.echo(f"Every browser is logged out. Choose a password with this one-time link:\n{link}")
