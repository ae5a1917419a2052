"""The editor. Every button works as a plain form; the page's script adds saving as you type, and pasting."""

import mimetypes
import time
from collections.abc import Callable

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, InternalServerError

from webapp.blogs.counts import term_counts
from webapp.content import images
from webapp.content.portable import Origin
from webapp.content.render import render
from webapp.editing import commit, pasted, review, translations
from webapp.editing.autosaves import job_of, new_version
from webapp.editing.edit import Edit, Overtaken
from webapp.editing.effects import Effect, effect_of
from webapp.editing.merging import Keep
from webapp.editing.tag_field import tags_as_text
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, JobState, PastedImage, db
from webapp.models.commit import CommitState
from webapp.publishing.actions import commit_from_editor
from webapp.views import editor_form
from webapp.views.files import rewriter_for
from webapp.views.formatting import post_link
from webapp.views.replies import explain_failure, explain_status

bp = Blueprint("editor", __name__)

PATIENCE = 1.0  # Most commits take less, and then no waiting page is shown.
MAX_HINTS = 5
SCRIPT_ENDPOINTS = ("editor.save", "editor.paste", "editor.changes")
BUTTONS = {
    Effect.KEEP_IN_APP: "Save draft",
    Effect.SAVE_DRAFT: "Save draft",
    Effect.UNPUBLISH: "Unpublish and save draft",
    Effect.PUBLISH: "Publish",
    Effect.UPDATE: "Update",
}


@bp.get("/blogs/<name>/edit")
def edit(name: str) -> ResponseReturnValue:
    path = request.args.get("path", "").removeprefix("./")
    commit.conclude_merged()  # The clock may not have come round to it yet.
    work = Edit.open(Blog.named(name), path)
    return _page(work) if work.path == path else _to_editor(work)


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
        return _page(work, overtaken=review.against_saved(work)), 409
    except PermanentError as error:
        db.session.rollback()
        return _page(editor_form.submitted(name), error=str(error)), 422
    transaction.commit()
    return answer


@bp.post("/blogs/<name>/edit/save")
def save(name: str) -> dict[str, object]:
    work = _saved(name)
    return _whereabouts(work) | {"parts": render_template("editing/_live.html", **_live(work))}


@bp.post("/blogs/<name>/edit/changes")
def changes(name: str) -> dict[str, object]:
    work = _saved(name)
    found, effect = review.review(work), effect_of(work)
    needs_choices = bool(found.problem and (work.occupant or work.merged().conflicts))
    return _whereabouts(work) | {
        "html": render_template("editing/_changes.html", edit=work, review=found),
        "ready": found.is_ready,
        "conflicts": needs_choices,
        "stays_here": effect is Effect.KEEP_IN_APP,
        "button": BUTTONS[effect],
        "message": commit.usual_message(work),
    }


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
    flash(job.message, "ok")
    return redirect(_way_out(Edit.resume(blog, path, None, post_id=request.args.get("post", type=int), job=job)))


@bp.errorhandler(401)
@bp.errorhandler(CSRFError)
def explain_logged_out(error: HTTPException) -> ResponseReturnValue:
    return _hand_back("Your login has expired.", error.code or 400, is_logged_out=True)


@bp.errorhandler(Failure)
def explain_not_saved(error: Failure) -> ResponseReturnValue:
    if request.method != "POST":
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


def _commit(work: Edit) -> ResponseReturnValue:
    if "restore" in request.form:
        work.restore()
        work.save_anew()
    if effect_of(work) is Effect.KEEP_IN_APP:
        flash("Saved here, and not committed, as this site would show a draft to readers.", "ok")
        return _to_editor(work)
    job = commit_from_editor(work, request.form.get("message", ""), may_break="may_break" in request.form)
    if job is None:
        flash("Nothing has changed, so no commit was made.", "ok")
        return redirect(_way_out(work), 303)
    post_id = work.post.id if work.post else None
    return redirect(url_for(".committing", name=work.blog.name, job_id=job.id, path=work.path, post=post_id), 303)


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
    "review": lambda work: _page(work, review=review.review(work)),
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


def _page(work: Edit, **more: object) -> str:
    conflicts = work.merged().conflicts
    known = request.form.get("versions", "") if "overtaken" in more else work.version
    return render_template(
        "editing/edit.html",
        blog=work.blog,
        versions=f"{known} {new_version()}",
        tags=tags_as_text(work.fields.tags),
        tag_names=list(term_counts(work.blog)),
        conflicts=conflicts,
        choices=editor_form.choices(conflicts),
        against_occupant=review.against_occupant(work) if work.occupant else None,
        usual_message=commit.usual_message(work),
        way_out=_way_out(work),
        **_live(work),
        **more,
    )


def _live(work: Edit) -> dict[str, object]:
    """Return the data for the parts of the page that follow the typing."""
    counts, effect = term_counts(work.blog), effect_of(work)
    new_tags = [tag for tag in work.fields.tags if tag not in counts][:MAX_HINTS]
    spellings = {tag: review.usual_spelling(tag, counts) for tag in new_tags}
    return {
        "edit": work,
        "effect": effect,
        "button": BUTTONS[effect],
        "html": _preview(work),
        "words": review.word_count(work.fields.body),
        "problem": review.problem(work),
        "authors": review.authors_of(work) if work.is_new else [],
        "hints": {tag: usual for tag, usual in spellings.items() if usual},
    }


def _preview(work: Edit) -> Markup:
    waiting = {image.reference: image.id for image in work.autosave.images} if work.autosave else {}
    # Until a translation is committed, its images are only beside the original.
    original = translations.original_of(work)
    path = original.path if original else work.path
    url = work.post.url if work.post else None
    origin = Origin.of(
        work.site, path, url or "", work.site.read(path, work.front_matter.text.encode(errors="replace"))
    )
    from_repository = rewriter_for(work.blog, origin)

    def rewrite(url: str, is_image: bool) -> str:
        return url_for(".pasted_image", image_id=waiting[url]) if url in waiting else from_repository(url, is_image)

    return Markup(render(work.fields.body, rewrite, origin))


def _to_editor(work: Edit) -> ResponseReturnValue:
    return redirect(url_for(".edit", name=work.blog.name, path=work.path), 303)


def _way_out(work: Edit) -> str:
    return post_link(work.post) if work.post else url_for("posts.index", name=work.blog.name)
