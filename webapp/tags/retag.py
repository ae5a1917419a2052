"""Committing tag operations."""

from collections.abc import Sequence

from webapp import jobs
from webapp.blogs.write import Change, write, write_later
from webapp.errors import PermanentError
from webapp.models import Blog, Job
from webapp.tags.operation import Operation, title_of
from webapp.tags.plan import Plan
from webapp.wording import counted


class Retag(jobs.RepositoryParams, frozen=True):
    kind = "retag"
    operations: list[Operation]
    may_move: bool


def retag_later(blog: Blog, operations: Sequence[Operation], *, may_move: bool = False) -> Job:
    return write_later(Retag(list(operations), may_move), title_of(operations), blog)


def retag(job: Job, params: Retag) -> str:
    asked = params.operations
    unused: list[str] = []

    def edit(change: Change) -> None:
        plan = Plan(change.blog, asked)
        if not change.outcomes.by_path:
            plan.require_posts()
            unused[:] = plan.unused_names()
        for number, post in enumerate(plan.targets()):
            if not change.outcomes.is_done(post.path):
                with change.outcomes.post(post.path):
                    content = plan.apply(post)
                    if not params.may_move and (address := plan.new_address(post, content)):
                        raise PermanentError(f"Its address would move to {address}, which was not confirmed.")
                    if content != post.content:
                        change.write(post.path, content)
            jobs.report(job, number, len(plan.post_ids))
        change.message = "\n\n".join([title_of(asked), "\n".join(f"- {each}" for each in asked) * (len(asked) > 1)])

    commit = write(job, edit)
    missing = "".join(f" No post had “{name}”." for name in unused)
    return f"Changed {counted(len(commit.files), 'post')}.{missing}" if commit else "Every post was already so."
