"""Starting and translating a post, and its history."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.editing import new, untitled
from webapp.editing.history import history as history_of
from webapp.errors import Failure, RecordGone, StillFetching
from webapp.messaging import transaction
from webapp.models import Blog, Post
from webapp.views.layout import render_blog_page
from webapp.views.replies import go_to, is_htmx

bp = Blueprint("post_actions", __name__)

REVISIONS = 20
REVISIONS_AT_A_GLANCE = 5
MAX_REVISIONS = 500


@bp.route("/blogs/<name>/new", methods=["GET", "POST"])
def new_post(name: str) -> ResponseReturnValue:
    """Go straight to writing. A bookmark gets a form that asks for the title, since a GET must start nothing."""
    blog = Blog.named(name)
    if request.method != "POST":
        return render_blog_page("editing/new.html", blog)
    if "title" in request.form:
        autosave = new.start_post(blog, request.form["title"], request.form.get("path", ""))
    else:
        autosave = untitled.start(blog)
    transaction.commit()
    return go_to(url_for("editor.edit", name=name, path=autosave.path))


@bp.post("/blogs/<name>/translate")
def translate(name: str) -> ResponseReturnValue:
    path = new.start_translation(_post(name), request.form.get("locale", ""))
    transaction.commit()
    return redirect(url_for("editor.edit", name=name, path=path), 303)


@bp.get("/blogs/<name>/history")
def history(name: str) -> ResponseReturnValue:
    blog, path = Blog.named(name), request.args.get("path", "").removeprefix("./")
    try:
        post = Post.at(blog, path)
    except RecordGone:
        if not blog.site.may_list(path):
            raise
        post = None  # A post that has been deleted still has a history.
    asked = min(max(request.args.get("count", REVISIONS, type=int), 1), MAX_REVISIONS)
    count = REVISIONS_AT_A_GLANCE if is_htmx() else asked
    revisions, error, is_fetching = [], None, False
    try:
        revisions = history_of(blog, path, count + 1)
    except StillFetching:
        is_fetching = True
    except Failure as failure:
        error = failure
    page = render_blog_page(
        "editing/_history.html" if is_htmx() else "editing/history.html",
        blog,
        post=post,
        path=path,
        revisions=revisions[:count],
        more=min(count + REVISIONS, MAX_REVISIONS) if count < min(len(revisions), MAX_REVISIONS) else None,
        error=error,
        is_fetching=is_fetching,
    )
    return page, {"Refresh": "1"} if is_fetching and not is_htmx() else {}


def _post(name: str) -> Post:
    return Post.at(Blog.named(name), request.args.get("path", ""))
