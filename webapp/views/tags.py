"""The Tags page. A tag always travels in the body or the query string, because `ci/cd` is a tag."""

import msgspec
from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import all_term_counts, page_ids, taxonomies_of, term_counts
from webapp.content.site_settings import Taxonomy, noun_of
from webapp.content.words import fold
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.tags import operation
from webapp.tags.duplicates import duplicates_in, keep_apart
from webapp.tags.operation import TagOperation
from webapp.tags.series import parts_of
from webapp.views import bulk
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back
from webapp.views.selection import selected_ids

bp = Blueprint("tags", __name__, url_prefix="/blogs/<name>/tags")

PER_PAGE = 500
MAX_MERGED = 200
DIFFS_IN_PLACE = 3


@bp.get("")
def index(name: str) -> str:
    blog = Blog.named(name)
    taxonomy = _taxonomy(blog)
    counts = all_term_counts(blog, taxonomy)
    typed = fold(request.args.get("q", "").strip())
    names = [tag for tag in counts if typed in fold(tag)] if typed else list(counts)
    if request.args.get("show") == "once":
        names = [tag for tag in names if counts[tag] == 1]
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
        noun=noun_of(taxonomy),
        taxonomies=taxonomies_of(blog),
        of_posts=term_counts(blog, taxonomy),
        apart=blog.not_duplicates.get(taxonomy, []),
        max_merged=MAX_MERGED,
        counts=counts,
        names=names[page.part],
        page=page,
        duplicates=groups,
    )


@bp.post("/<any(rename, delete, add, remove):verb>")
def change(name: str, verb: str) -> ResponseReturnValue:
    """Commit one operation, unless the button that was pressed asks for a preview or adds it to the batch."""
    blog = Blog.named(name)
    taxonomy = _taxonomy(blog)
    to = url_for("tags.index", name=name, of=None if taxonomy == "tags" else taxonomy)
    if verb in ("add", "remove"):
        to = url_for("posts.pages" if page_ids(blog).issuperset(selected_ids(blog)) else "posts.index", name=name)
    typed = request.form.get("to", "").strip()
    merges = verb == "rename" and typed in all_term_counts(blog, taxonomy)
    remark = f", and merges with the existing {typed}" if merges else ""
    return bulk.answer(blog, lambda: _operation(blog, verb), to=to, in_place=DIFFS_IN_PLACE, remark=remark)


@bp.post("/merge")
def merge_all(name: str) -> ResponseReturnValue:
    """Merge groups of duplicates in one commit. Each `group` is JSON: the name to keep, then the others."""
    blog = Blog.named(name)
    taxonomy = _taxonomy(blog)

    def merges() -> list[TagOperation]:
        return [operation.rename(taxonomy, names[1:], names[0]) for names in _groups()[:MAX_MERGED] if names]

    return bulk.answer(blog, merges, to=url_for("tags.index", name=name, of=taxonomy))


@bp.post("/<any(apart, together):verdict>")
def judge(name: str, verdict: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    taxonomy = _taxonomy(blog)
    for names in _groups():
        keep_apart(blog, taxonomy, names, is_apart=verdict == "apart")
    transaction.commit(blog)
    return back()


@bp.get("/series")
def series(name: str) -> str:
    blog = Blog.named(name)
    title = request.args.get("title", "")
    return render_blog_page("tags/series.html", blog, title=title, parts=parts_of(blog, title))


def _groups() -> list[list[str]]:
    try:
        return [msgspec.json.decode(group, type=list[str]) for group in request.form.getlist("group")]
    except msgspec.DecodeError:
        raise PermanentError("Those names could not be read. Load the page again.") from None


def _operation(blog: Blog, verb: str) -> TagOperation:
    taxonomy = _taxonomy(blog)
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


def _taxonomy(blog: Blog) -> Taxonomy:
    """Return the taxonomy that is asked for. A page of one that no post has any more shows the tags."""
    asked = request.values.get("of") or "tags"
    if asked in taxonomies_of(blog):
        return asked
    if request.method == "POST":
        raise PermanentError(f"No post has {asked[:40]} any more.")
    return "tags"
