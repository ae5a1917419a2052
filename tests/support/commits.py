"""Commits of any files, made through the write path."""

from tests.support.jobs import last_job
from webapp.blogs.undo import Undo
from webapp.blogs.write import write, write_later
from webapp.jobs import attempts
from webapp.messaging import transaction
from webapp.models import Blog, JobState


def committed(files, series=None, message="Edit"):
    """Write `files` to the blog named pots, as a job of its own, and return that. None deletes a file."""

    def edit(change):
        change.message = message
        change.series = series
        for path, content in files.items():
            change.write(path, content.encode() if isinstance(content, str) else content)

    job = write_later(Undo(0), message, Blog.named("pots"))  # Its own work never runs.
    transaction.commit()
    attempts.start(job)
    write(job, edit)
    attempts.end(job, JobState.DONE, "Committed.")
    return last_job()
