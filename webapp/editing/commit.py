"""The editor's commits: a autosave with its pasted images, and the deletion of a post."""

from sqlalchemy import delete, select, update

from webapp import jobs
from webapp.blogs.write import Change, write, write_later
from webapp.content.paths import below, join, within
from webapp.editing import pasted
from webapp.editing.autosaves import CommitEdit, Edit, landed_commit
from webapp.editing.line_ends import as_typed
from webapp.editing.new import require_free
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Autosave, Blog, Commit, Job, JobState, Post, db

MAX_MESSAGE = 10_000


class DeletePost(jobs.RepositoryParams, frozen=True):
    kind = "delete_post"
    post_id: int


def commit_later(edit: Edit, message: str) -> Job | None:
    """For an edit that has just been saved. None if it changes nothing. What is sure to fail is refused here."""
    autosave = edit.autosave
    is_under_way = bool(autosave and autosave.job and autosave.job.is_open)
    if autosave is None or (_checked_text(edit) == edit.current.text and not (edit.adds_a_file or is_under_way)):
        edit.discard()
        return None
    if autosave.job and is_proposed(autosave.job) and CommitEdit.of(autosave.job).fields == edit.fields:
        raise PermanentError("These changes are already waiting to be merged.")
    message = as_typed(message).strip()[:MAX_MESSAGE] or usual_message(edit)
    edit.dismiss_failure()
    # The job carries what was asked for, as the author may type on before it runs.
    params = CommitEdit(autosave.id, autosave.version, message, edit.fields, edit.base.edited(edit.fields))
    autosave.job = write_later(params, message.partition("\n")[0], edit.blog, once=True)
    return autosave.job


def usual_message(edit: Edit) -> str:
    is_published = edit.base.fields.draft and not edit.fields.draft
    return f"{'Add' if edit.is_new else 'Publish' if is_published else 'Edit'} “{edit.fields.title or edit.path}”"


def job_of(blog: Blog, job_id: int | None) -> Job | None:
    return db.session.scalar(select(Job).where(Job.id == job_id, Job.blog_id == blog.id, Job.kind == CommitEdit.kind))


def is_proposed(job: Job) -> bool:
    return any(commit.state == "proposed" for commit in job.commits)


def commit_edit(job: Job, params: CommitEdit) -> str:
    def apply(change: Change) -> None:
        autosave = db.session.get(Autosave, params.autosave_id, populate_existing=True)
        if autosave is None:
            return
        if autosave.job_id is None:
            raise PermanentError("The post has been edited again since. Commit it from the editor.")
        edit = Edit.of(autosave)
        edit.fields = params.fields
        change.message = params.message
        _write_post(change, edit, autosave)

    commit = write(job, apply)
    db.session.expire(job, ["commits"])
    if commit and commit.state == "proposed":
        return "Committed to a branch. Your text stays in the editor until that is merged."
    _conclude(job)
    return "Committed." if commit else "There was nothing left to commit."


def conclude_merged() -> None:
    """The autosaves whose pull requests have been merged."""
    drafted = select(Job).join(Autosave, Autosave.job_id == Job.id).join(Commit, Commit.job_id == Job.id)
    for job in db.session.scalars(drafted.where(Job.state == JobState.DONE, Commit.state == "landed")).all():
        _conclude(job)
    transaction.commit()


def _write_post(change: Change, edit: Edit, autosave: Autosave) -> None:
    text, destination = _checked_text(edit), edit.destination
    if edit.adds_a_file and destination in change.files.paths:
        raise PermanentError(f"{destination} already exists. Choose another file name in the editor.")
    change.write(destination, text.encode())
    images = pasted.to_write(change, autosave, text)
    if destination != edit.path:
        # The folder that is named for a post holds its images, and goes with it.
        old, new = edit.path.rpartition(".")[0], destination.rpartition(".")[0]
        own = change.files.read(path for path in change.files.paths if within(path, old))
        for path in [*own, *([] if edit.is_new else [edit.path])]:
            change.write(path, None)
        images = {join(new, below(p, old)) if within(p, old) else p: data for p, data in (own | images).items()}
        if taken := sorted(images.keys() & change.files.paths):
            raise PermanentError(f"{taken[0]} already exists, so the autosave's own files cannot be moved there.")
    for path, data in images.items():
        change.write(path, data)


def _conclude(job: Job) -> None:
    """Whatever has been typed since the commit was asked for is still a autosave, which now starts from that commit."""
    params = CommitEdit.of(job)
    own = Autosave.id == params.autosave_id
    db.session.execute(delete(Autosave).where(own, Autosave.version == params.version))
    autosave = db.session.scalar(select(Autosave).where(own).execution_options(populate_existing=True))
    if autosave and landed_commit(job):
        edit = Edit.resume(autosave.blog, autosave.path, autosave.post_id, autosave.base_file_sha, job)
        autosave.post, autosave.path = edit.post, edit.path
        autosave.base_file_sha, autosave.base = edit.base_file_sha, edit.base.text.encode()
        autosave.images = [image for image in autosave.images if image.reference not in edit.base.text]
    db.session.execute(update(Autosave).where(own, Autosave.job_id == job.id).values(job_id=None))


def delete_later(post: Post) -> Job:
    return write_later(DeletePost(post.id), f"Delete “{post.title}”", post.blog, once=True)


def delete_post(job: Job, params: DeletePost) -> str:
    def apply(change: Change) -> None:
        if post := db.session.get(Post, params.post_id):
            change.message = f"Delete “{' '.join(post.title.split())}”"
            change.write(post.path, None)

    return "Deleted." if write(job, apply) else "The post had already been deleted."


def _checked_text(edit: Edit) -> str:
    if edit.is_deleted:
        raise PermanentError("The post has been deleted from the repository. Your text is kept in the editor.")
    if edit.adds_a_file:
        require_free(edit.blog, edit.destination, edit.autosave)
    return edit.text()
