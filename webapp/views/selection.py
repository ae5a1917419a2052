"""Which posts a request means: those that its filters find, or those that were ticked."""

from urllib.parse import parse_qsl

from flask import request
from sqlalchemy import select
from werkzeug.datastructures import MultiDict

from webapp.blogs import listing
from webapp.crossposting import filters as crossposting
from webapp.errors import PermanentError
from webapp.models import Blog, Post, db


def filters(blog: Blog) -> listing.Filters:
    return listing.filters() | crossposting.filters(blog)


def listing_of(blog: Blog, query: MultiDict[str, str], shown: listing.Filters) -> listing.Listing:
    terms = [
        (taxonomy, name)
        for taxonomy, field in (("tags", "tag"), ("categories", "category"))
        for name in query.getlist(field)[:10]
        if name
    ]
    _, condition = shown.get(query.get("show", ""), ("", None))
    return listing.Listing(blog, query.get("q", ""), terms, query.get("locale", ""), condition, query.get("sort", ""))


def selected_ids(blog: Blog) -> list[int]:
    """The posts chosen in the posts page's bulk bar: each `post`, or all that match the query string in `all`."""
    if "all" in request.form:
        ids = listing_of(blog, MultiDict(parse_qsl(request.form["all"])), filters(blog)).ids()
    else:
        ticked = set(request.form.getlist("post", type=int))
        ids = [each for each in db.session.scalars(select(Post.id).where(Post.blog_id == blog.id)) if each in ticked]
    if not ids:
        raise PermanentError("Select at least one post first.")
    return ids
