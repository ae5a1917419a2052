"""Commit a bulk change."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from sqlalchemy import select

from webapp import jobs
from webapp.blogs import deleted
from webapp.blogs.commit_log import commits_in_effect, post_ids_at
from webapp.blogs.pull_requests import already_waiting
from webapp.blogs.write import Change, write, write_later
from webapp.bulk import kinds
from webapp.bulk.editing import Edit, Editor
from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Key, Plan, Source
from webapp.bulk.preview import finish, note_changed, try_out
from webapp.bulk.step import Step
from webapp.content.site import MAX_POST_BYTES
from webapp.errors import PermanentError
from webapp.git.mirror import Changes
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import events, transaction
from webapp.models import Blog, Job, db
from webapp.models.batch import StoredStep
from webapp.wording import counted, listed

MAX_NAMED = 5
VANISHED = "It has changed or gone since the preview, and no longer has what was found there."
DELETED = "It was chosen, and has been deleted or left out since."
STALE = "It has changed since the preview, and was left alone. Preview the change again."


class BulkChange(jobs.RepositoryParams, frozen=True):
    kind = "bulk"
    steps: list[StoredStep]
    may_break: bool  # The owner has agreed that URLs move even where the old ones cannot be kept working.
    keeps_pages: bool = False  # The renamed tags' pages are to keep working, and links to them be updated.
    seen: str | None = None  # The commit on which the owner previewed it, if they did.


def commit_later(
    blog: Blog,
    steps: Sequence[Step],
    *,
    may_break: bool = False,
    keeps_pages: bool = False,
    seen: str | None = None,
) -> Job:
    params = BulkChange([kinds.stored(step) for step in steps], may_break, keeps_pages, seen)
    plan = Plan(blog, steps)
    return write_later(params, plan.title(plan.at_a_glance), blog, once=True)


def commit(job: Job, params: BulkChange) -> str:
    steps = [kinds.loaded(step) for step in params.steps]
    notes: list[str] = []
    drafts: dict[int, bool] = {}

    def edit(change: Change) -> None:
        plan = Plan(change.blog, steps, change.files, keeps_pages=params.keeps_pages)
        change.may_break = params.may_break
        notes[:] = _Attempt(job, plan, change, params.seen).run()
        if Exposure in plan.worked_out:
            drafts.update(plan.shared(Exposure).becomes_draft)

    try:
        made = write(job, edit)
    except PermanentError:  # The posts that did not fail may have been committed.
        db.session.rollback()
        _tell_of_drafts(job, drafts)
        raise
    _tell_of_drafts(job, drafts)
    changed = _changed_by(job)
    result = f"Changed {Plan(Blog.get(job.blog_id), steps).counted(changed)}." if made else "No post needed changing."
    if job.untouched:
        notes.append(f"{counted(len(job.untouched), 'file')} had to be left alone.")
    return already_waiting(job, made) or " ".join([result, *notes])


class _Attempt:
    """Fills in a change at one tip of the branch."""

    def __init__(self, job: Job, plan: Plan, change: Change, seen: str | None) -> None:
        self.job = job
        self.plan = plan
        self.change = change
        self.seen = seen
        self.editor = Editor(plan)
        self.by_step: list[set[Key]] = [set() for _ in plan.steps]
        self.found: set[str] = set()  # The files with a hit, ticked or not.
        self.followed: list[str] = []  # The files that have changed since the preview, and are edited all the same.

    def run(self) -> list[str]:
        """Fill in the change, and return what the job's result should add."""
        job, plan, change = self.job, self.plan, self.change
        # By id, not by path: a post that has moved since an earlier attempt must not be changed twice.
        done = _changed_by(job)
        if not done and (self._since or not plan.keys) and _repeats_last_change(job):
            return ["That had just been done."]
        jobs.record_untouched(job, plan.untouched)
        keys = [key for key in plan.keys if key not in done]
        for number, source in enumerate(plan.sources(keys)):
            self._rewrite(source)
            jobs.report(job, number, len(keys))
        if not done:
            self._name_the_vanished()
        self._finish()
        if not (done or change.written or change.outcomes.failures):
            plan.refuse_if_a_slip()
        if not done:
            jobs.retitle(job, plan.title(plan.reaches if plan.is_exact else self.by_step))
        titles = plan.titles(self.by_step)
        steps = "\n".join(f"- {title}" for title in titles) if len(titles) > 1 else ""
        change.message = f"{plan.title(self.by_step)}\n\n{steps}"
        return [] if done else [*plan.notes(self.by_step), *self._say_followed()]

    def _rewrite(self, source: Source) -> None:
        edit = try_out(self.editor, Edit(source), self.change.outcomes)
        if edit.passes:
            self.found.add(source.path)
        if not edit.differs:
            return
        with self.change.outcomes.post(source.path):
            if source.path in self._since:
                if self._is_pinned(edit):
                    raise PermanentError(STALE)
                self.followed.append(source.path)
            self.change.write(source.path, edit.content)
            note_changed(self.by_step, edit)

    def _is_pinned(self, edit: Edit) -> bool:
        """Say whether the edit is good only for the text that was previewed."""
        return any(each.ticked and not self.plan.steps[each.number].follows_changes for each in edit.passes)

    def _name_the_vanished(self) -> None:
        """Name each post that had hits in the preview and has since lost them, and each chosen post that is gone."""
        plan = self.plan
        missing = {each for step in plan.steps if step.post_ids for each in step.post_ids if each not in plan.all_ids}
        if not (missing or self._since):
            return
        former = {post.traits.path: post.post_id or 0 for post in reversed(deleted.of(plan.blog))}
        gone = {path: DELETED for path, post_id in former.items() if post_id in missing}
        gone |= dict.fromkeys(self._without_their_hits(former | post_ids_at(plan.blog, self._since)), VANISHED)
        jobs.record_untouched(self.job, self.job.untouched | gone)

    def _without_their_hits(self, ids: Mapping[str, int]) -> list[str]:
        plan, accounted = self.plan, self.found | self.change.outcomes.by_path.keys()
        # A step that follows changes is about whichever posts have its tag or key, unless they were chosen.
        steps = [step for step in plan.steps if not step.follows_changes or step.post_ids is not None]
        blobs = {
            path: before
            for path, (before, _) in self._since.items()
            if steps and before and path not in accounted and plan.site.may_list(path)
        }
        contents = dict(self.change.files.mirror.blob_starts(set(blobs.values()), MAX_POST_BYTES + 1)) if blobs else {}
        paths = []
        for path, blob in blobs.items():
            with Outcomes().post(path):  # What failed in the preview was never going to be changed.
                if self.editor.finds(steps, Source(ids.get(path, 0), path, contents[blob])):
                    paths.append(path)
        return paths

    def _finish(self) -> None:
        plan, change = self.plan, self.change
        edited = set(change.written)
        finish(plan, change)
        for path in sorted((change.written.keys() - edited) & self._since.keys()):
            change.take_back(path)
            change.outcomes.by_path[path] = STALE
        if change.outcomes.failures and any(step.is_indivisible for step in plan.steps):
            lines = [f"{path}: {reason}" for path, reason in change.outcomes.failures.items()]
            raise PermanentError("\n".join(["Nothing was committed, as half of this would break the site.", *lines]))

    def _say_followed(self) -> list[str]:
        if not self.followed:
            return []
        more = [counted(len(self.followed) - MAX_NAMED, "more file")] if len(self.followed) > MAX_NAMED else []
        return [f"Edited since the preview, and those edits kept: {listed([*self.followed[:MAX_NAMED], *more])}."]

    @cached_property
    def _since(self) -> Changes:
        """The files that have changed since the preview."""
        files = self.change.files
        if self.seen in (None, files.commit):
            return {}
        if files.mirror.has(self.seen) or files.mirror.descends(files.commit, self.seen):
            return files.mirror.changes(self.seen, files.commit)
        if all(step.follows_changes for step in self.plan.steps):
            return {}
        raise PermanentError("The repository's history has changed since the preview. Preview the change again.")


def _tell_of_drafts(job: Job, drafts: dict[int, bool]) -> None:
    if drafts and (made := commits_in_effect(job)):
        events.drafts_changed.send(made[-1], drafts=drafts)
        transaction.commit()


def _changed_by(job: Job) -> set[Key]:
    """Return the files that the job's steps have changed. Its commits may also hold posts that link to them."""
    return {
        file.post_id or path
        for made in commits_in_effect(job)
        for path, file in made.files.items()
        if made.outcomes.get(path, "untried") is None
    }


def _repeats_last_change(job: Job) -> bool:
    """Say whether the blog's change before this one was the same, as after a slow double click."""
    earlier = select(Job).where(Job.blog_id == job.blog_id, Job.ordered, Job.id < job.id)
    last = db.session.scalar(earlier.order_by(Job.id.desc()).limit(1))
    return last is not None and (last.kind, last.params) == (job.kind, job.params) and bool(commits_in_effect(last))
