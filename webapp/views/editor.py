"""The editor. Every button works as a plain form; the page's script adds saving as you type, and pasting."""

import mimetypes
import re
import time
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, InternalServerError

from webapp.blogs.url_plan import UrlWouldBreak
from webapp.content import images
from webapp.editing import commit, pasted, restoring, review
from webapp.editing.autosaves import job_of
from webapp.editing.edit import Edit, Overtaken
from webapp.editing.effects import Effect, effect_of
from webapp.editing.merging import Keep
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, JobState, PastedImage, db
from webapp.models.commit import CommitState
from webapp.publishing.actions import commit_from_editor
from webapp.views import editor_form, editor_page
from webapp.views.formatting import post_link
from webapp.views.replies import explain_failure, explain_status

bp = Blueprint("editor", __name__)

PATIENCE = 1.0  # Most commits take less, and then no waiting page is shown.
SCRIPT_ENDPOINTS = ("editor.save", "editor.paste", "editor.changes", "editor.keys")


@bp.get("/blogs/<name>/edit")
def edit(name: str) -> ResponseReturnValue:
    path = request.args.get("path", "").removeprefix("./")
    commit.conclude_merged()  # The clock may not have come round to it yet.
    work = Edit.open(Blog.named(name), path)
    return editor_page.page(work) if work.path == path else _to_editor(work)


@bp.post("/blogs/<name>/edit")
def submit(name: str) -> ResponseReturnValue:
    work, action = editor_form.submitted(name), request.form.get("do", "commit")
    try:
        if action == "overwrite":
            work.save_anew()
        else:
            work.save(editor_form.versions())
        transaction.commit()  # Whatever goes wrong from here on, the text is kept.
        answer = _ACTIONS.get(action, _to_editor)(work)
    except Overtaken:
        return editor_page.page(work, overtaken=review.against_saved(work)), 409
    except PermanentError as error:
        db.session.rollback()
        return _refused(editor_form.submitted(name), error), 422
    transaction.commit()
    return answer


@bp.post("/blogs/<name>/edit/save")
def save(name: str) -> dict[str, object]:
    work = _saved(name)
    return _whereabouts(work) | {"parts": editor_page.live_parts(work)}


@bp.post("/blogs/<name>/edit/changes")
def changes(name: str) -> dict[str, object]:
    """Return the review, if it was asked for or if the main button must not go ahead without it."""
    work = _saved(name)
    found = review.review(work)
    needs_choices = bool(found.problem and (work.occupant or work.merged().conflicts))
    is_shown = request.form.get("do") == "review" or (found.needs_a_look and effect_of(work) is not Effect.KEEP_IN_APP)
    html = editor_page.review_dialog(work, found) if is_shown else None
    return _whereabouts(work) | {"html": html, "conflicts": needs_choices}


@bp.post("/blogs/<name>/edit/keys")
def keys(name: str) -> dict[str, object]:
    """Return the raw front matter and the controls, each with what was changed in the other. Nothing is saved."""
    work = editor_form.submitted(name)
    return {"front_matter": work.fields.front_matter, "controls": editor_page.controls(work)}


@bp.post("/blogs/<name>/edit/restore")
def restore(name: str) -> ResponseReturnValue:
    blob = request.form.get("blob", "")
    if not re.fullmatch("[0-9a-f]{40}", blob):
        abort(404)
    work = restoring.restore(Blog.named(name), request.args.get("path", ""), blob)
    transaction.commit()
    flash("That version is in the editor, with any changes that you had there. Look it over before you save it.", "ok")
    return _to_editor(work)


@bp.post("/blogs/<name>/edit/images")
def paste(name: str) -> dict[str, object]:
    work, file = editor_form.submitted(name), request.files["image"]
    reference = pasted.paste(work, editor_form.versions(), file.read(images.MAX_BYTES + 1), file.filename or "image")
    transaction.commit()
    return _whereabouts(work) | {"reference": reference}


@bp.get("/pasted/<int(max=2147483647):image_id>")
def pasted_image(image_id: int) -> Response:
    image = PastedImage.get(image_id)
    kind = mimetypes.guess_type(image.reference)[0] or "image/webp"
    return Response(image.data, mimetype=kind, headers={"Cache-Control": "private, max-age=86400"})


@bp.get("/blogs/<name>/edit/<int(max=2147483647):job_id>")
def committing(name: str, job_id: int) -> ResponseReturnValue:
    blog, path = Blog.named(name), request.args.get("path", "")
    job = job_of(blog, job_id) or abort(404)
    deadline = time.monotonic() + PATIENCE
    while job.is_open and time.monotonic() < deadline:
        transaction.commit()
        time.sleep(0.03)
    editor = url_for(".edit", name=name, path=path)
    if job.is_open:
        return render_template("editing/committing.html", blog=blog, job=job, editor=editor), {"Refresh": "2"}
    if job.state != JobState.DONE:
        return redirect(editor)
    if job.commits and job.commits[-1].state != CommitState.LANDED:
        return redirect(url_for("activity.show", job_id=job.id))
    work = Edit.resume(blog, path, None, post_id=request.args.get("post", type=int), job=job)
    if "stay" not in request.args:
        return redirect(_way_out(work))  # That page shows the job itself, with its Undo.
    flash(job.message, "ok")
    return _to_editor(work)


@bp.errorhandler(401)
@bp.errorhandler(CSRFError)
def explain_logged_out(error: HTTPException) -> ResponseReturnValue:
    return _hand_back("Your login has expired.", error.code or 400, is_logged_out=True)


@bp.errorhandler(Failure)
def explain_not_saved(error: Failure) -> ResponseReturnValue:
    if request.method != "POST" or request.endpoint == "editor.restore":
        return explain_failure(error)
    if isinstance(error, Overtaken):
        return _hand_back(str(error), 409)
    return _hand_back(str(error), 422 if isinstance(error, PermanentError) else 503)


@bp.errorhandler(InternalServerError)
def explain_crash(error: InternalServerError) -> ResponseReturnValue:
    if request.method != "POST":
        return explain_status(error)
    return _hand_back("An unexpected error stopped this. The log has the details.", 500)


def _hand_back(reason: str, status: int, *, is_logged_out: bool = False) -> ResponseReturnValue:
    """Return a form that could not be accepted, as it may hold hours of work. The database may be what failed."""
    db.session.rollback()
    if request.endpoint in SCRIPT_ENDPOINTS:
        return {"error": reason}, status
    try:
        typed = request.form.to_dict()
    except HTTPException:  # It is too large to read.
        typed = {}
    return render_template("editing/not_saved.html", reason=reason, is_logged_out=is_logged_out, typed=typed), status


def _refused(work: Edit, error: PermanentError) -> str:
    if isinstance(error, UrlWouldBreak):  # The review asks for the owner's yes.
        return editor_page.page(work, review=review.review(work))
    return editor_page.page(work, error=str(error))


def _commit(work: Edit, *, stay: bool = False) -> ResponseReturnValue:
    """Commit the edit. With `stay` the author comes back to the editor, and otherwise goes on to the post."""
    _bring_back(work)
    if effect_of(work) is Effect.KEEP_IN_APP:
        flash("Saved in blog-manager only, as this site would show a draft to readers.", "ok")
        return _to_editor(work)
    job = commit_from_editor(work, request.form.get("message", ""), may_break="may_break" in request.form)
    if job is None:
        flash("Nothing has changed, so there was nothing to save.", "ok")
        return _to_editor(work) if stay else redirect(_way_out(work), 303)
    post_id = work.post.id if work.post else None
    waiting = url_for(
        ".committing", name=work.blog.name, job_id=job.id, path=work.path, post=post_id, stay=stay or None
    )
    return redirect(waiting, 303)


def _save_draft(work: Edit) -> ResponseReturnValue:
    if not work.fields.draft and effect_of(work) is Effect.PUBLISH:
        work.fields = replace(work.fields, draft=True)
        work.save_anew()
    if effect_of(work) is Effect.UPDATE:
        raise PermanentError("This draft has become public meanwhile. Look over your changes, then update it.")
    return _commit(work, stay=True)


def _to_dialog(work: Edit, do: str | None = None) -> ResponseReturnValue:
    _bring_back(work)
    return redirect(url_for("publish.dialog", name=work.blog.name, path=work.path, do=do), 303)


def _bring_back(work: Edit) -> None:
    """Treat a deleted post as a new one, if the page has said that saving brings it back."""
    if "restore" in request.form:
        work.restore()
        work.save_anew()


def _settle(work: Edit) -> ResponseReturnValue:
    choices = editor_form.choices(work.merged().conflicts)
    if None in choices:
        raise PermanentError("One of the two versions has changed since you chose. Please check, and choose again.")
    work.settle([choice or Keep.MINE for choice in choices])
    work.save_anew()
    flash("Merged. Look it over before you save it.", "ok")
    return _to_editor(work)


def _discard(work: Edit) -> ResponseReturnValue:
    work.discard()
    flash("Your changes were discarded.", "ok")
    return redirect(_way_out(work), 303)


_ACTIONS: dict[str, Callable[[Edit], ResponseReturnValue]] = {
    "commit": _commit,
    "draft": _save_draft,
    "publish": _to_dialog,
    "unpublish": lambda work: _to_dialog(work, "unpublish"),
    "preview": editor_page.page,
    "review": lambda work: editor_page.page(work, review=review.review(work)),
    "settle": _settle,
    "discard": _discard,
}


def _saved(name: str) -> Edit:
    work = editor_form.submitted(name)
    work.save(editor_form.versions())
    transaction.commit()
    return work


def _whereabouts(work: Edit) -> dict[str, object]:
    """Return what an open tab needs to find its autosave again, though the post has been moved or renamed."""
    return {"version": work.version, "autosave": work.autosave.id if work.autosave else "", "path": work.path}


def _to_editor(work: Edit) -> ResponseReturnValue:
    return redirect(url_for(".edit", name=work.blog.name, path=work.path), 303)


def _way_out(work: Edit) -> str:
    return post_link(work.post) if work.post else url_for("posts.index", name=work.blog.name)
