"""The tag workbench. A tag always travels in the body or the query string, because `ci/cd` is a tag."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import term_counts
from webapp.content.words import fold
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.tags import gathering
from webapp.tags.duplicates import duplicates_in
from webapp.tags.operation import NOUNS, Operation, Taxonomy, title_of
from webapp.tags.preview import preview
from webapp.tags.retag import retag_later
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, is_htmx
from webapp.views.selection import selected_ids

bp = Blueprint("tags", __name__, url_prefix="/blogs/<name>/tags")

PER_PAGE = 500
DIFFS_PER_PAGE = 40
DIFFS_IN_PLACE = 3


@bp.get("")
def index(name: str, error: PermanentError | None = None) -> str:
    blog, taxonomy = Blog.named(name), _taxonomy()
    counts = term_counts(blog, taxonomy)
    typed = fold(request.args.get("q", "").strip())
    names = [tag for tag in counts if typed in fold(tag)] if typed else list(counts)
    if request.args.get("sort") == "name":
        names.sort(key=fold)
    page = Page(len(names), PER_PAGE)
    groups = [
        each for each in duplicates_in(blog, taxonomy) if any(typed in fold(tag) for tag in (each.keep, *each.others))
    ]
    return render_blog_page(
        "tags/index.html",
        blog,
        taxonomy=taxonomy,
        noun=NOUNS[taxonomy],
        counts=counts,
        names=names[page.part],
        page=page,
        duplicates=groups,
        gathered=gathering.gathered(blog),
        error=error,
    )


@bp.post("/<any(rename, delete, add, remove, gathered):verb>")
def change(name: str, verb: str) -> ResponseReturnValue:
    """Commit, unless the button that was pressed asks to `preview` or to `gather`."""
    blog, step = Blog.named(name), request.form.get("step")
    tags_page = url_for("tags.index", name=name, of=_taxonomy() if _taxonomy() != "tags" else None)
    try:
        operations = _operations(blog, verb)
        if step == "gather":
            gathering.gather(blog, operations)
            return redirect(tags_page, 303)
        may_move = "may_move" in request.form
        unconfirmed = not may_move and any(operation.taxonomy == "categories" for operation in operations)
        if step == "preview" or (unconfirmed and preview(blog, operations, slice(0)).moves):
            return _preview(blog, operations, in_place=step == "preview" and is_htmx())
    except PermanentError as error:
        if is_htmx():
            return render_template("tags/_preview.html", error=error)
        return index(name, error), 422
    retag_later(blog, operations, may_move=may_move)
    if verb == "gathered":
        gathering.drop(blog, [operation.key for operation in operations])
    transaction.commit(blog)
    return redirect(url_for("posts.index", name=name) if verb in ("add", "remove") else tags_page, 303)


@bp.post("/gathered/drop")
def drop(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    gathering.drop(blog, request.form.getlist("operation"))
    transaction.commit(blog)
    return back()


def _preview(blog: Blog, operations: list[Operation], *, in_place: bool) -> str:
    if in_place:
        merges = operations[0].new in term_counts(blog, operations[0].taxonomy)
        result = preview(blog, operations, slice(DIFFS_IN_PLACE))
        return render_template("tags/_preview.html", preview=result, merges_into=merges and operations[0].new)
    number = max(request.form.get("page", 1, type=int), 1)
    result = preview(blog, operations, slice((number - 1) * DIFFS_PER_PAGE, number * DIFFS_PER_PAGE))
    page = Page(result.posts + len(result.failures), DIFFS_PER_PAGE)
    return render_blog_page(
        "tags/preview.html", blog, title=title_of(operations), operations=operations, preview=result, page=page
    )


def _operations(blog: Blog, verb: str) -> list[Operation]:
    taxonomy, old, new = _taxonomy(), request.form.getlist("from"), request.form.get("to", "")
    match verb:
        case "rename":
            return [Operation.rename(taxonomy, old, new)]
        case "delete":
            return [Operation.remove(taxonomy, old)]
        case "add":
            return [Operation.add(taxonomy, new, selected_ids(blog))]
        case "remove":
            return [Operation.remove(taxonomy, [new.strip()], selected_ids(blog))]
    # Only those that the page showed: another tab may have gathered more since.
    shown = [each for each in gathering.gathered(blog) if each.key in request.form.getlist("operation")]
    if not shown:
        raise PermanentError("Those changes are no longer gathered.")
    return shown


def _taxonomy() -> Taxonomy:
    return "categories" if request.values.get("of") == "categories" else "tags"
