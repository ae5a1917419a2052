"""The Tags page. A tag always travels in the body or the query string, because `ci/cd` is a tag."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import term_counts
from webapp.content.site_settings import Taxonomy
from webapp.content.words import fold
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.models.tag_batch import TagOperation
from webapp.tags import batch, operation
from webapp.tags.duplicates import duplicates_in
from webapp.tags.plan import TagPlan
from webapp.tags.preview import TagPreview, preview
from webapp.tags.retag import retag_later
from webapp.tags.urls import pages_to_keep, urls_after
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, is_htmx
from webapp.views.selection import selected_ids

bp = Blueprint("tags", __name__, url_prefix="/blogs/<name>/tags")

PER_PAGE = 500
DIFFS_PER_PAGE = 40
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
    planned = TagPlan(blog, [step.operation for step in blog.tag_batch]).steps if blog.tag_batch else []
    return render_blog_page(
        "tags/index.html",
        blog,
        taxonomy=taxonomy,
        noun=operation.NOUNS[taxonomy],
        counts=counts,
        names=names[page.part],
        page=page,
        duplicates=groups,
        batch=list(zip(blog.tag_batch, planned, strict=True)),
    )


@bp.post("/<any(rename, delete, add, remove):verb>")
def change(name: str, verb: str) -> ResponseReturnValue:
    """Commit one operation, unless the button that was pressed asks for a preview or adds it to the batch."""
    blog = Blog.named(name)
    step = request.form.get("step")
    try:
        asked = _operation(blog, verb)
    except PermanentError as error:
        if step == "preview" and is_htmx():
            return render_template("tags/_preview.html", hint=error)  # A name that is still being typed is no error.
        raise
    if step == "gather":
        batch.add(blog, asked)
        transaction.commit(blog)
        return _to_tags(blog)
    plan = TagPlan(blog, [asked])
    if step == "preview" and is_htmx():
        return _preview_in_place(plan)
    if _needs_review(plan):
        return _preview_page(plan)
    _commit(blog, [asked])
    transaction.commit(blog)
    if asked.post_ids is None:
        return _to_tags(blog)
    return redirect(url_for("posts.pages" if plan.pages.issuperset(asked.post_ids) else "posts.index", name=name), 303)


@bp.post("/gathered")
def commit_batch(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    keys = request.form.getlist("operation")
    shown = batch.operations(blog, keys)
    if shown and _needs_review(plan := TagPlan(blog, shown)):
        return _preview_page(plan)
    if taken := batch.take(blog, keys):
        _commit(blog, taken)
    else:
        flash("Those changes have already been committed or dropped.", "ok")
    transaction.commit(blog)
    return _to_tags(blog)


@bp.post("/gathered/drop")
def drop(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    batch.take(blog, request.form.getlist("operation"))
    transaction.commit(blog)
    return back()


def _commit(blog: Blog, operations: list[TagOperation]) -> None:
    retag_later(blog, operations, may_move="may_break" in request.form, keeps_pages=_keeps_pages())


def _keeps_pages() -> bool:
    return "keeps_pages" in request.form


def _needs_review(plan: TagPlan) -> bool:
    """Say whether to show the preview first: it was asked for, or posts would move and it has not been seen."""
    if request.form.get("step") in ("preview", "review"):  # The second wants the whole page, also from a script.
        return True
    if not plan.may_move_urls or "may_break" in request.form:
        return False
    urls = urls_after(plan, preview(plan, slice(0)))
    return urls.needs_yes or (bool(urls) and "is_reviewed" not in request.form)


def _urls(plan: TagPlan, result: TagPreview) -> dict[str, object]:
    return {"urls": urls_after(plan, result, _keeps_pages()), "offered": pages_to_keep(plan)}


def _preview_in_place(plan: TagPlan) -> str:
    asked = plan.steps[0].operation
    merges_into = asked.new if asked.new in term_counts(plan.blog, asked.taxonomy) else None
    result = preview(plan, slice(DIFFS_IN_PLACE))
    return render_template(
        "tags/_preview.html", plan=plan, preview=result, merges_into=merges_into, **_urls(plan, result)
    )


def _preview_page(plan: TagPlan) -> str:
    page = Page(len(plan.post_ids), DIFFS_PER_PAGE)
    result = preview(plan, page.part)
    return render_blog_page(
        "tags/preview.html",
        plan.blog,
        title=plan.title(result.changed),
        plan=plan,
        preview=result,
        page=page,
        **_urls(plan, result),
    )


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


def _to_tags(blog: Blog) -> ResponseReturnValue:
    return redirect(url_for("tags.index", name=blog.name, of=None if _taxonomy() == "tags" else _taxonomy()), 303)


def _taxonomy() -> Taxonomy:
    return "categories" if request.values.get("of") == "categories" else "tags"
