from itertools import islice

from flask import Blueprint, request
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
from webapp.views.replies import Page

bp = Blueprint("posts", __name__)

PER_PAGE = 50
SUGGESTED_TAGS = 300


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
        tag_names=sorted(
            {*islice(term_counts(blog), SUGGESTED_TAGS), request.args.get("tag", "")} - {""}, key=str.lower
        ),
        highlighter=highlighter,
        snippets=_snippets(posts, highlighter) if highlighter else {},
        languages=_languages(blog, posts) if post_counts(blog).locales else {},
    )


@bp.get("/blogs/<name>/post")
def show(name: str) -> str:
    blog = Blog.named(name)
    post = Post.named(blog, request.args.get("path", ""), request.args.get("locale", ""))
    html = Markup(render(with_plain_images(post.source.body), url_rewriter(post)))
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


def _snippets(posts: list[Post], highlighter: Highlighter) -> dict[int, Markup]:
    texts = db.session.scalars(select(PostText).where(PostText.post_id.in_(post.id for post in posts)))
    return {text.post_id: highlighter.snippet(text.body) for text in texts}


def _languages(blog: Blog, posts: list[Post]) -> dict[str, list[tuple[str, str]]]:
    """The locale and path of every version of each post."""
    families: dict[str, list[tuple[str, str]]] = {post.family: [] for post in posts}
    versions = select(Post.family, Post.locale, Post.path).where(Post.blog_id == blog.id, Post.family.in_(families))
    for family, locale, path in sorted(db.session.execute(versions)):
        families[family].append((locale, path))
    return families
