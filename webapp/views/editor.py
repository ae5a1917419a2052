"""The editor. Every button works as a plain form; the page's script adds saving as you type, and pasting."""

import hashlib
import mimetypes
import re
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from webapp.blogs.counts import term_counts
from webapp.content import images
from webapp.content.render import render
from webapp.editing import commit, new, pasted, review
from webapp.editing.autosaves import Edit, Overtaken, new_version
from webapp.editing.fields import LINES, tags_as_text, tags_in
from webapp.editing.line_ends import as_typed, on_one_line
from webapp.editing.preview import with_plain_images
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, JobState, PastedImage, db
from webapp.views.files import rewriter_for
from webapp.views.formatting import post_link
from webapp.views.replies import explain_failure

bp = Blueprint("editor", __name__)

PATIENCE = 1.0  # Most commits take less, and then no waiting page is shown.
MAX_HINTS = 5


@bp.get("/blogs/<name>/edit")
def edit(name: str) -> ResponseReturnValue:
    path = request.args.get("path", "").removeprefix("./")
    work = Edit.open(Blog.named(name), path)
    return _page(work) if work.path == path else _to_editor(work)


@bp.post("/blogs/<name>/edit")
def submit(name: str) -> ResponseReturnValue:
    work, action = _submitted(name), request.form.get("do", "commit")
    try:
        if action == "overwrite":
            work.save_anew()
        else:
            work.save(_versions())
        transaction.commit()  # Whatever goes wrong from here on, the text is kept.
        new.move(work, request.form.get("new_path", ""))
        answer = _ACTIONS.get(action, _to_editor)(work)
    except Overtaken:
        return _page(work, overtaken=review.against_saved(work)), 409
    except Failure as error:
        db.session.rollback()
        return _page(_submitted(name), error=str(error)), 422
    transaction.commit()
    return answer


@bp.post("/blogs/<name>/edit/save")
def save(name: str) -> dict[str, Any]:
    work = _submitted(name)
    work.save(_versions())
    transaction.commit()
    return {"version": work.version, "parts": render_template("editing/_live.html", **_live(work))}


@bp.post("/blogs/<name>/edit/changes")
def changes(name: str) -> dict[str, Any]:
    work = _submitted(name)
    work.save(_versions())
    transaction.commit()
    found = review.review(work)
    return {
        "version": work.version,
        "html": render_template("editing/_changes.html", edit=work, review=found),
        "ready": found.is_ready,
        "conflicts": bool(work.reconciled().conflicts),
        "message": commit.usual_message(work),
    }


@bp.post("/blogs/<name>/edit/images")
def paste(name: str) -> dict[str, Any]:
    work, file = _submitted(name), request.files["image"]
    reference = pasted.paste(work, _versions(), file.read(images.MAX_BYTES + 1), file.filename or "image")
    transaction.commit()
    return {"version": work.version, "reference": reference}


@bp.get("/pasted/<int(max=2147483647):image_id>")
def pasted_image(image_id: int) -> Response:
    image = PastedImage.get(image_id)
    kind = mimetypes.guess_type(image.reference)[0] or "image/webp"
    return Response(image.data, mimetype=kind, headers={"Cache-Control": "private, max-age=86400"})


@bp.get("/blogs/<name>/edit/<int(max=2147483647):job_id>")
def committing(name: str, job_id: int) -> ResponseReturnValue:
    blog, path = Blog.named(name), request.args.get("path", "")
    job = commit.job_of(blog, job_id) or abort(404)
    deadline = time.monotonic() + PATIENCE
    while job.is_open and time.monotonic() < deadline:
        transaction.commit()
        time.sleep(0.03)
    editor = url_for(".edit", name=name, path=path)
    if job.is_open:
        return render_template("editing/committing.html", blog=blog, job=job, editor=editor), {"Refresh": "2"}
    if job.state != JobState.DONE:
        return redirect(editor)
    if job.commits and job.commits[-1].state != "landed":
        return redirect(url_for("activity.show", job_id=job.id))
    flash(job.message, "ok")
    return redirect(_way_out(Edit.resume(blog, path, request.args.get("post", type=int), None, job)))


@bp.errorhandler(401)
@bp.errorhandler(CSRFError)
def hand_back(error: HTTPException) -> ResponseReturnValue:
    """A form that cannot be accepted may hold hours of work."""
    return render_template("editing/logged_out.html", typed=request.form), error.code or 400


@bp.errorhandler(Failure)
def explain_to_script(error: Failure) -> ResponseReturnValue:
    if request.endpoint not in ("editor.save", "editor.paste", "editor.changes"):
        return explain_failure(error)
    db.session.rollback()
    return {"error": str(error)}, 409 if isinstance(error, Overtaken) else 422


def _commit(work: Edit) -> ResponseReturnValue:
    if "restore" in request.form:
        work.restore()
        work.save_anew()
    job = commit.commit_later(work, request.form.get("message", ""))
    if job is None:
        flash("Nothing has changed, so no commit was made.", "ok")
        return redirect(_way_out(work), 303)
    post_id = work.post and work.post.id
    return redirect(url_for(".committing", name=work.blog.name, job_id=job.id, path=work.path, post=post_id), 303)


def _settle(work: Edit) -> ResponseReturnValue:
    conflicts = work.reconciled().conflicts
    if request.form.get("conflicts") != _fingerprint(conflicts):
        raise PermanentError("One of the two versions has changed since you chose. Please choose again.")
    work.settle([request.form.get(f"choice-{number}", "mine") for number in range(len(conflicts))])
    work.save_anew()
    flash("Merged. Look it over, then commit.", "ok")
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


def _submitted(name: str) -> Edit:
    """Each field that the form lacks stays as it was."""
    form, path = request.form, request.args.get("path", "")
    blog = Blog.named(name)
    job = commit.job_of(blog, form.get("job", type=int))
    work = Edit.resume(blog, path, form.get("post", type=int), form["base_file_sha"] or None, job)
    typed: dict[str, Any] = {name: on_one_line(form[name]) for name in LINES if name in form}
    typed |= {name: as_typed(form[name]) for name in ("front_matter", "body") if name in form}
    if "tags" in form:
        typed |= {"tags": tags_in(form["tags"], work.base.fields.tags), "draft": "draft" in form}
    work.fields = replace(work.fields, **typed)
    return work


def _versions() -> list[str]:
    return re.findall(r"\w{1,32}", request.form.get("versions", ""), re.ASCII)[-500:] or [new_version()]


def _page(work: Edit, **more: Any) -> str:
    conflicts = work.reconciled().conflicts
    known = request.form.get("versions", "") if "overtaken" in more else work.version
    return render_template(
        "editing/edit.html",
        blog=work.blog,
        versions=f"{known} {new_version()}",
        tags=tags_as_text(work.fields.tags),
        tag_names=list(term_counts(work.blog)),
        conflicts=conflicts,
        fingerprint=_fingerprint(conflicts),
        usual_message=commit.usual_message(work),
        way_out=_way_out(work),
        **_live(work),
        **more,
    )


def _live(work: Edit) -> dict[str, Any]:
    """What follows the typing."""
    waiting = {image.reference: image.id for image in work.autosave.images} if work.autosave else {}
    from_repository = rewriter_for(work.blog, work.path, work.post.url if work.post else None, work.front_matter)

    def address(url: str, is_image: bool) -> str:
        return url_for(".pasted_image", image_id=waiting[url]) if url in waiting else from_repository(url, is_image)

    counts = term_counts(work.blog)
    new_tags = [tag for tag in work.fields.tags if tag not in counts][:MAX_HINTS]
    return {
        "edit": work,
        "html": Markup(render(with_plain_images(work.fields.body), address)),
        "words": review.word_count(work.fields.body),
        "problem": review.problem(work),
        "hints": {tag: usual for tag in new_tags if (usual := review.usual_spelling(tag, counts))},
    }


def _to_editor(work: Edit) -> ResponseReturnValue:
    return redirect(url_for(".edit", name=work.blog.name, path=work.path), 303)


def _way_out(work: Edit) -> str:
    return post_link(work.post) if work.post else url_for("posts.index", name=work.blog.name)


def _fingerprint(conflicts: object) -> str:
    return hashlib.sha256(repr(conflicts).encode()).hexdigest()
