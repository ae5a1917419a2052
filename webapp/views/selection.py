"""Which posts a request means: those that its filters find, or those that were ticked."""

from urllib.parse import parse_qsl

from flask import request
from sqlalchemy import select
from werkzeug.datastructures import MultiDict

from webapp.blogs import listing
from webapp.blogs.key_index import posts_with_key
from webapp.crossposting import filters as crossposting
from webapp.errors import PermanentError
from webapp.models import Blog, Post, db
from webapp.published import states

MAX_TERMS = 10


def filters(blog: Blog, *, of_pages: bool = False) -> listing.Filters:
    if of_pages:
        return listing.page_filters() | states.filters(blog, of_pages=True)
    return listing.filters() | states.filters(blog) | crossposting.filters(blog)


def listing_of(blog: Blog, query: MultiDict[str, str]) -> listing.Listing:
    """Return the listing that the posts page's query string asks for."""
    terms = [
        (taxonomy, name)
        for taxonomy, field in (("tags", "tag"), ("categories", "category"))
        for name in query.getlist(field)[:MAX_TERMS]
        if name
    ]
    terms += [each.partition(":")[::2] for each in query.getlist("term")[:MAX_TERMS] if each]
    of_pages = "pages" in query
    _, chosen = filters(blog, of_pages=of_pages).get(query.get("show", ""), ("", None))
    condition, among = (None, chosen()) if callable(chosen) else (chosen, None)
    if key := query.get("key"):
        has_key = Post.id.in_(posts_with_key(blog, key, query.get("type", ""), query.get("value", "")))
        condition = has_key if condition is None else condition & has_key
    words, locale, order = query.get("q", ""), query.get("locale", ""), query.get("sort", "")
    return listing.Listing(blog, words, terms, locale, condition, order, of_pages=of_pages, among=among)


def selected_ids(blog: Blog) -> list[int]:
    """Return the posts that were chosen in the posts page's bulk bar.

    Each `post` holds one id, or several with commas between. Without JavaScript, `all` may hold a query string instead.
    """
    if "all" in request.form:
        ids = listing_of(blog, MultiDict(parse_qsl(request.form["all"]))).ids()
    else:
        ticked = set(",".join(request.form.getlist("post")).split(","))
        own = db.session.scalars(select(Post.id).where(Post.blog_id == blog.id))
        ids = [post_id for post_id in own if str(post_id) in ticked]
    if not ids:
        raise PermanentError("Select at least one post first.")
    return ids
