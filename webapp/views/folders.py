"""A blog's files by folder, and moving a folder between the posts, the pages and what is left out."""

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs import folders, omissions
from webapp.content.paths import join, parents
from webapp.content.roles import Role
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back

bp = Blueprint("folders", __name__, url_prefix="/blogs/<name>/folder")

PER_PAGE = 100


@bp.get("")
def show(name: str) -> str:
    blog, path = Blog.named(name), join(request.args.get("path", ""))
    subfolders, files = folders.contents(blog, path)
    page = Page(len(subfolders) + len(files), PER_PAGE)
    return render_blog_page(
        "folders/show.html",
        blog,
        path=path,
        above=parents(path)[::-1],
        entries=[*subfolders, *files][page.part],
        page=page,
        labels=folders.LABELS,
    )


@bp.post("/role")
def choose(name: str) -> ResponseReturnValue:
    role = request.form.get("role", "")
    if role != "auto" and role not in folders.LABELS:
        abort(400, "Choose posts, pages or left out.")
    folders.choose(Blog.named(name), request.args.get("path", ""), None if role == "auto" else Role(role))
    return back(to=url_for("blogs.edit", name=name, _anchor="files"))


@bp.post("/settle")
def settle(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    omissions.settle(blog, request.args.get("path"))
    transaction.commit(blog)
    return back(to=url_for("posts.index", name=name))
