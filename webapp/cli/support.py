"""What commands share: the database, options and printing."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from functools import wraps

import click

from webapp import logs
from webapp.app import create_core
from webapp.models import Blog, db
from webapp.wording import CONTROL, with_controls_spelt

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def taxonomy(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that choose a taxonomy. It is called with `taxonomy`."""

    @click.option("--categories", is_flag=True, help="Work on categories instead of tags.")
    @click.option("--of", metavar="TAXONOMY", help="Work on another taxonomy, such as series or authors.")
    @wraps(command)
    def with_taxonomy(categories: bool, of: str | None, **rest: object) -> None:
        if categories and of:
            raise click.UsageError("Give either --categories or --of.")
        command(taxonomy=of or ("categories" if categories else "tags"), **rest)

    return with_taxonomy


def open_database() -> None:
    logs.to_stderr(logging.ERROR)
    context = click.get_current_context()
    context.with_resource(create_core().app_context())
    context.call_on_close(db.engine.dispose)
    context.call_on_close(db.session.remove)


def open_blog(name: str) -> Blog:
    open_database()
    return Blog.named(name)


def open_whole_blog(name: str) -> Blog:
    """Open a blog for a command that goes by the index alone. Half a sync would pass for fewer posts."""
    blog = open_blog(name)
    if blog.is_half_synced:
        from webapp.blogs.sync import sync_later  # These are slow to import, and seldom needed.
        from webapp.cli.waiting import finish

        finish(sync_later(blog))
    return blog


def print_json(value: object) -> None:
    # JSON itself escapes only the controls below a space, and a terminal obeys others too.
    text = json.dumps(value, ensure_ascii=False, default=str)
    click.echo(CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    if cells:
        say("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def say(text: str) -> None:
    click.echo(printable(text))


def printable(text: str) -> str:
    """Return the text without control characters, with which a post could drive the terminal."""
    return with_controls_spelt(text, keep="\n\t")
