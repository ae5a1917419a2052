"""A blog's batch: steps of any kind that are set aside to become one commit."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import update

from webapp.bulk import kinds
from webapp.bulk.plan import Plan
from webapp.bulk.step import Step
from webapp.errors import PermanentError
from webapp.models import Blog, db
from webapp.models.batch import BatchStep

MAX_STEPS = 200


class Row(NamedTuple):
    key: str
    title: str
    is_idle: bool  # It is known to change no post.


def add(blog: Blog, step: Step) -> None:
    """Add a step at the end. One that repeats the last step is a double click."""
    waiting = _locked_steps(blog)
    if waiting and kinds.loaded(waiting[-1].operation) == step:
        return
    if len(waiting) >= MAX_STEPS:
        raise PermanentError(f"A batch holds at most {MAX_STEPS} changes. Commit these first.")
    blog.batch = [*waiting, BatchStep(secrets.token_hex(8), kinds.stored(step))]


def rows(blog: Blog) -> list[Row]:
    """Return the batch for a list. No file is tried, so a count may be too high."""
    plan = Plan(blog, [kinds.loaded(each.operation) for each in blog.batch])
    listed = []
    is_exact = True
    for each, step, keys in zip(blog.batch, plan.steps, plan.at_a_glance, strict=True):
        is_exact &= step.is_exact and not step.skipped
        listed.append(Row(each.key, step.title(*plan.tally(keys)), is_exact and not keys))
    return listed


def steps(blog: Blog, keys: Collection[str]) -> dict[str, Step]:
    """Return those of the steps that a page showed which are still there. Another tab may have added more."""
    return {each.key: kinds.loaded(each.operation) for each in blog.batch if each.key in keys}


def take(blog: Blog, keys: Collection[str]) -> dict[str, Step]:
    """Remove steps from the batch, and return them. Of two requests for a step, only one gets it."""
    waiting = _locked_steps(blog)
    taken = steps(blog, keys)
    blog.batch = [each for each in waiting if each.key not in keys]
    return taken


def _locked_steps(blog: Blog) -> list[BatchStep]:
    # Writing to the row holds it until the commit, on SQLite too, which has no FOR UPDATE.
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(name=Blog.name))
    db.session.refresh(blog, ["batch"])
    return blog.batch
