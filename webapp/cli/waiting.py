"""Waiting for a job, and running it here when no worker is alive."""

import math
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn, Self

import click
from sqlalchemy import select
from sqlalchemy.exc import InvalidRequestError

from webapp import jobs
from webapp.cli.support import printable, say
from webapp.errors import PermanentError, RecordGone
from webapp.jobs.engine import Engine
from webapp.jobs.outcomes import untouched_lines
from webapp.jobs.progress import watched_by
from webapp.messaging import broker, transaction
from webapp.models import Commit, Job, JobState, db, storage
from webapp.models.commit import CommitState

if TYPE_CHECKING:
    from tqdm import tqdm


class Interrupted(PermanentError):
    """The owner pressed Ctrl+C."""


def engine() -> Engine:
    """Return the means to run jobs, which the entry point hands to every command."""
    load: Callable[[], Engine] = click.get_current_context().obj
    return load()


def finish(job: Job) -> None:
    """Save, and wait for the job's end. With no worker alive, run it here, and whatever is ahead of it."""
    storage.require_room()  # Otherwise the command would sit through all of the job's attempts.
    job_id = job.id
    transaction.commit()
    try:
        wait_for(job_id)
    except InvalidRequestError:
        raise RecordGone("The blog was removed meanwhile.") from None
    except KeyboardInterrupt:
        db.session.rollback()
        jobs.cancel(job)
        transaction.commit()
        raise Interrupted("Interrupted. The job is cancelled, unless it had got through; Activity will say.") from None
    if job.state != JobState.DONE:
        from webapp.automation import alerts  # It is slow to import.

        alerts.mark_seen([job_id])
        transaction.commit()
        raise PermanentError(job.message)


def wait_for(job_id: int, deadline: float = math.inf) -> None:
    """Wait until the job has ended, or until `deadline` on the monotonic clock."""
    with _Progress() as progress, watched_by(progress.show):
        while (job := Job.get(job_id)).is_open and time.monotonic() < deadline:
            progress.show(job)
            turn = _due_for(job) if broker.health() is not broker.Health.OK else None
            if turn:
                if turn is not job and turn.state == JobState.WAITING and not (turn.quiet or turn.ends_as):
                    click.echo(printable(f"First, an earlier job: {turn.title}"), err=True)
                engine().perform(turn)
            else:
                time.sleep(0.01)
            db.session.rollback()


def _due_for(job: Job) -> Job | None:
    """Return what to run now so that `job` gets on: what has its lock's turn, or the sync that a send waits for."""
    turns = [Job.next_for(job.lock), Job.next_for(job.blog.lock) if job.blog else None]
    return next((turn for turn in turns if turn and not turn.seconds_to_go), None)


def report(job: Job) -> None:
    """Finish a job that writes, and say what came of it, even if it failed in part."""
    commits = select(Commit).where(Commit.job_id == job.id).order_by(Commit.id)
    untouched = select(Job.untouched).where(Job.id == job.id)
    try:
        finish(job)
        is_waiting = db.session.scalar(commits.where(Commit.state == CommitState.PROPOSED))
        say("Nothing in the blog has changed yet." if is_waiting else job.message)
    finally:
        for line in untouched_lines(db.session.scalar(untouched) or {}):
            say(line)
        for commit in db.session.scalars(commits):
            if commit.state is CommitState.LANDED:
                say(f"Committed {commit.sha[:10]}: {commit.subject}")
            elif commit.state is CommitState.PROPOSED:
                say(f"Waiting to be merged: {commit.pull_url or f'the branch {commit.branch}'}")


class _Progress:
    """A bar on a terminal, and anywhere a line for each wait."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._said = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def show(self, job: Job) -> None:
        if job.state != JobState.RUNNING and job.message != self._said and job.seconds_to_go:
            self._said = job.message
            click.echo(printable(f"{job.message} Trying again in {job.seconds_to_go:.0f} s."), err=True)
        if sys.stderr.isatty():
            from tqdm import tqdm  # It is slow to import, and scripts never see it.

            if self._bar is None:
                self._bar = tqdm(desc=printable(job.title), unit=" posts", leave=False)
            self._bar.total = job.total or None
            self._bar.update(job.done - self._bar.n)
