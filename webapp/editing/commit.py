"""The editor's commits: a draft with its pasted images, and the deletion of a post."""

from sqlalchemy import delete

from webapp.blogs.write import Change, write, write_later
from webapp.editing import pasted
from webapp.editing.drafts import Edit
from webapp.editing.new import require_free
from webapp.editing.typed import as_typed
from webapp.errors import PermanentError
from webapp.models import Job, Post, db
from webapp.models.draft import Draft

MAX_MESSAGE = 10_000


def commit_later(edit: Edit, message: str) -> Job | None:
    """For an edit that has just been saved. None if it changes nothing. What is sure to fail is refused here."""
    draft = edit.draft
    if draft is None or (_checked_text(edit) == edit.current.text and not edit.is_new):
        edit.discard()
        return None
    message = as_typed(message).strip()[:MAX_MESSAGE] or usual_message(edit)
    edit.dismiss_failure()
    draft.job = write_later(
        "tasks.editor.commit_draft",
        message.partition("\n")[0],
        edit.blog,
        once=True,
        draft_id=draft.id,
        version=draft.version,
        message=message,
    )
    return draft.job


def usual_message(edit: Edit) -> str:
    return f"{'Add' if edit.is_new else 'Edit'} “{edit.fields.title or edit.path}”"


def commit_draft(job: Job, draft_id: int, version: str, message: str) -> str:
    def apply(change: Change) -> None:
        draft = db.session.get(Draft, draft_id, populate_existing=True)
        if draft is None:
            return
        if draft.version != version:
            raise PermanentError("The post has been edited again since. Commit it from the editor.")
        edit = Edit.of(draft)
        text = _checked_text(edit)
        if edit.is_new and edit.path in change.files.paths:
            raise PermanentError(f"{edit.path} already exists. Choose another file name in the editor.")
        change.message = message
        change.write(edit.path, text.encode())
        pasted.write_images(change, draft, text)

    commit = write(job, apply)
    # Whatever was typed while this ran is still a draft.
    db.session.execute(delete(Draft).where(Draft.id == draft_id, Draft.version == version))
    return "Committed." if commit else "There was nothing left to commit."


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
    if edit.is_new:
        require_free(edit.blog, edit.path, edit.draft)
    return edit.text()
