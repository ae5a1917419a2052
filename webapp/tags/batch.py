"""A blog's batch: changes to tags that are set aside to become one commit."""

import secrets
from collections.abc import Collection

from sqlalchemy import update

from webapp.errors import PermanentError
from webapp.models import Blog, db
from webapp.models.tag_batch import BatchStep, TagOperation

MAX_STEPS = 200


def add(blog: Blog, operation: TagOperation) -> None:
    """Add a step at the end. One that repeats the last step is a double click, and could change nothing more."""
    steps = _locked_steps(blog)
    if steps and steps[-1].operation == operation:
        return
    if len(steps) >= MAX_STEPS:
        raise PermanentError(f"A batch holds at most {MAX_STEPS} changes. Commit these first.")
    blog.tag_batch = [*steps, BatchStep(secrets.token_hex(8), operation)]


def operations(blog: Blog, keys: Collection[str]) -> list[TagOperation]:
    """Return those of the steps that a page showed which are still there. Another tab may have added more."""
    return [step.operation for step in blog.tag_batch if step.key in keys]


def take(blog: Blog, keys: Collection[str]) -> list[TagOperation]:
    """Remove steps from the batch, and return their operations. Of two requests for a step, only one gets it."""
    steps = _locked_steps(blog)
    blog.tag_batch = [step for step in steps if step.key not in keys]
    return [step.operation for step in steps if step.key in keys]


def _locked_steps(blog: Blog) -> list[BatchStep]:
    # Writing to the row holds it until the commit, on SQLite too, which has no FOR UPDATE.
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(name=Blog.name))
    db.session.refresh(blog, ["tag_batch"])
    return blog.tag_batch
