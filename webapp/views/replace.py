"""The page that finds and replaces."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.listing import Listing
from webapp.bulk.replace import PLACES, Replace, replacement
from webapp.content.replacing.zones import BODY, Zone
from webapp.models import Blog
from webapp.views import bulk
from webapp.views.layout import render_blog_page
from webapp.views.selection import selected_ids

bp = Blueprint("replace", __name__, url_prefix="/blogs/<name>/replace")

FILES_IN_PLACE = 20


@bp.route("", methods=["GET", "POST"])
def index(name: str) -> str:
    """Show the form. The bulk bar of a list posts to it, with the posts that were ticked there."""
    blog = Blog.named(name)
    chosen = selected_ids(blog) if request.method == "POST" else []
    return render_blog_page("replace/index.html", blog, chosen=chosen, places=PLACES, usual=BODY)


@bp.post("/run")
def run(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    return bulk.answer(blog, lambda: _step(blog), to=url_for("replace.index", name=name), in_place=FILES_IN_PLACE)


def _step(blog: Blog) -> Replace:
    form = request.form
    return replacement(
        form.get("old", ""),
        form.get("new", ""),
        [zone for zone in Zone if zone in form.getlist("in")],
        is_regex="regex" in form,
        ignores_case="match_case" not in form,
        whole_word="word" in form,
        post_ids=_chosen(blog),
    )


def _chosen(blog: Blog) -> list[int] | None:
    if "post" in request.form:
        return selected_ids(blog)
    among = request.form.get("among")
    return sorted(Listing(blog, of_pages=among == "pages").ids()) if among in ("posts", "pages") else None
