"""Commands. Each imports what it needs when it runs, so that `--help` answers at once."""

import os
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from webapp.errors import Failure


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Failure as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="blog-manager")
def main() -> None:
    """Tags, edits and cross-posts for blogs that are Markdown files in git."""


for _module in iter_modules([os.path.dirname(__file__)]):
    for _command in vars(import_module(f"{__name__}.{_module.name}")).values():
        if isinstance(_command, click.Command):
            main.add_command(_command)
