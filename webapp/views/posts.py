"""The list of a blog's posts, and one post."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, request, url_for
from markupsafe import Markup
from sqlalchemy import select

from webapp.blogs.counts import post_counts, term_counts
from webapp.blogs.listing import ORDERS
from webapp.content.render import render
from webapp.content.snippets import Highlighter
from webapp.crossposting import overview
from webapp.crossposting.cards import cards
from webapp.editing.autosaves import autosave_for
from webapp.editing.preview import with_plain_images
from webapp.models import Account, Blog, Post, PostText, db, search
from webapp.platforms import all_platforms
from webapp.views import selection
from webapp.views.files import url_rewriter
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, is_htmx

bp = Blueprint("posts", __name__)

PER_PAGE = 50
MAX_OPTIONS = 300


class TermFilter(NamedTuple):
    """The choice of a tag or a category. Thousands of options would slow the page, so its script adds them later."""

    chosen: str
    options: list[str]  # The most used.
    all_names: list[str]  # Empty if the options are all there is.


@bp.get("/blogs/<name>/posts")
def index(name: str) -> str:
    blog = Blog.named(name)
    filters = selection.filters(blog)
    listing = selection.listing_of(blog, request.args, filters)
    narrowed = listing.words or listing.is_filtered
    page = Page(listing.count() if narrowed else post_counts(blog).posts, PER_PAGE)
    posts = listing.posts(page.offset, page.size)
    highlighter = Highlighter(search.phrases(listing.words)) if listing.words else None
    return render_blog_page(
        "posts/index.html",
        blog,
        posts=posts,
        page=page,
        listing=listing,
        narrowed=narrowed,
        filters=filters,
        orders=ORDERS,
        locales=post_counts(blog).locales,
        accounts=Account.for_blog(blog),
        crossposts=overview.of_posts(posts),
        tag_filter=_term_filter(blog, "tags", request.args.get("tag", "")),
        category_filter=_term_filter(blog, "categories", request.args.get("category", "")),
        ids_url=_ids_url(blog),
        highlighter=highlighter,
        snippets=_snippets(posts, highlighter) if highlighter else {},
        languages=_languages(blog, posts) if post_counts(blog).locales else {},
    )


@bp.get("/blogs/<name>/posts/ids")
def ids(name: str) -> list[int]:
    """List every post that the filters find, for the bulk bar's "All"."""
    blog = Blog.named(name)
    return selection.listing_of(blog, request.args, selection.filters(blog)).ids()


@bp.get("/blogs/<name>/post")
def show(name: str) -> str:
    blog = Blog.named(name)
    post = Post.named(blog, request.args.get("path", ""), request.args.get("locale", ""))
    html = Markup(render(with_plain_images(post.source.body), url_rewriter(post), post.blog.site.generator))
    return render_blog_page(
        "posts/show.html",
        blog,
        post=post,
        html=html,
        autosave=autosave_for(blog, post.path, post),
        translations=post.translations,
        cards=cards(post),
        platforms=all_platforms(),
    )


def _ids_url(blog: Blog) -> str:
    """Return a URL that is the same on every page of one search, in any order."""
    query = [(name, value) for name, value in request.args.items(multi=True) if value and name not in ("page", "sort")]
    return f"{url_for('.ids', name=blog.name)}?{urlencode(sorted(query))}"


def _term_filter(blog: Blog, taxonomy: str, chosen: str) -> TermFilter:
    """Return what the filter offers, which includes the chosen name even if no post has it any more."""
    if is_htmx():
        return TermFilter(chosen, [], [])  # A search takes only the results from its reply.
    names = list(term_counts(blog, taxonomy))
    options = sorted({*names[:MAX_OPTIONS], chosen} - {""}, key=str.casefold)
    return TermFilter(chosen, options, sorted(names, key=str.casefold) if len(names) > MAX_OPTIONS else [])


def _snippets(posts: list[Post], highlighter: Highlighter) -> dict[int, Markup]:
    texts = db.session.scalars(select(PostText).where(PostText.post_id.in_(post.id for post in posts)))
    return {text.post_id: highlighter.snippet(text.body) for text in texts}


def _languages(blog: Blog, posts: list[Post]) -> dict[str, list[tuple[str, str]]]:
    """Return the locale and path of every version of each post."""
    families: dict[str, list[tuple[str, str]]] = {post.family: [] for post in posts}
    versions = select(Post.family, Post.locale, Post.path).where(Post.blog_id == blog.id, Post.family.in_(families))
    for family, locale, path in sorted(db.session.execute(versions)):
        families[family].append((locale, path))
    return families
