"""The editor's commits: a draft with its pasted images, and the deletion of a post."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import delete, select, update

from webapp.blogs.write import Change, write, write_later
from webapp.content.paths import below, join, within
from webapp.editing import pasted
from webapp.editing.drafts import Edit, landed_commit
from webapp.editing.fields import Fields
from webapp.editing.new import require_free
from webapp.editing.typed import as_typed
from webapp.errors import PermanentError
from webapp.models import Blog, Commit, Job, Post, db
from webapp.models.draft import Draft

KIND = "tasks.editor.commit_draft"
MAX_MESSAGE = 10_000


def commit_later(edit: Edit, message: str) -> Job | None:
    """For an edit that has just been saved. None if it changes nothing. What is sure to fail is refused here."""
    draft = edit.draft
    is_under_way = bool(draft and draft.job and draft.job.is_open)
    if draft is None or (_checked_text(edit) == edit.current.text and not (edit.adds_a_file or is_under_way)):
        edit.discard()
        return None
    if draft.job and is_proposed(draft.job) and draft.job.params["fields"] == draft.fields:
        raise PermanentError("These changes are already waiting to be merged.")
    message = as_typed(message).strip()[:MAX_MESSAGE] or usual_message(edit)
    edit.dismiss_failure()
    # The job carries what was asked for, as the author may type on before it runs.
    draft.job = write_later(
        KIND,
        message.partition("\n")[0],
        edit.blog,
        once=True,
        draft_id=draft.id,
        version=draft.version,
        message=message,
        fields=asdict(edit.fields),
        text=edit.base.edited(edit.fields),
    )
    return draft.job


def usual_message(edit: Edit) -> str:
    is_published = edit.base.fields.draft and not edit.fields.draft
    return f"{'Add' if edit.is_new else 'Publish' if is_published else 'Edit'} “{edit.fields.title or edit.path}”"


def job_of(blog: Blog, job_id: int | None) -> Job | None:
    return db.session.scalar(select(Job).where(Job.id == job_id, Job.blog_id == blog.id, Job.kind == KIND))


def is_proposed(job: Job) -> bool:
    return any(commit.state == "proposed" for commit in job.commits)


def commit_draft(job: Job, draft_id: int, version: str, message: str, fields: dict[str, Any], text: str) -> str:
    def apply(change: Change) -> None:
        draft = db.session.get(Draft, draft_id, populate_existing=True)
        if draft is None:
            return
        if draft.job_id is None:
            raise PermanentError("The post has been edited again since. Commit it from the editor.")
        edit = Edit.of(draft)
        edit.fields = Fields(**fields)
        change.message = message
        _write_post(change, edit, draft)

    commit = write(job, apply)
    db.session.expire(job, ["commits"])
    if commit and commit.state == "proposed":
        return "Committed to a branch. Your text stays in the editor until that is merged."
    _conclude(job)
    return "Committed." if commit else "There was nothing left to commit."


def conclude_merged() -> None:
    """The drafts whose pull requests have been merged."""
    drafted = select(Job).join(Draft, Draft.job_id == Job.id).join(Commit, Commit.job_id == Job.id)
    for job in db.session.scalars(drafted.where(Job.state == "done", Commit.state == "landed")).all():
        _conclude(job)
    db.session.commit()


def _write_post(change: Change, edit: Edit, draft: Draft) -> None:
    text, destination = _checked_text(edit), edit.destination
    if edit.adds_a_file and destination in change.files.paths:
        raise PermanentError(f"{destination} already exists. Choose another file name in the editor.")
    change.write(destination, text.encode())
    images = pasted.to_write(change, draft, text)
    if destination != edit.path:
        # The folder that is named for a post holds its images, and goes with it.
        old, new = edit.path.rpartition(".")[0], destination.rpartition(".")[0]
        own = change.files.read(path for path in change.files.paths if within(path, old))
        for path in [*own, *([] if edit.is_new else [edit.path])]:
            change.write(path, None)
        images = {join(new, below(p, old)) if within(p, old) else p: data for p, data in (own | images).items()}
        if taken := sorted(images.keys() & change.files.paths):
            raise PermanentError(f"{taken[0]} already exists, so the draft's own files cannot be moved there.")
    for path, data in images.items():
        change.write(path, data)


def _conclude(job: Job) -> None:
    """Whatever has been typed since the commit was asked for is still a draft, which now starts from that commit."""
    own = Draft.id == job.params["draft_id"]
    db.session.execute(delete(Draft).where(own, Draft.version == job.params["version"]))
    draft = db.session.scalar(select(Draft).where(own).execution_options(populate_existing=True))
    if draft and landed_commit(job):
        edit = Edit.resume(draft.blog, draft.path, draft.post_id, draft.base_file_sha, job)
        draft.post, draft.path = edit.post, edit.path
        draft.base_file_sha, draft.base = edit.base_file_sha, edit.base.text.encode()
        draft.images = [image for image in draft.images if image.reference not in edit.base.text]
    db.session.execute(update(Draft).where(own, Draft.job_id == job.id).values(job_id=None))


def delete_later(post: Post) -> Job:
    return write_later("tasks.editor.delete_post", f"Delete “{post.title}”", post.blog, once=True, post_id=post.id)


def delete_post(job: Job, post_id: int) -> str:
    def apply(change: Change) -> None:
        if post := db.session.get(Post, post_id):
            change.message = f"Delete “{' '.join(post.title.split())}”"
            change.write(post.path, None)

    return "Deleted." if write(job, apply) else "The post had already been deleted."


def _checked_text(edit: Edit) -> str:
    if edit.is_deleted:
        raise PermanentError("The post has been deleted from the repository. Your text is kept in the editor.")
    if edit.adds_a_file:
        require_free(edit.blog, edit.destination, edit.draft)
    return edit.text()
