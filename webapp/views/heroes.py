"""Choosing a post's hero image, and the settings for that."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.cached import indexed_files
from webapp.content import images
from webapp.content.hero.front_matter import Credit
from webapp.errors import Failure, PermanentError, StillFetching
from webapp.heroes import commit, photos
from webapp.messaging import transaction
from webapp.models import Blog, Post
from webapp.views.formatting import post_link
from webapp.views.layout import render_blog_page
from webapp.views.replies import back

bp = Blueprint("heroes", __name__)

SOURCES = ("Upload", "URL", *photos.SERVICES)


@bp.route("/blogs/<name>/hero", methods=["GET", "POST"])
def choose(name: str) -> ResponseReturnValue:
    post, form = Post.at(Blog.named(name), request.args.get("path", "")), request.form
    if request.method == "GET":
        return _page(post)
    data, file_name, credit = _chosen_image(post.blog.site.site_url)
    alt = form.get("alt", "")
    commit.set_hero_later(post, data, file_name, alt=alt, credit=credit, translations="translations" in form)
    transaction.commit()
    return redirect(post_link(post), 303)


@bp.post("/blogs/<name>/hero-style")
def choose_style(name: str) -> ResponseReturnValue:
    commit.choose_style(Blog.named(name), *(request.form.get(part, "") for part in ("key", "folder", "prefix")))
    transaction.commit()
    flash("Saved.", "ok")
    return redirect(url_for("blogs.edit", name=name, _anchor="heroes"), 303)


@bp.post("/settings/pexels")
def save_pexels_key() -> ResponseReturnValue:
    if not (key := request.form.get("key", "").strip()):
        raise PermanentError("Paste the API key first.")
    photos.save_pexels_key(key)
    transaction.commit()
    return back("Pexels accepted the key.")


@bp.post("/settings/pexels/test")
def test_pexels_key() -> ResponseReturnValue:
    photos.try_pexels_key()
    return back("Pexels accepts the key.")


@bp.post("/settings/pexels/forget")
def forget_pexels_key() -> ResponseReturnValue:
    photos.forget_pexels_key()
    transaction.commit()
    return back("The key is forgotten.")


def _chosen_image(site_url: str | None) -> tuple[bytes, str, Credit | None]:
    """Return the image's bytes, a name for it, and its credit."""
    form = request.form
    transaction.commit()  # Frees the database connection, as a download may be slow.
    if "photo" in form:
        photo = photos.Photo.from_json(form["photo"])
        return photos.download(photo.url, site_url)[0], photo.description, photo.credit
    credit = Credit.typed(form.get("credit", ""), form.get("credit_url", ""))
    if upload := request.files.get("image"):
        return upload.read(images.MAX_BYTES + 1), upload.filename or "", credit
    if url := form.get("url", "").strip():
        return *photos.download(url, site_url), credit
    raise PermanentError("Choose an image first.")


def _page(post: Post) -> str:
    source = request.args.get("from", "")
    query, page = request.args.get("q", "").strip(), max(1, request.args.get("page", 1, type=int))
    style = results = error = None
    try:
        with suppress(StillFetching):  # The page can do without saying where the image will go.
            style = commit.style_for(post, indexed_files(post.blog))
        # A live update fetches this URL again, but takes nothing from the results.
        if source in photos.SERVICES and query and "X-Refresh" not in request.headers:
            transaction.commit()  # Frees the database connection, as a search may be slow.
            results = photos.search(source, query, page)
    except Failure as trouble:
        error = trouble
    return render_blog_page(
        "heroes/choose.html",
        post.blog,
        post=post,
        sources=SOURCES,
        source=source if source in SOURCES else SOURCES[0],
        query=query,
        page=page,
        results=results,
        style=style,
        has_pexels_key=photos.has_pexels_key(),
        error=error,
        images=images,
    )
