"""What commands share: the database, waiting for a job, and printing."""

import json
import re
import sys
import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import click

from webapp.errors import PermanentError, RecordGone

if TYPE_CHECKING:
    from webapp.models import Blog, Job

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def open_database() -> None:
    import gc
    import logging

    gc.disable()  # Collecting while the libraries load costs a tenth of a second and finds nothing.
    from webapp import logs
    from webapp.app import create_core

    logs.to_stderr(logging.ERROR)
    click.get_current_context().with_resource(create_core().app_context())
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def open_blog(name: str) -> "Blog":
    open_database()
    from webapp.models import Blog

    return Blog.named(name)


def finish(job: "Job") -> None:
    """Save, and wait for the job's end. With no worker alive, run it here, and whatever is ahead of it."""
    from sqlalchemy.exc import InvalidRequestError

    from webapp import queue
    from webapp.models import db

    job_id, lock = job.id, job.lock
    queue.save()
    try:
        _wait(job_id, lock)
    except InvalidRequestError:
        raise RecordGone("The blog was removed meanwhile.") from None
    except KeyboardInterrupt:
        db.session.rollback()
        queue.cancel(job)
        queue.save()
        raise PermanentError(
            "Interrupted. The job is cancelled, unless it had got through; Activity will say."
        ) from None
    if job.state != "done":
        raise PermanentError(printable(job.message))


def _wait(job_id: int, lock: str) -> None:
    from pkgutil import resolve_name

    from webapp import broker
    from webapp.models import Job, db

    with _Progress() as progress:
        db.session.info["watcher"] = progress.show
        while (job := Job.get(job_id)).is_open:
            progress.show(job)
            turn = Job.next_for(lock) if broker.health() != "ok" else None
            if turn and not turn.seconds_to_go:
                if turn is not job and turn.state == "waiting" and not (turn.quiet or turn.fate):
                    click.echo(printable(f"First, an earlier job: {turn.title}"), err=True)
                resolve_name("tasks.runner.perform")(turn)
            else:
                time.sleep(0.02)
            db.session.rollback()


def report(job: "Job") -> None:
    """Finish a job that writes, and say what came of it, even if it failed in part."""
    from sqlalchemy import select

    from webapp.models import Commit, db

    commits = select(Commit).where(Commit.job_id == job.id).order_by(Commit.id)
    try:
        finish(job)
        say(job.message)
    finally:
        for commit in db.session.scalars(commits):
            if commit.state == "landed":
                say(f"Committed {commit.sha[:10]}: {commit.subject}")
            elif commit.state == "proposed":
                say(f"Waiting to be merged: {commit.pull_url or f'the branch {commit.branch}'}")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, default=str))


def print_table(rows: Iterable[Sequence[object]]) -> None:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in rows]
    widths = [min(60, max(map(len, column))) for column in zip(*cells, strict=True)]
    if cells:
        say("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def say(text: str) -> None:
    click.echo(printable(text))


def printable(text: str) -> str:
    """A post's text must not be able to drive the terminal."""
    return CONTROL.sub("\ufffd", text)


class _Progress:
    """A bar on a terminal, and anywhere a line for each wait."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._said = ""

    def __enter__(self) -> "_Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def show(self, job: "Job") -> None:
        if job.state != "running" and job.message != self._said and job.seconds_to_go:
            self._said = job.message
            click.echo(printable(f"{job.message} Trying again in {job.seconds_to_go:.0f} s."), err=True)
        if sys.stderr.isatty():
            from tqdm import tqdm

            if self._bar is None:
                self._bar = tqdm(desc=printable(job.title), unit=" posts", leave=False)
            self._bar.total = job.total or None
            self._bar.update(job.done - self._bar.n)
