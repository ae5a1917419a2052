"""The Checks tab."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.checks import checkup
from webapp.messaging import transaction
from webapp.models import Blog, db
from webapp.models.checkup import Checkup
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back

bp = Blueprint("checks", __name__)

PER_PAGE = 100


@bp.get("/blogs/<name>/checks")
def index(name: str) -> str:
    """Show the last findings at once. If the blog has changed since, newer ones follow over the socket."""
    blog = Blog.named(name)
    job = None
    if blog.indexed_commit and not checkup.is_current(blog):
        job = checkup.catch_up(blog)
        transaction.commit()
    counts = checkup.counts(blog)
    kinds = [kind for kind in counts if kind == request.args.get("kind")] or list(counts)
    page = Page(sum(counts[kind] for kind in kinds), PER_PAGE)
    return render_blog_page(
        "checks/index.html",
        blog,
        checkup=db.session.get(Checkup, blog.id),
        job=job,
        counts=counts,
        findings=checkup.findings(blog, kinds, page.offset, PER_PAGE),
        page=page,
    )


@bp.post("/blogs/<name>/checks")
def again(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    checkup.check_later(blog)
    transaction.commit(blog)
    return back()
