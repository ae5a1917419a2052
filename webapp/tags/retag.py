"""Commit operations on tags."""

from collections.abc import Sequence

from sqlalchemy import select

from webapp import jobs
from webapp.blogs.commit_log import commits_in_effect
from webapp.blogs.counts import page_ids
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.write import Change, write, write_later
from webapp.models import Blog, Job, db
from webapp.models.tag_batch import TagOperation
from webapp.tags.plan import TagPlan
from webapp.wording import counted, posts_and_pages


class Retag(jobs.RepositoryParams, frozen=True):
    kind = "retag"
    operations: list[TagOperation]
    may_move: bool  # The owner has agreed that URLs move even where the old ones cannot be kept working.
    keeps_pages: bool = False  # The renamed tags' pages are to keep working, and links to them be updated.


def retag_later(
    blog: Blog, operations: Sequence[TagOperation], *, may_move: bool = False, keeps_pages: bool = False
) -> Job:
    params = Retag(list(operations), may_move, keeps_pages)
    return write_later(params, TagPlan(blog, operations).title(), blog, once=True)


def retag(job: Job, params: Retag) -> str:
    notes: list[str] = []

    def edit(change: Change) -> None:
        plan = TagPlan(change.blog, params.operations)
        # By id, not by path: a post that has moved since an earlier attempt must not be changed twice.
        done = _retagged(job)
        if not done:
            if not plan.post_ids and _repeats_last_change(job):
                notes[:] = ["That had just been done."]
                return
            plan.require_posts()
            notes[:] = plan.notes()
        jobs.record_untouched(job, plan.untouched)
        changed = _rewrite(job, change, plan, [each for each in plan.post_ids if each not in done])
        plan.tell_of_urls(change, params.keeps_pages)
        change.may_break = params.may_move
        if not done:
            jobs.retitle(job, plan.title())
        titles = plan.titles(changed)
        steps = "\n".join(f"- {title}" for title in titles) if len(titles) > 1 else ""
        change.message = f"{plan.title(changed)}\n\n{steps}"

    commit = write(job, edit)
    result = f"Changed {_count_changed(job)}." if commit else "No post needed changing."
    if job.untouched:
        notes.append(f"{counted(len(job.untouched), 'file')} had to be left alone.")
    return already_waiting(job, commit) or " ".join([result, *notes])


def _retagged(job: Job) -> set[int | None]:
    """Return the ids of the posts that the job has retagged. Its commits may also hold posts that link to them."""
    return {
        file.post_id
        for commit in commits_in_effect(job)
        for path, file in commit.files.items()
        if commit.outcomes.get(path, "untried") is None
    }


def _count_changed(job: Job) -> str:
    changed = _retagged(job)
    pages = len(page_ids(Blog.get(job.blog_id)).intersection(changed))
    return posts_and_pages(len(changed) - pages, pages)


def _rewrite(job: Job, change: Change, plan: TagPlan, post_ids: list[int]) -> set[int]:
    """Write each post as the plan has it, and return the ids of those that changed."""
    changed = set()
    for number, post in enumerate(plan.posts(post_ids)):
        content = None
        with change.outcomes.post(post.path):
            content = plan.apply(post)
            if content != post.content:
                change.write(post.path, content)
                changed.add(post.id)
        if content == post.content:
            change.outcomes.forget(post.path)
        jobs.report(job, number, len(post_ids))
    return changed


def _repeats_last_change(job: Job) -> bool:
    """Say whether the blog's change before this one was the same, as after a slow double click."""
    earlier = select(Job).where(Job.blog_id == job.blog_id, Job.ordered, Job.id < job.id)
    last = db.session.scalar(earlier.order_by(Job.id.desc()).limit(1))
    return last is not None and (last.kind, last.params) == (job.kind, job.params) and bool(commits_in_effect(last))
