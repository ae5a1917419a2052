"""The Tags page. A tag always travels in the body or the query string, because `ci/cd` is a tag."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import page_ids, term_counts
from webapp.content.site_settings import Taxonomy
from webapp.content.words import fold
from webapp.models import Blog
from webapp.tags import operation
from webapp.tags.duplicates import duplicates_in
from webapp.tags.operation import TagOperation
from webapp.views import bulk
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page
from webapp.views.selection import selected_ids

bp = Blueprint("tags", __name__, url_prefix="/blogs/<name>/tags")

PER_PAGE = 500
DIFFS_IN_PLACE = 3


@bp.get("")
def index(name: str) -> str:
    blog = Blog.named(name)
    taxonomy = _taxonomy()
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
        noun=operation.NOUNS[taxonomy],
        counts=counts,
        names=names[page.part],
        page=page,
        duplicates=groups,
    )


@bp.post("/<any(rename, delete, add, remove):verb>")
def change(name: str, verb: str) -> ResponseReturnValue:
    """Commit one operation, unless the button that was pressed asks for a preview or adds it to the batch."""
    blog = Blog.named(name)
    taxonomy = _taxonomy()
    to = url_for("tags.index", name=name, of=None if taxonomy == "tags" else taxonomy)
    if verb in ("add", "remove"):
        to = url_for("posts.pages" if page_ids(blog).issuperset(selected_ids(blog)) else "posts.index", name=name)
    typed = request.form.get("to", "").strip()
    merges = verb == "rename" and typed in term_counts(blog, taxonomy)
    remark = f", and merges with the existing {typed}" if merges else ""
    return bulk.answer(blog, lambda: _operation(blog, verb), to=to, in_place=DIFFS_IN_PLACE, remark=remark)


def _operation(blog: Blog, verb: str) -> TagOperation:
    taxonomy = _taxonomy()
    old = request.form.getlist("from")
    typed = request.form.get("to", "")
    match verb:
        case "rename":
            return operation.rename(taxonomy, old, typed)
        case "delete":
            return operation.remove(taxonomy, old)
        case "add":
            return operation.add(taxonomy, typed, selected_ids(blog))
        case _:
            return operation.remove(taxonomy, [typed.strip()], selected_ids(blog))


def _taxonomy() -> Taxonomy:
    return "categories" if request.values.get("of") == "categories" else "tags"
