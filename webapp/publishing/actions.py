"""Carrying out what the owner or a command asks of a publication. Each adds to the current transaction."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec.structs import replace
from sqlalchemy import update

from webapp import jobs
from webapp.editing import commit as editor
from webapp.editing.edit import Edit
from webapp.editing.effects import effect_of
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Autosave, Blog, Job, Post, Publication, db, now
from webapp.models.publication import Aim, Share, Stage
from webapp.publishing import committing, lifecycle, listing, planning, watching
from webapp.publishing.available import Action, available

MAX_DATE = 100


def ask(
    blog: Blog,
    path: str,
    *,
    aim: Aim | None = None,
    at: datetime | None = None,
    date: str = "",
    shares: Sequence[Share] = (),
    declined: Sequence[int] = (),
    message: str = "",
    may_break: bool = False,
) -> Publication:
    """Publish, update or unpublish the post at `path`, now or `at` a time, and share it once the site shows that.

    Asking again rewrites a request that still waits. One that is being committed is returned as it is.
    """
    _require_future(at)
    edit = Edit.open(blog, path)
    earlier = _unfinished(edit)
    if earlier and earlier.stage is Stage.COMMITTING:
        if at or aim not in (None, earlier.aim):
            raise lifecycle.MovedOn(earlier)
        return earlier
    plan = planning.plan_for(edit, aim, at, date[:MAX_DATE])
    plan.require(may_break)
    if earlier and earlier.stage is Stage.MERGING and at:
        raise PermanentError("The post is waiting in a pull request. Close that, and it can be scheduled.")
    publication = earlier or _new(edit, plan.aim)
    publication.aim, publication.date, publication.message = plan.aim, date[:MAX_DATE], message
    publication.shares = [] if plan.aim is Aim.UNPUBLISH else list(shares)
    publication.declined, publication.shared_at = list(declined), None
    publication.may_break = may_break
    _start(publication, at)
    return publication


def commit_from_editor(edit: Edit, message: str, *, may_break: bool = False) -> Job | None:
    """Ask for a saved edit to be committed as it was typed, and follow it if it changes what readers see.

    A post that was scheduled is published at once by this, and is still shared at the time that was chosen.
    """
    earlier = _unfinished(edit)
    aim = planning.AIMS.get(effect_of(edit))
    if earlier and earlier.stage is Stage.MERGING and aim is None:
        aim = earlier.aim  # The commit takes the place of the one that waits.
    is_hidden_draft = aim is Aim.UPDATE and edit.fields.draft and edit.current.fields.draft
    job = editor.commit_later(edit, message, may_break=may_break)
    if job is None or aim is None or is_hidden_draft:
        return job
    if earlier is None or earlier.aim is not aim:
        committing.follow_job(_new(edit, aim), job)
    elif earlier.stage is not Stage.COMMITTING:
        committing.follow_job(earlier, job)
    return job


def move(publication: Publication, at: datetime | None) -> None:
    """Give a publication another time, or with None start it now. A mail's approval was for the old time."""
    _require(publication, Action.MOVE)
    _require_future(at)
    if at == publication.due_at and publication.stage is Stage.SCHEDULED:
        return
    publication.shares = [replace(share, approval=None) for share in publication.shares]
    _start(publication, at)


def cancel(publication: Publication) -> None:
    """Call off what has not happened yet: the commit, or else only the cross-posts."""
    _require(publication, Action.CANCEL)
    job = publication.job
    if publication.committed_at or publication.stage is Stage.MERGING:
        lifecycle.drop_shares(publication)
        if publication.stage is Stage.UNCHECKED:
            lifecycle.explain(publication, note="It will not be shared.")
    elif publication.stage is Stage.COMMITTING and job and job.is_open:
        lifecycle.drop_shares(publication)
        if not job.ends_as:
            jobs.cancel(job)  # Its push may have got through, so the job decides how this ends.
    else:
        committing.call_off(publication)


def retry(publication: Publication) -> None:
    """Try again from the latest text, at the chosen time if that is still to come. After the commit, look again."""
    _require(publication, Action.RETRY)
    if publication.committed_at is None:
        _resume(publication)
    elif not watching.end_if_overtaken(publication):
        committing.follow_site(publication, publication.commit)


def confirm_live(publication: Publication) -> None:
    """Take the owner's word that the site shows the change, as for a site that turns robots away."""
    _require(publication, Action.CONFIRM_LIVE)
    if not watching.end_if_overtaken(publication):
        watching.go_live(publication, "You said that the site shows it.", is_vouched=True)


def dismiss(publication: Publication) -> None:
    _require(publication, Action.DISMISS)
    publication.dismissed = True
    if publication.job:
        jobs.dismiss(publication.job)
    transaction.announce(publication)


# The actions that need nothing but a click.
BUTTONS: dict[Action, Callable[[Publication], None]] = {
    Action.CANCEL: cancel,
    Action.RETRY: retry,
    Action.CONFIRM_LIVE: confirm_live,
    Action.DISMISS: dismiss,
}


def _require(publication: Publication, action: Action) -> None:
    lifecycle.hold(publication)
    if action not in available(publication):
        raise lifecycle.MovedOn(publication)


def _require_future(at: datetime | None) -> None:
    if at and at <= now():
        raise PermanentError("That time has passed.")


def _unfinished(edit: Edit) -> Publication | None:
    """Lock the post, and return its publication that has yet to reach the blog's branch."""
    db.session.flush()
    if edit.post:
        db.session.connection().execute(update(Post).where(Post.id == edit.post.id).values(draft=Post.draft))
    elif edit.autosave:
        db.session.connection().execute(
            update(Autosave).where(Autosave.id == edit.autosave.id).values(path=Autosave.path)
        )
    for publication in listing.uncommitted(edit.post, edit.autosave):
        if lifecycle.hold(publication) is not Stage.CANCELLED and publication.committed_at is None:
            return publication
    return None


def _new(edit: Edit, aim: Aim) -> Publication:
    publication = Publication(
        blog=edit.blog,
        post=edit.post,
        autosave=None if edit.post else edit.autosave,
        path=edit.path,
        title=edit.fields.title or edit.path,
        aim=aim,
        due_at=now(),
        stage=Stage.SCHEDULED,
        url=edit.post.url if edit.post and aim is Aim.UNPUBLISH else None,
    )
    db.session.add(publication)
    db.session.flush()
    return publication


def _start(publication: Publication, at: datetime | None) -> None:
    publication.due_at = at or now()
    _resume(publication)


def _resume(publication: Publication) -> None:
    if publication.is_early:
        committing.schedule(publication)
    else:
        committing.begin(publication)
