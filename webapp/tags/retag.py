"""Committing tag operations."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from webapp import queue
from webapp.batch import counted
from webapp.blogs.write import Change, write, write_later
from webapp.errors import PermanentError
from webapp.models import Blog, Job
from webapp.tags.operation import Operation, title_of
from webapp.tags.plan import Plan


def retag_later(blog: Blog, operations: Sequence[Operation], *, may_move: bool = False) -> Job:
    stored = [asdict(operation) for operation in operations]
    return write_later("tasks.retag.retag", title_of(operations), blog, operations=stored, may_move=may_move)


def retag(job: Job, operations: list[dict[str, Any]], may_move: bool) -> str:
    asked = [Operation(**operation) for operation in operations]
    unused: list[str] = []

    def edit(change: Change) -> None:
        plan = Plan(change.blog, asked)
        if not change.batch.outcomes:
            plan.require_posts()
            unused[:] = plan.unused_names()
        for number, post in enumerate(plan.targets()):
            if not change.batch.is_done(post.path):
                with change.batch.post(post.path):
                    content = plan.apply(post)
                    if not may_move and (address := plan.new_address(post, content)):
                        raise PermanentError(f"Its address would move to {address}, which was not confirmed.")
                    if content != post.content:
                        change.write(post.path, content)
            queue.report(job, number, len(plan.post_ids))
        change.message = "\n\n".join([title_of(asked), "\n".join(f"- {each}" for each in asked) * (len(asked) > 1)])

    commit = write(job, edit)
    missing = "".join(f" No post had “{name}”." for name in unused)
    return f"Changed {counted(len(commit.files), 'post')}.{missing}" if commit else "Every post was already so."
