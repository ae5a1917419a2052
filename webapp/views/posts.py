"""The lists of a blog's posts and of its pages, and one of either."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from markupsafe import Markup
from sqlalchemy import select
from werkzeug.datastructures import MultiDict

from webapp.blogs import omissions
from webapp.blogs.counts import post_counts, taxonomies_of, term_counts
from webapp.blogs.listing import ORDERS, Listing
from webapp.blogs.url_report import doubt_about
from webapp.content.front_matter import Dialect, FrontMatter, FrontMatterError
from webapp.content.searchable import front_matter_lines, unparsed_words
from webapp.content.site_settings import noun_of
from webapp.content.snippets import Highlighter
from webapp.content.words import fold
from webapp.crossposting import overview
from webapp.crossposting.cards import cards
from webapp.editing.autosaves import autosave_for, unfinished
from webapp.models import Account, Autosave, Blog, Post, PostFields, PostText, db, search
from webapp.models.publication import Stage
from webapp.platforms import all_platforms
from webapp.publishing import listing as publications
from webapp.syndication import by_hand
from webapp.views import selection
from webapp.views.files import rendered
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, is_htmx

bp = Blueprint("posts", __name__)

PER_PAGE = 50
MAX_OPTIONS = 100


class TermFilter(NamedTuple):
    """The choice of a tag or a category. Thousands of options would slow the page, so `terms` searches the rest."""

    chosen: str
    options: list[str]  # The most used.


@bp.get("/blogs/<name>/posts")
def index(name: str) -> str:
    return _list(Blog.named(name), request.args)


@bp.get("/blogs/<name>/pages")
def pages(name: str) -> str:
    return _list(Blog.named(name), MultiDict([*request.args.items(multi=True), ("pages", "1")]))


def _list(blog: Blog, query: MultiDict[str, str]) -> str:
    listing = selection.listing_of(blog, query)
    counts = post_counts(blog, of_pages=listing.of_pages)
    narrowed = listing.words or listing.is_filtered
    page = Page(listing.count() if narrowed else counts.posts, PER_PAGE)
    posts = listing.posts(page.offset, page.size)
    highlighter = Highlighter(search.phrases(listing.words)) if listing.words else None
    autosaves = unfinished(blog)
    unwritten = _unwritten(autosaves, listing, query.get("show", ""), highlighter)
    return render_blog_page(
        "posts/index.html",
        blog,
        posts=posts,
        publications=publications.of_posts([post.id for post in posts]),
        edited={autosave.post_id for autosave in autosaves},
        unwritten=unwritten,
        unwritten_publications=publications.of_autosaves([each.id for each in unwritten]) if unwritten else {},
        page=page,
        listing=listing,
        of_pages=listing.of_pages,
        narrowed=narrowed,
        omissions=[] if narrowed else omissions.unsettled(blog),
        filters=selection.filters(blog, of_pages=listing.of_pages),
        orders=ORDERS,
        locales=counts.locales,
        accounts=Account.for_blog(blog),
        crossposts=overview.of_posts(posts),
        shared_by_hand=by_hand.sites_of(posts),
        tag_filter=_term_filter(listing, "tags", query.get("tag", "")),
        category_filter=_term_filter(listing, "categories", query.get("category", "")),
        taxonomies=[(each, noun_of(each).capitalize()) for each in taxonomies_of(blog)],
        selection=_selection(query),
        elsewhere=_found_elsewhere(listing),
        highlighter=highlighter,
        snippets=_snippets(blog, posts, highlighter) if highlighter else {},
        languages=_languages(blog, posts) if counts.locales else {},
    )


@bp.get("/blogs/<name>/posts/ids")
def ids(name: str) -> list[int]:
    """List every post that the filters find, for the bulk bar's "All"."""
    blog = Blog.named(name)
    return selection.listing_of(blog, request.args).ids()


@bp.get("/blogs/<name>/posts/<any(tags, categories):taxonomy>")
def terms(name: str, taxonomy: str) -> str:
    """Render the filter's options that fit `q`: the very name first, then those that start so, then the most used."""
    typed = fold(request.args.get("q", "").strip())
    counts = term_counts(Blog.named(name), taxonomy, of_pages="pages" in request.args)
    found = [(term, count) for term, count in counts.items() if typed in fold(term)]
    found.sort(key=lambda each: (fold(each[0]) != typed, not fold(each[0]).startswith(typed)))
    more = max(0, len(found) - MAX_OPTIONS)
    return render_template("posts/_terms.html", taxonomy=taxonomy, typed=typed, found=found[:MAX_OPTIONS], more=more)


@bp.get("/blogs/<name>/post")
def show(name: str) -> str:
    blog = Blog.named(name)
    post = Post.named(blog, request.args.get("path", ""), request.args.get("locale", ""))
    html = rendered(post)
    followed = publications.worth_showing(post)
    return render_blog_page(
        "posts/show.html",
        blog,
        post=post,
        of_pages=post.is_page,
        html=html,
        autosave=autosave_for(blog, post.path, post),
        publication=publications.latest_for(post),
        told_job_id=followed.job_id if followed and followed.stage is Stage.FAILED else None,
        translations=post.translations,
        url_doubt=doubt_about(post),
        cards=cards(post),
        platforms=all_platforms(),
    )


def _unwritten(autosaves: list[Autosave], listing: Listing, show: str, words: Highlighter | None) -> list[Autosave]:
    """Return the autosaves that have no file in the blog, and fit the search and the filters."""
    found = [each for each in autosaves if each.post_id is None]
    if not found or listing.of_pages or listing.locale:
        return []
    if show == "scheduled":
        latest = publications.of_autosaves([each.id for each in found])
        found = [each for each in found if each.id in latest and latest[each.id].stage is Stage.SCHEDULED]
    elif show == "untagged":
        found = [each for each in found if not each.fields.tags]
    elif listing.has_condition and show != "drafts":
        return []

    def fits(fields: PostFields) -> bool:
        has_terms = all(taxonomy == "tags" and name in fields.tags for taxonomy, name in listing.terms)
        return has_terms and (not words or words.finds_all("\n".join([fields.title, *fields.tags, fields.body])))

    return [each for each in found if fits(each.fields)]


def _found_elsewhere(listing: Listing) -> int:
    """Count the pages that fit a search of the posts, or the other way round."""
    other = replace(listing, of_pages=not listing.of_pages)
    is_search = ((listing.words or listing.terms) and not listing.has_condition) or "key" in request.args
    return other.count() if is_search and post_counts(other.blog, of_pages=other.of_pages).posts else 0


def _selection(query: MultiDict[str, str]) -> str:
    """Return a query string that is the same on every page of one search, in any order."""
    return urlencode(sorted(each for each in query.items(multi=True) if each[1] and each[0] not in ("page", "sort")))


def _term_filter(listing: Listing, taxonomy: str, chosen: str) -> TermFilter:
    """Return what the filter offers, which includes the chosen name even if no post has it any more."""
    if is_htmx():
        return TermFilter(chosen, [])  # A search takes only the results from its reply.
    names = list(term_counts(listing.blog, taxonomy, of_pages=listing.of_pages))
    return TermFilter(chosen, sorted({*names[:MAX_OPTIONS], chosen} - {""}, key=str.casefold))


def _snippets(blog: Blog, posts: list[Post], highlighter: Highlighter) -> dict[int, Markup]:
    texts = db.session.scalars(select(PostText).where(PostText.post_id.in_(post.id for post in posts)))
    dialect = blog.site.dialect if posts else Dialect()
    return {text.post_id: _snippet(text, dialect, highlighter) for text in texts}


def _snippet(text: PostText, dialect: Dialect, highlighter: Highlighter) -> Markup:
    """Return where the words are in the text, or else the front matter keys that have them."""
    whole = text.text
    snippet = highlighter.snippet(whole[text.body_start :] if text.body_start else unparsed_words(whole))
    if "<mark>" in snippet or not highlighter.finds_any(whole[: text.body_start]):
        return snippet
    with suppress(FrontMatterError):
        lines = front_matter_lines(FrontMatter.parse(whole[: text.body_start], dialect))
        # The row shows these already.
        if found := [
            line for line in lines if highlighter.finds_any(line) and not line.startswith(("title:", "tags:"))
        ]:
            return highlighter.snippet(" · ".join(found))
    return snippet


def _languages(blog: Blog, posts: list[Post]) -> dict[str, list[tuple[str, str]]]:
    """Return the locale and path of every version of each post."""
    families: dict[str, list[tuple[str, str]]] = {post.family: [] for post in posts}
    versions = select(Post.family, Post.locale, Post.path).where(Post.blog_id == blog.id, Post.family.in_(families))
    for family, locale, path in sorted(db.session.execute(versions)):
        families[family].append((locale, path))
    return families
