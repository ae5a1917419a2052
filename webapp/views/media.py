"""The Media page, one image's page, and the changes that they ask for."""

from collections import Counter
from urllib.parse import parse_qsl, urlencode

from flask import Blueprint, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.blogs import after_sync
from webapp.blogs.images import is_image, media_type_of
from webapp.content.paths import below, folder_of, join, within
from webapp.content.permalinks import url_path
from webapp.errors import PermanentError, RecordGone
from webapp.media import shrink, survey
from webapp.media.alt import write_alt_text
from webapp.media.delete import DeleteImages
from webapp.media.listing import FILTERS, HEAVY_BYTES, Listing, copies_of, files_at
from webapp.media.move import MoveImage
from webapp.media.upload import keep, kept, upload_images
from webapp.messaging import transaction
from webapp.models import Blog, Job, Post, db
from webapp.models.media import MediaFile, MediaSurvey
from webapp.views import bulk
from webapp.views.files import blob_image, image_response, image_url
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, local_address
from webapp.wording import sized

bp = Blueprint("media", __name__, url_prefix="/blogs/<name>/media")
bp.add_app_template_filter(sized)

PER_PAGE = 48
MAX_USERS = 200


@bp.get("")
def index(name: str) -> str:
    """Show the last survey at once. If the blog has changed since, a newer one follows over the socket."""
    blog = Blog.named(name)
    listing = _listing(blog, request.args.to_dict())
    tally = listing.tally()
    page = Page(tally.by_filter[listing.show], PER_PAGE)
    files = listing.files(page.offset, PER_PAGE)
    return render_blog_page(
        "media/index.html",
        blog,
        listing=listing,
        filters=FILTERS,
        tally=tally,
        page=page,
        files=files,
        titles=_titles(blog, [path for file in files for path in file.used_by[:1]]),
        selection=urlencode({"q": listing.words, "show": listing.show}),
        folders=_folders(blog, files),
        is_surveyed=db.session.get(MediaSurvey, blog.id) is not None,
        job=_catch_up(blog, files),
        widths=shrink.WIDTHS,
        heavy=HEAVY_BYTES,
    )


@bp.get("/file")
def show(name: str) -> str:
    blog, path = Blog.named(name), request.args.get("path", "")
    file = files_at(blog, [path]).get(path)
    if file is None:
        raise RecordGone("That image is not in the library. It may have been moved or deleted.")
    users = file.used_by[:MAX_USERS]
    served_at = _served_at(blog, path, blog.site.static_folders[:1])  # The others may need a build step.
    context = {"users": users, "titles": _titles(blog, users), "copies": copies_of(file), "widths": shrink.WIDTHS}
    return render_blog_page("media/show.html", blog, file=file, served_at=served_at, heavy=HEAVY_BYTES, **context)


@bp.get("/paths")
def paths(name: str) -> ResponseReturnValue:
    return jsonify(_listing(Blog.named(name), request.args.to_dict()).paths())


@bp.post("/survey")
def survey_again(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    survey.survey_later(blog)
    transaction.commit(blog)
    return back()


@bp.post("/measure")
def measure(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    survey.measure_later(blog)
    transaction.commit(blog)
    return back()


@bp.post("/delete")
def delete(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    return bulk.answer(blog, lambda: DeleteImages(_chosen(blog), request.form.get("despite", "")), to=_library(name))


@bp.post("/shrink")
def shrink_chosen(name: str) -> ResponseReturnValue:
    blog, width = Blog.named(name), request.form.get("width", 0, type=int)
    return bulk.answer(blog, lambda: shrink.shrink_images(_chosen(blog), width), to=_library(name))


@bp.post("/move")
def move(name: str) -> ResponseReturnValue:
    old, new = request.form.get("image", ""), request.form.get("to", "").strip().lstrip("/")
    return bulk.answer(Blog.named(name), lambda: MoveImage(old, new), to=_library(name))


@bp.post("/alt")
def alt(name: str) -> ResponseReturnValue:
    typed = zip(request.form.getlist("of"), request.form.getlist("alt"), strict=False)
    return bulk.answer(Blog.named(name), lambda: write_alt_text(typed), to=_library(name))


@bp.post("/upload")
def upload(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    if uploads := [(file.filename, file.read()) for file in request.files.getlist("file") if file.filename]:
        bulk.carry("ticket", keep(blog, uploads))  # A preview's form cannot send the files again.
    step = upload_images(blog, request.form.get("folder", ""), request.form.getlist("ticket"))
    transaction.commit()
    return bulk.answer(blog, lambda: step, to=_library(name))


@bp.get("/pictures/<blob>")
def picture(name: str, blob: str) -> ResponseReturnValue:
    """Serve an image for a preview: an upload that waits, or else the repository's."""
    path = request.args.get("path", "")
    data = kept(Blog.named(name), blob) if is_image(path) else None
    return blob_image(name, blob, "160") if data is None else image_response(data, media_type_of(path))


@bp.app_template_global()
def thumbnail_of(blog: Blog, file: MediaFile) -> str:
    """Return the URL of an image's thumbnail. One in Git LFS can be had only from the published site."""
    if file.in_lfs and (served := _served_at(blog, file.path, blog.site.static_folders)):
        return image_url(blog, "", served, "640")
    return url_for("files.blob_image", name=blog.name, blob=file.blob, width="640", path=file.path)


def _served_at(blog: Blog, path: str, tops: list[str]) -> str | None:
    """Return a file's path on the site, if one of these folders serves it. None serves `_posts` and its like."""
    inner = next((below(path, top) for top in tops if within(path, top)), None)
    return url_path(f"{blog.site.base_path}/{inner}") if inner and not inner.startswith("_") else None


def _listing(blog: Blog, query: dict[str, str]) -> Listing:
    return Listing(blog, query.get("q", "").strip(), query["show"] if query.get("show") in FILTERS else "")


def _chosen(blog: Blog) -> list[str]:
    form = request.form
    chosen = _listing(blog, dict(parse_qsl(form["all"]))).paths() if "all" in form else form.getlist("image")
    if not chosen:
        raise PermanentError("Choose at least one image.")
    return sorted(set(chosen))


def _library(name: str) -> str:
    return local_address(request.form.get("back") or url_for("media.index", name=name))


def _catch_up(blog: Blog, files: list[MediaFile]) -> Job | None:
    """Ask for what the page lacks. Return the survey's job, if the library is behind."""
    job = None
    if blog.indexed_commit and not survey.is_current(blog):
        job = after_sync.standing(blog, survey.SurveyMedia.kind) or survey.survey_later(blog)
    elif unmeasured := sorted({file.blob for file in files if file.size is None}):
        if not after_sync.standing(blog, survey.MeasureMedia.kind):
            survey.measure_later(blog, unmeasured)
    else:
        return None
    transaction.commit()
    return job


def _titles(blog: Blog, users: list[str]) -> dict[str, str]:
    return dict(
        db.session.execute(select(Post.path, Post.title).where(Post.blog_id == blog.id, Post.path.in_(users))).all()
    )


def _folders(blog: Blog, files: list[MediaFile]) -> list[str]:
    """Return where an upload might go: first the served folder that most of the page's used images are in."""
    site = blog.site
    tops = site.static_folders[:1]
    folders = Counter(
        folder_of(file.path) for file in files if file.used_by and any(within(file.path, top) for top in tops)
    )
    return [folder for folder, _ in folders.most_common(10)] or [join(*tops, site.rules.image_folder)]
