"""Images from a repository. Nothing served here can run script in the app's origin."""

import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote, urljoin

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from webapp.blogs import images
from webapp.content.front_matter import FrontMatter
from webapp.content.paths import folder_of, in_media_folder, is_markdown, join
from webapp.errors import Failure
from webapp.models import Blog, Post

bp = Blueprint("files", __name__)

ELSEWHERE = re.compile(r"[A-Za-z][\w+.-]*:|//")
HEADERS = {
    # An SVG shows in an <img>, where it has no script. Opened by itself it is sandboxed, and a download besides.
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, max-age=300",
}
# A crossed-out frame, in a grey that suits both themes.
PLACEHOLDER = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" width="320" height="180" viewBox="0 0 320 180"><title>{}</title>'
    '<rect width="320" height="180" fill="#8882"/><path fill="none" stroke="#888" stroke-width="5" '
    'd="M120 60h80v60h-80zM112 132l96-84"/></svg>'
)


@bp.get("/blogs/<name>/image")
@bp.get("/blogs/<name>/image/<any('160', '640'):width>")
def image(name: str, width: str = "") -> ResponseReturnValue:
    blog, reference = Blog.named(name), request.args.get("ref", "")
    try:
        stored = images.find(blog, request.args.get("post", ""), reference)
        headers = {**HEADERS, "ETag": f'"{stored.blob}"'}
        if stored.blob in request.if_none_match:
            return Response(status=304, headers=headers)
        if stored.media_type == images.SVG:
            headers["Content-Disposition"] = "attachment; filename=image.svg"
        elif width:
            return Response(stored.thumbnail(int(width)), mimetype="image/webp", headers=headers)
        return Response(stored.read(), mimetype=stored.media_type, headers=headers)
    except Failure as error:
        # The published site has what the repository lacks, such as an image in LFS.
        if published := _on_the_site(blog, reference):
            return redirect(published)
        # A 404 would show as a broken image, with an error in the browser's console for each post of a list.
        reason = "".join(filter(str.isprintable, str(error)))
        placeholder = PLACEHOLDER.format(reason)
        return Response(placeholder, mimetype=images.SVG, headers={**HEADERS, "Cache-Control": "no-store"})


@bp.app_template_global()
def image_url(blog: Blog, post_path: str, reference: str, width: str | None = None) -> str:
    """Where a page can load an image that a post refers to."""
    if ELSEWHERE.match(reference) and not _on_the_site(blog, reference):
        return reference
    return url_for("files.image", name=blog.name, post=post_path, ref=reference, width=width)


def url_rewriter(post: Post) -> Callable[[str, bool], str]:
    document = FrontMatter.parse(post.source.text if post.readable else "", post.blog.site.dialect)
    return rewriter_for(post.blog, post.path, post.url, document)


def rewriter_for(blog: Blog, path: str, address: str | None, document: FrontMatter) -> Callable[[str, bool], str]:
    """Makes a post's images and relative links work on our pages. `address` is the post's own."""
    media = blog.site.rules.media_folder(document.data)

    def rewrite(url: str, is_image: bool) -> str:
        if is_image:
            return image_url(blog, path, in_media_folder(media, url))
        if ELSEWHERE.match(url) or url.startswith("#"):
            return url
        file = unquote(url.partition("#")[0])
        if is_markdown(file) and not file.startswith(("/", "@", "{")):
            return url_for("posts.show", name=blog.name, path=join(folder_of(path), file))
        with suppress(ValueError):
            return urljoin(address, url) if address else "#"
        return "#"

    return rewrite


def _on_the_site(blog: Blog, reference: str) -> str | None:
    """The reference as an address on the blog's own host, if it is one."""
    site = re.match("https?://([^/]+)", (blog.detected or {}).get("site_url") or "")
    if not site or not reference.isprintable():
        return None
    path = re.sub(rf"^(?:https?:)?//{re.escape(site[1])}(?=/)", "", reference)
    return site[0] + path if path.startswith("/") and not path.startswith("//") else None
