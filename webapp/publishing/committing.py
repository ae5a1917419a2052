"""From a publication's time to its commit being in the blog's branch."""

from sqlalchemy import select

from webapp import jobs, settings
from webapp.blogs import pull_requests
from webapp.blogs.commit_log import commits_in_effect
from webapp.editing import commit as editor
from webapp.editing.autosaves import CommitEdit, added_post, is_proposed, new_version
from webapp.editing.edit import Edit
from webapp.errors import Postponed
from webapp.messaging import transaction
from webapp.models import Autosave, Commit, Job, JobState, Publication, db, now
from webapp.models.commit import CommitState
from webapp.models.publication import Aim, Stage
from webapp.publishing import lifecycle, listing, planning, watching

BY_HAND = "It was published by hand before its time."
_VERBS = {Aim.PUBLISH: "Publish", Aim.UPDATE: "Update", Aim.UNPUBLISH: "Unpublish"}


class StartPublication(jobs.Params, frozen=True):
    """It only waits for the time. The commit is a job of its own, so that no other change to the blog waits too."""

    kind = "start_publication"
    publication_id: int


def is_superseded(job: Job) -> bool:
    """Say whether a job was to start a publication that has been started, moved or cancelled since."""
    return job.kind == StartPublication.kind and not Publication.where(Publication.job_id == job.id)


def schedule(publication: Publication) -> None:
    planning.edit_of(publication)  # Raises if the post is gone.
    lifecycle.enter(publication, Stage.SCHEDULED)
    title = f"{_VERBS[publication.aim]} “{publication.current_title}” at its time"
    lock = f"publication-{publication.id}"
    job = jobs.add(StartPublication(publication.id), title, blog=publication.blog, lock=lock, at=publication.due_at)
    lifecycle.hand_to(publication, job)


def start(job: Job, params: StartPublication) -> str:
    """Ask for the commit. The publication changes jobs in the same transaction, so this happens once."""
    from webapp.automation import restored  # It is slow to import.

    restored.check_and_reseal()  # In a copy of the data from before now, the post would still look unpublished.
    jobs.stop_if_cancelled(job)
    publication = lifecycle.served_by(job)
    if publication is None:
        return "It had been started, moved or cancelled."
    if publication.is_early:  # A failed job has been retried early.
        lifecycle.enter(publication, Stage.SCHEDULED)
        transaction.commit()
        raise Postponed((publication.due_at - now()).total_seconds(), "Waiting for its time.")
    lifecycle.release_job(publication)
    begin(publication)
    return "Its time has come."


def begin(publication: Publication) -> None:
    """Ask for the latest text to be committed, unless the blog's branch has what was aimed at already."""
    edit = planning.edit_of(publication)
    if publication.aim is not Aim.UPDATE and is_as_aimed(publication):
        follow_site(publication, None, note="It had been done by hand already.")
        return
    edit.save([edit.version or new_version()], keep=True)
    terms = planning.terms_for(publication.aim, publication.date)
    job = editor.commit_later(edit, publication.message, terms, may_break=publication.may_break)
    if job is None:
        follow_site(publication, None, note="There was nothing left to commit.")
    else:
        follow_job(publication, job)


def follow_job(publication: Publication, job: Job) -> None:
    lifecycle.enter(publication, Stage.COMMITTING)
    lifecycle.hand_to(publication, job)


def commit_edit(job: Job, params: CommitEdit) -> str:
    """Make an editor's commit, and take its publication along, if it has one."""
    publication = lifecycle.served_by(job)
    if publication and publication.stage is Stage.FAILED:
        lifecycle.enter(publication, Stage.COMMITTING)
    transaction.commit()
    said = editor.commit_edit(job, params)
    if publication := lifecycle.served_by(job):
        _note_commit(publication, job, is_asked=params.terms is not None)
    return said


def give_up(job: Job, params: jobs.Params) -> None:
    """End the publication of a job that has failed for good, or was cancelled."""
    publication = lifecycle.served_by(job)
    if publication is None or publication.stage not in lifecycle.SOURCES[Stage.FAILED]:
        return
    if job.ends_as is JobState.CANCELLED:
        lifecycle.release_job(publication)
        call_off(publication)
    else:
        lifecycle.enter(publication, Stage.FAILED, error=job.message)


def call_off(publication: Publication) -> None:
    """Cancel a publication, and discard the autosave that `begin` made if nothing had been typed."""
    was_begun = publication.stage is not Stage.SCHEDULED
    lifecycle.cancel(publication)
    if was_begun and publication.post:
        autosave = db.session.scalars(select(Autosave).where(Autosave.post_id == publication.post_id)).first()
        edit = autosave and Edit.of(autosave)
        if autosave and edit and edit.fields == edit.base.fields and not autosave.images:
            edit.discard()


def follow_merge(publication: Publication) -> None:
    """Go on once the publication's pull request has been merged and indexed, or end if it was closed."""
    commit = publication.commit
    if commit is None or commit.state is CommitState.CLOSED:
        lifecycle.cancel(publication, "Its pull request was closed without a merge.")
    elif commit.state is CommitState.LANDED and Job.next_for(publication.blog.lock) is None:
        job = db.session.get(Job, commit.job_id) if commit.job_id else None
        is_asked = job is not None and job.kind == CommitEdit.kind and CommitEdit.of(job).terms is not None
        _land(publication, commit, is_asked=is_asked)


def propose_again(job: Job, params: pull_requests.ProposeAgain) -> str:
    """Open a closed pull request anew, and follow it again. Its shares were called off, and stay so."""
    said = pull_requests.propose_again(job, params)
    for publication in Publication.where(Publication.commit_id == params.commit_id, Publication.committed_at.is_(None)):
        is_latest = listing.latest_for(publication.post, publication.autosave) is publication
        if is_latest and lifecycle.hold(publication) is Stage.CANCELLED:
            note = "It will not be shared, as its pull request had been closed." if publication.shares else ""
            lifecycle.drop_shares(publication)
            lifecycle.enter(publication, Stage.MERGING, note=note)
    return said


def follow_site(publication: Publication, commit: Commit | None, *, note: str = "", is_asked: bool = True) -> None:
    """Start looking for the change on the site, now that the blog's branch has it."""
    lifecycle.enter(publication, Stage.BUILDING, note=note)
    publication.commit = commit
    post = publication.post
    assert post
    publication.autosave = None
    if publication.aim is not Aim.UNPUBLISH or not publication.url:
        publication.url = post.url
    if is_asked or publication.shares or settings.verifies_unasked():
        watching.watch_later(publication)
    else:
        watching.leave_unchecked(publication, "The site is read only when you ask.")


def is_as_aimed(publication: Publication) -> bool:
    """Say whether the blog's branch has the post as a draft or not, as the publication means it to be."""
    post = publication.post
    if post is None:
        return False
    return post.draft if publication.aim is Aim.UNPUBLISH else not post.draft and not post.is_future


def _note_commit(publication: Publication, job: Job, *, is_asked: bool) -> None:
    lifecycle.release_job(publication)
    # A job with nothing to add has handed its autosave back to the one whose pull request waits.
    autosave = db.session.get(Autosave, CommitEdit.of(job).autosave_id, populate_existing=True)
    committer = autosave.job if autosave and not job.commits and is_proposed(autosave.job) else None
    commit = next(reversed(commits_in_effect(committer or job)), None)
    if commit and commit.state is CommitState.PROPOSED:
        lifecycle.enter(publication, Stage.MERGING)
        publication.commit = commit
    else:
        _land(publication, commit, is_asked=is_asked)


def _land(publication: Publication, commit: Commit | None, *, is_asked: bool) -> None:
    if publication.post is None and publication.autosave:
        publication.post = publication.autosave.post
    if publication.post is None and commit:
        publication.post = added_post(commit)
    post = publication.post
    if post is None:
        lifecycle.cancel(publication, "The post was deleted, or its text was discarded.")
    elif post.draft is not (publication.aim is Aim.UNPUBLISH):
        lifecycle.cancel(publication, "The change was taken back before it reached the blog.")
    else:
        follow_site(publication, commit, is_asked=is_asked)
