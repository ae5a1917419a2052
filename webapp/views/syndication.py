"""Sharing a post by hand, and a blog's setting for links back."""

from flask import Blueprint, get_template_attribute, request, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import PermanentError, RecordGone
from webapp.messaging import transaction
from webapp.models import Blog, HandShare, Post, db
from webapp.models.blog import LinkPlace
from webapp.syndication import by_hand, ledger, places, writing
from webapp.syndication.shapes import SHAPES
from webapp.views.replies import back, is_htmx

bp = Blueprint("syndication", __name__)
bp.add_app_template_global(by_hand.outlets, "hand_outlets")
bp.add_app_template_global(by_hand.is_shareable)


@bp.post("/posts/<int:post_id>/hand-shares")
def keep(post_id: int) -> ResponseReturnValue:
    post, typed = Post.get(post_id), request.form.get("link", "")
    in_dialog = get_template_attribute("syndication/_slots.html", "in_dialog")
    try:
        share = by_hand.keep(post, typed)
    except PermanentError as error:
        if not is_htmx():
            raise
        return str(in_dialog(post, typed, str(error)))  # A notice would be hidden behind the dialog.
    transaction.commit(post.blog)
    return str(in_dialog(post, "")) if is_htmx() else back(f"The link to {by_hand.label_of(share)} is kept.")


@bp.post("/hand-shares/<int:share_id>")
def correct(share_id: int) -> ResponseReturnValue:
    share = _share(share_id)
    by_hand.correct(share, request.form.get("link", ""))
    transaction.commit(Blog.get(share.blog_id))
    return back("The link is corrected.")


@bp.post("/hand-shares/<int:share_id>/remove")
def remove(share_id: int) -> ResponseReturnValue:
    share = _share(share_id)
    blog, label = Blog.get(share.blog_id), by_hand.label_of(share)
    db.session.delete(share)
    transaction.commit(blog)
    return back(f"The link is forgotten. Nothing was removed from {label}.")


@bp.post("/blogs/<name>/links-back")
def choose(name: str) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.form
    chosen = [(form.get(f"{part}_shape", ""), form.get(f"{part}_key", "")) for part in ("links", "comments")]
    places.choose(blog, [(shape, key) for shape, key in chosen if shape])
    transaction.commit(blog)
    said = "Links will be written to your posts within a few minutes." if blog.link_places else "Links back are off."
    return back(said, to=url_for("blogs.edit", name=name, _anchor="links-back"))


@bp.post("/blogs/<name>/links-back/write")
def write(name: str) -> ResponseReturnValue:
    writing.write_links_later(Blog.named(name), again="again" in request.form)
    transaction.commit()
    return back("Writing the links. Activity will show the commit.")


@bp.app_template_global()
def links_back(blog: Blog) -> dict[str, object]:
    """Return what the blog's settings show. While it is off, that includes what turning it on would write."""
    return {
        "due": ledger.due(blog, blog.link_places or [LinkPlace("list", places.usual_key(blog, "list"))]),
        "shapes": SHAPES,
        "usual_keys": {shape: places.usual_key(blog, shape) for shape in SHAPES},
    }


def _share(share_id: int) -> HandShare:
    share = db.session.get(HandShare, share_id)
    if share is None:
        raise RecordGone("That link has been removed.")
    return share
