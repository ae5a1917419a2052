"""The editor's commits: an autosave with its images."""

from sqlalchemy import delete, select, update

from webapp.blogs import pull_requests
from webapp.blogs.write import Change, write, write_later
from webapp.editing import addresses, pasted, translations, undone_images
from webapp.editing.autosaves import CommitEdit, Terms, added_post, is_proposed, job_of, landed_commit, series_of
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, checked_result, effect_of, own_text
from webapp.editing.line_ends import as_typed
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Autosave, Commit, Job, JobState, Publication, db
from webapp.models.commit import CommitState

MAX_MESSAGE = 10_000
_VERBS = {Effect.PUBLISH: "Publish", Effect.UNPUBLISH: "Unpublish"}


def commit_later(edit: Edit, message: str, terms: Terms | None = None, *, may_break: bool = False) -> Job | None:
    """Ask for an edit that has just been saved to be committed. Return None if it changes nothing.

    What is sure to fail is refused here.
    """
    autosave, earlier = edit.autosave, edit.job
    if autosave is None:
        return None
    proposal = earlier if is_proposed(earlier) else None
    proposed = proposal and CommitEdit.of(proposal)
    if proposed and not terms and proposed.fields.draft == edit.fields.draft:
        terms = proposed.terms  # This commit takes that one's place in the pull request.
    path, text = checked_result(edit, terms)
    is_unchanged = (path, text) == (edit.path, edit.current.text) and edit.post
    is_under_way = earlier is not None and (earlier.is_open or is_proposed(earlier))
    if is_unchanged and not is_under_way:
        edit.discard()
        return None
    if terms is None:  # A publication has been planned already, and at its time must not be held up.
        addresses.foresee(edit, text, path).require(may_break)
    message = as_typed(message).strip()[:MAX_MESSAGE] or usual_message(edit, terms)
    if proposed and (proposed.version, proposed.terms) == (autosave.version, terms):
        raise PermanentError("These changes are already waiting to be merged.")
    params = CommitEdit(
        autosave.id,
        autosave.version,
        message,
        edit.fields,
        own_text(edit, terms),
        as_draft=effect_of(edit, terms) is Effect.SAVE_DRAFT,
        base_file_sha=edit.base_file_sha,
        follows_job_id=proposal.id if proposal else None,
        terms=terms,
        may_break=may_break,
    )
    edit.dismiss_failure()
    autosave.job = write_later(params, message.partition("\n")[0], edit.blog, once=True)
    return autosave.job


def usual_message(edit: Edit, terms: Terms | None = None) -> str:
    verb = _VERBS.get(effect_of(edit, terms), "Edit" if edit.post else "Add")
    return f"{verb} “{edit.fields.title or edit.path}”"


def commit_edit(job: Job, params: CommitEdit) -> str:
    def apply(change: Change) -> None:
        autosave = db.session.get(Autosave, params.autosave_id, populate_existing=True)
        if autosave is None:
            return
        change.series = series_of(autosave.id)
        if _is_outdated(job, params, autosave, change.series):
            raise PermanentError("The post has been edited again since. Commit it from the editor.")
        earlier = job_of(change.blog, params.follows_job_id)
        if earlier and _has_been_merged(change, earlier):
            _rebase(autosave, earlier)
        edit = Edit.of(autosave)
        edit.fields = params.fields
        edit.refused_path = None  # It was typed after this commit was asked for.
        if params.as_draft and effect_of(edit, params.terms) is Effect.UPDATE:
            raise PermanentError("This draft has become public meanwhile. Look over your changes, then update it.")
        change.message = params.message
        change.may_break = params.may_break
        _write_post(change, edit, autosave, params.terms)

    commit = write(job, apply)
    db.session.expire(job, ["commits"])
    if commit and commit.state == CommitState.PROPOSED:
        # If this job had nothing to add, the autosave waits for the commit of an earlier one.
        db.session.execute(update(Autosave).where(Autosave.job_id == job.id).values(job_id=commit.job_id))
        return pull_requests.already_waiting(job, commit) or "Committed."
    _conclude(job)
    if not commit:
        return "There was nothing left to commit."
    return "Draft saved." if params.as_draft else "Changes saved."


def conclude_merged() -> None:
    """Put away the autosaves whose pull requests have been merged."""
    waiting = select(Job).join(Autosave, Autosave.job_id == Job.id).join(Commit, Commit.job_id == Job.id)
    for job in db.session.scalars(waiting.where(Job.state == JobState.DONE, Commit.state == CommitState.LANDED)).all():
        _conclude(job)
    transaction.commit()


def _write_post(change: Change, edit: Edit, autosave: Autosave, terms: Terms | None) -> None:
    destination, text = checked_result(edit, terms)
    is_moved = destination != edit.path
    if (edit.is_new or is_moved) and destination in change.files.paths:
        raise PermanentError(f"{destination} already exists. Choose another file name in the editor.")
    pasted.write_images(change, autosave, text)
    undone_images.bring_back(change, edit, text)
    if edit.is_new:
        translations.copy_files(change, edit, text)
    change.may_pin = not edit.fields.slug
    change.move_post(edit.path, destination)
    change.write(destination, text.encode())


def _conclude(job: Job) -> None:
    """Delete the job's autosave. If more has been typed since, keep that, starting from the job's commit."""
    params = CommitEdit.of(job)
    own = Autosave.id == params.autosave_id
    autosave = db.session.scalar(select(Autosave).where(own).execution_options(populate_existing=True))
    if autosave is None:
        return
    commit = landed_commit(job)
    if commit and (post := added_post(commit)):
        its_own = update(Publication).where(Publication.autosave_id == autosave.id)
        db.session.execute(its_own.values(post_id=post.id, autosave_id=None))
    # A later job may have nothing more to write, and still have the post to publish.
    later = autosave.job if autosave.job_id != job.id else None
    is_needed = later is not None and later.is_open and CommitEdit.of(later).terms is not None
    is_same = autosave.job_id == job.id and autosave.fields == params.fields
    committed = autosave.version if is_same else params.version
    unchanged = delete(Autosave).where(own, Autosave.version == committed)
    if not is_needed and db.session.connection().execute(unchanged).rowcount:
        db.session.expunge(autosave)
        return
    if commit:
        _rebase(autosave, job)
    db.session.execute(update(Autosave).where(own, Autosave.job_id == job.id).values(job_id=None))


def _is_outdated(job: Job, params: CommitEdit, autosave: Autosave, series: str) -> bool:
    """Say whether the job's fields would take out later words, or changes that the author has merged in since."""
    of_series = select(Commit.job_id).where(Commit.blog_id == job.blog_id, Commit.series == series)
    committers = db.session.scalars(select(Job).where(Job.id.in_(of_series))).all()
    if autosave.job_id is None or any(other.id > job.id for other in committers):
        return True
    if autosave.job_id == job.id or autosave.base_file_sha == params.base_file_sha:
        return False
    # The base has moved. That does no harm if it only followed the author's own commit.
    return all(CommitEdit.of(other).text.encode() != autosave.base for other in committers)


def _has_been_merged(change: Change, job: Job) -> bool:
    """Say whether the job's pull request is in the commit that is being changed, though no sync has seen that yet."""
    if is_proposed(job):
        pull_requests.Follower(change.blog, change.files.mirror, change.files.commit).follow(job.commits[-1])
    return landed_commit(job) is not None


def _rebase(autosave: Autosave, job: Job) -> None:
    """Have the autosave start from the text of a job whose commit has landed."""
    edit = Edit.resume(autosave.blog, autosave.path, None, post_id=autosave.post_id, job=job)
    autosave.post = edit.post
    autosave.path = edit.path
    autosave.refused_path = None
    autosave.fields = addresses.still_asked(autosave.fields, CommitEdit.of(job).fields)
    autosave.base_file_sha = edit.base_file_sha
    autosave.base = edit.base.text.encode()
    autosave.images = [image for image in autosave.images if image.reference not in edit.base.text]
