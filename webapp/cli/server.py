"""Running the app."""

import logging

import click

from webapp import logs
from webapp.cli.waiting import engine
from webapp.launcher import supervisor


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, type=click.IntRange(0, 65535), show_default=True)
def serve(host: str, port: int) -> None:
    """Run everything: the pages, the queue and the workers."""
    logs.to_stderr(logging.INFO)
    supervisor.serve(engine(), host, port)


@click.command()
def worker() -> None:
    """Run the workers alone, beside a web server or on another machine."""
    logs.to_stderr(logging.INFO)
    supervisor.work(engine())
