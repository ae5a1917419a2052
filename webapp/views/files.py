"""Images from a repository. Nothing served here can run script in the app's origin."""

import re
from collections.abc import Callable
from urllib.parse import unquote

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.blogs import images
from webapp.blogs.origins import file_named, previewed_origin
from webapp.content.paths import folder_of, is_markdown, join
from webapp.content.portable import Origin
from webapp.content.portable.origin import IN_APP
from webapp.content.preview.anchors import ID_PREFIX
from webapp.content.render import render
from webapp.errors import Failure, StillFetching
from webapp.models import Blog, Post

bp = Blueprint("files", __name__)

ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//")
HEADERS = {
    # An SVG shows in an <img>, where it has no script. Opened by itself it is sandboxed, and a download besides.
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Cross-Origin-Resource-Policy": "same-origin",
    # An image may be replaced under the same name, so the browser asks each time. Mostly the answer is a 304.
    "Cache-Control": "private, no-cache",
}
# Both are in a grey that suits either theme. `static/repository.js` knows the first by its size, and asks again.
COMING = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="321" height="179"><title>{}</title>'
    '<rect width="321" height="179" fill="#8882"/></svg>'
)
CROSSED_OUT = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="180" viewBox="0 0 320 180"><title>{}</title>'
    '<rect width="320" height="180" fill="#8882"/><path fill="none" stroke="#888" stroke-width="5" '
    'd="M120 60h80v60h-80zM112 132l96-84"/></svg>'
)


@bp.get("/blogs/<name>/image")
@bp.get("/blogs/<name>/image/<any('160', '640'):width>")
def image(name: str, width: str = "") -> ResponseReturnValue:
    blog = Blog.named(name)
    reference = request.args.get("ref", "")
    try:
        return _serve(images.find(blog, request.args.get("post", ""), reference), width)
    except Failure as error:
        # The published site has what the repository lacks, such as an image in LFS.
        published = _on_the_site(blog, reference)
        return redirect(published) if published and not isinstance(error, StillFetching) else _placeholder(error)


@bp.get("/blogs/<name>/blobs/<blob>")
@bp.get("/blogs/<name>/blobs/<blob>/<any('160', '640'):width>")
def blob_image(name: str, blob: str, width: str = "") -> ResponseReturnValue:
    """Serve one version of an image, for a commit's diff."""
    blog = Blog.named(name)
    if not re.fullmatch("[0-9a-f]{40}", blob):
        abort(404)
    try:
        return _serve(images.version(blog, request.args.get("path", ""), blob), width)
    except Failure as error:
        return _placeholder(error)


def image_response(data: bytes, media_type: str) -> Response:
    response = Response(data, mimetype=media_type, headers=HEADERS)
    if media_type == images.SVG:
        response.headers["Content-Disposition"] = "attachment; filename=image.svg"
    return response


def _serve(found: images.RepositoryImage, width: str) -> Response:
    if found.blob in request.if_none_match:
        response = Response(status=304, headers=HEADERS)
    elif width and found.media_type != images.SVG:
        response = image_response(found.thumbnail(int(width)), "image/webp")
    else:
        response = image_response(found.read(), found.media_type)
    response.set_etag(found.blob)
    return response


def _placeholder(error: Failure) -> Response:
    """Return a grey frame. A 404 would show as a broken image, with an error in the console for each post of a list."""
    frame = COMING if isinstance(error, StillFetching) else CROSSED_OUT
    reason = "".join(filter(str.isprintable, str(error)))
    return Response(frame.format(reason), mimetype=images.SVG, headers={**HEADERS, "Cache-Control": "no-store"})


@bp.app_template_global()
def image_url(blog: Blog, post_path: str, reference: str, width: str | None = None) -> str:
    """Return the URL at which a page can load an image that a post refers to."""
    if ELSEWHERE.match(reference) and not _on_the_site(blog, reference):
        return reference
    # A page that is open never asks twice for one URL, so the URL changes with the commit.
    commit = (blog.indexed_commit or "")[:8]
    return url_for("files.image", name=blog.name, post=post_path, ref=reference, width=width, v=commit)


def rendered(post: Post) -> Markup:
    """Return a post's body as safe HTML for our pages."""
    reading = post.blog.site.read(post.path, post.source.content)
    origin = previewed_origin(post.blog, post.path, post.url or "", reading)
    return Markup(render(post.source.body, rewriter_for(post.blog, origin), origin))


def rewriter_for(blog: Blog, origin: Origin) -> Callable[[str, bool], str]:
    """Return a function that makes a post's images and relative links work on our pages."""
    path = origin.path
    assets = origin.asset("") if origin.generator == "hexo" and origin.url else ""  # As `asset_path` spells them.

    def rewrite(url: str, is_image: bool) -> str:
        if is_image:
            return image_url(blog, path, origin.completed(url.removeprefix(assets)))
        file = unquote(url.partition("#")[0])
        if IN_APP in file:  # Whatever the author put before a link tag, such as a base path, is not needed here.
            return _page_of(blog, file.partition(IN_APP)[2], url)
        if ELSEWHERE.match(url) or url.startswith("#"):
            return url
        if is_markdown(file) and not file.startswith(("/", "@", "{")):
            note = file_named(blog, path, file) if origin.is_vault else None
            return _page_of(blog, note or join(folder_of(path), file), url)
        if linked := origin.linked_post(url):
            return rewrite(linked, False)
        return origin.absolute(url) if origin.url else "#"

    return rewrite


def _page_of(blog: Blog, path: str, link: str) -> str:
    """Return the URL of a post's page here, at the heading that the link names."""
    heading = link.partition("#")[2]
    return url_for("posts.show", name=blog.name, path=path, _anchor=ID_PREFIX + heading if heading else None)


def _on_the_site(blog: Blog, reference: str) -> str | None:
    """Return the reference as a URL on the blog's own host, if it is one."""
    site_url = blog.detected.site_url if blog.detected else None
    site = re.match("https?://([^/]+)", site_url or "")
    if not site or not reference.isprintable():
        return None
    path = re.sub(rf"^(?:https?:)?//{re.escape(site[1])}(?=/)", "", reference)
    return site[0] + path if path.startswith("/") and not path.startswith("//") else None
