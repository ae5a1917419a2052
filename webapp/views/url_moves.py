"""Pages that show what a deletion or an Undo does to URLs, before it is asked for."""

from urllib.parse import unquote

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.undo import revert_files, undo_later
from webapp.blogs.url_moves import foresee_change
from webapp.blogs.url_plan import UrlPlan
from webapp.editing import addresses, deleting
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, Commit, Post
from webapp.views.layout import render_blog_page
from webapp.views.replies import back, go_to, is_htmx

bp = Blueprint("url_moves", __name__)
bp.add_app_template_global(addresses.first_slug)
bp.add_app_template_global(addresses.whereabouts)
bp.add_app_template_filter(unquote, "unquoted")


@bp.route("/blogs/<name>/delete-post", methods=["GET", "POST"])
def delete(name: str) -> ResponseReturnValue:
    post = Post.at(Blog.named(name), request.args.get("path", ""))
    if request.method == "GET" or request.form.get("step") == "preview":
        return _deletion_page(post)
    noun, is_page = post.noun, post.is_page  # Its row may go as soon as the job is saved.
    deleting.delete_later(post, request.form.get("redirect_to", ""))
    transaction.commit()
    flash(f"The {noun} is being deleted. You can undo that in Activity.", "ok")
    return redirect(url_for("posts.pages" if is_page else "posts.index", name=name), 303)


@bp.get("/commits/<int(max=2147483647):commit_id>/undo")
def review_undo(commit_id: int) -> str:
    commit = Commit.get(commit_id)
    return render_blog_page("urls/undo.html", commit.blog, commit=commit, plan=_after_undo(commit))


def ask_for_undo(commit: Commit) -> ResponseReturnValue:
    """Answer an Undo button. One that would move a URL leads to a page that shows how."""
    is_reviewed, may_break = "is_reviewed" in request.form, "may_break" in request.form
    plan = _after_undo(commit) if commit.can_be_undone else UrlPlan()
    if is_reviewed:
        plan.require(may_break)
    elif plan.moves:  # Anything else that is wrong is for the job to find and say.
        return go_to(url_for("url_moves.review_undo", commit_id=commit.id))
    undo_later(commit, may_break=may_break)
    transaction.commit()
    return back(to=url_for("activity.index") if is_reviewed else None)


def _after_undo(commit: Commit) -> UrlPlan:
    return foresee_change(commit.blog, lambda change: revert_files(change, commit))


def _deletion_page(post: Post) -> str:
    plan, hint = None, None
    try:
        plan = deleting.foresee(post, deleting.deletion_of(post, request.form.get("redirect_to", "")))
    except PermanentError as error:
        hint = error  # A name that is still being typed is no error.
    return render_blog_page(
        "urls/delete.html",
        post.blog,
        post=post,
        plan=plan,
        hint=hint,
        linking=[] if is_htmx() else deleting.linking_to(post),
        targets=[] if is_htmx() else deleting.likely_targets(post),
    )
