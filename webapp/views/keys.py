"""The Front matter page, and the forms that change a key in several posts, or publish them."""

from datetime import UTC, datetime
from enum import StrEnum

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import page_ids
from webapp.blogs.key_index import TYPE_LABELS, common_values, key_counts
from webapp.bulk.plan import Plan
from webapp.bulk.step import Step
from webapp.content.words import fold
from webapp.editing import draft_steps, key_steps
from webapp.editing.key_steps import TYPES, Among
from webapp.errors import PermanentError
from webapp.models import Blog, now
from webapp.tags.odd_keys import usual_spellings
from webapp.views import bulk
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, is_htmx
from webapp.views.selection import selected_ids
from webapp.wording import posts_and_pages

bp = Blueprint("keys", __name__, url_prefix="/blogs/<name>/keys")

PER_PAGE = 200
VALUES_SHOWN = 12
MAX_LIVE = 1000  # Where a URL or a draft is at stake each post is tried, which for more would lag behind the typing.


class Verb(StrEnum):
    SET = "set"
    RENAME = "rename"
    UNSET = "unset"


@bp.get("")
def index(name: str) -> str:
    blog = Blog.named(name)
    counts = key_counts(blog)
    spellings = usual_spellings(counts)
    typed = fold(request.args.get("q", "").strip())
    found = [count for count in counts.values() if typed in fold(count.name)]
    if request.args.get("show") == "odd":
        found = [count for count in found if count.odd_types or count.name in spellings]
    if request.args.get("sort") == "name":
        found.sort(key=lambda count: fold(count.name))
    page = Page(len(found), PER_PAGE)
    return render_blog_page(
        "keys/index.html", blog, keys=found[page.part], page=page, spellings=spellings, labels=TYPE_LABELS
    )


@bp.route("/form", methods=["GET", "POST"])
def form(name: str) -> str:
    """Show the form: for a key of the table, or for the posts that were ticked in their list."""
    blog = Blog.named(name)
    return _form(blog, selected_ids(blog) if request.method == "POST" else None)


@bp.post("/change")
def change(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    post_ids = selected_ids(blog) if "post" in request.form or "all" in request.form else None
    to = _list_of(blog, post_ids) if post_ids else url_for("keys.index", name=name)
    if is_htmx():
        return bulk.answer(blog, lambda: _if_quick(blog, _step(blog, post_ids)), to=to)
    try:
        step = _step(blog, post_ids)
    except PermanentError as error:
        return _form(blog, post_ids, str(error)), 422  # The page that sent it cannot be asked for again.
    return bulk.answer(blog, lambda: step, to=to)


@bp.post("/publish")
def publish(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    post_ids = selected_ids(blog)
    seconds = request.form.get("at", 0, type=int)
    if not 0 < seconds <= now().timestamp():
        seconds = int(now().timestamp())
        bulk.carry("at", [str(seconds)])
    at = datetime.fromtimestamp(seconds, UTC)
    step = draft_steps.publish(blog, post_ids, at, keeps_dates="keeps_dates" in request.form)
    return bulk.answer(blog, lambda: step, to=_list_of(blog, post_ids))


@bp.post("/unpublish")
def unpublish(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    post_ids = selected_ids(blog)
    return bulk.answer(blog, lambda: draft_steps.Unpublish(post_ids=post_ids), to=_list_of(blog, post_ids))


def _form(blog: Blog, post_ids: list[int] | None, error: str = "") -> str:
    counts, key = key_counts(blog), request.values.get("key", "")
    pages = len(page_ids(blog).intersection(post_ids or ()))
    return render_blog_page(
        "keys/form.html",
        blog,
        post_ids=post_ids,
        chosen=post_ids and posts_and_pages(len(post_ids) - pages, pages),
        names=list(counts)[:PER_PAGE],
        count=counts.get(key),
        values=common_values(blog, key, VALUES_SHOWN) if key in counts else [],
        types=[(each, TYPE_LABELS[each].capitalize()) for each in TYPES],
        error=error,
    )


def _step(blog: Blog, post_ids: list[int] | None) -> Step:
    typed = request.form
    key, verb = typed.get("key", ""), typed.get("verb", Verb.SET, type=Verb)
    among = typed.get("among", Among.ALL if post_ids else Among.HAVING, type=Among)
    if verb is Verb.RENAME:
        return key_steps.rename_key(key, typed.get("new", ""), post_ids, overwrites="overwrites" in typed)
    if verb is Verb.UNSET:
        return key_steps.unset_key(key, post_ids)
    value_type = next((each for each in TYPES if each == typed.get("type")), None)
    if not (typed.get("value") or value_type):
        raise PermanentError("Type the value. To leave it empty, choose its type.")
    return key_steps.set_key(blog, key, typed.get("value", ""), post_ids, value_type, among)


def _if_quick(blog: Blog, step: Step) -> Step:
    plan = Plan(blog, [step])
    if step.foreseen(plan) is None and len(plan.keys) > MAX_LIVE:
        raise PermanentError(f"That is more than {MAX_LIVE:,} posts. Press Full preview to see what changes.")
    return step


def _list_of(blog: Blog, post_ids: list[int]) -> str:
    return url_for("posts.pages" if page_ids(blog).issuperset(post_ids) else "posts.index", name=blog.name)
