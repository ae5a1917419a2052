"""Listing blogs, posts and tags. These commands import little, so that they answer quickly."""

import click
from sqlalchemy import func, select

from webapp.blogs.counts import taxonomies_of, term_counts
from webapp.blogs.listing import Listing
from webapp.cli.support import as_json, open_database, open_whole_blog, print_json, print_table, taxonomy
from webapp.content.site_settings import Taxonomy
from webapp.errors import PermanentError
from webapp.models import Blog, Post, db
from webapp.tags.duplicates import duplicates_in


@click.command()
@as_json
def blogs(as_json: bool) -> None:
    """List the blogs."""
    open_database()
    rows = [{"name": blog.name, "repository": blog.url, "branch": blog.branch} for blog in Blog.all()]
    if as_json:
        print_json(rows)
    else:
        print_table(list(row.values()) for row in rows)


@click.command()
@click.argument("name")
@click.option("--search", default="", metavar="Q", help="Words to find in posts' text and front matter.")
@click.option("--pages", is_flag=True, help="List the pages, such as About, instead.")
@as_json
def posts(name: str, search: str, pages: bool, as_json: bool) -> None:
    """List a blog's posts, the newest first."""
    blog = open_whole_blog(name)
    if search and blog.search_is_behind:
        from webapp.blogs import fulltext
        from webapp.cli.waiting import finish

        finish(fulltext.catch_up_later(blog))
    day = Post.day.label("date")
    locale = func.nullif(Post.locale, "").label("locale")
    live = Post.live.label("live")
    written = (Post.path, Post.title, day, Post.tags, Post.categories, Post.draft, locale)
    in_table = (day, Post.path, Post.title, Post.draft, Post.problem)
    columns = (*written, Post.url, Post.url_source, Post.problem, live) if as_json else in_table
    listing = Listing(blog, words=search, of_pages=pages)
    by_id = {row[-1]: row for row in db.session.connection().execute(listing.narrow(select(*columns, Post.id))).all()}
    rows = [by_id[post_id] for post_id in listing.ids() if post_id in by_id] if search else by_id.values()
    if as_json:
        names = [column.key for column in columns]
        print_json([dict(zip(names, row, strict=False)) for row in rows])
    else:
        print_table((day or "", path, fault or _label(title, draft)) for day, path, title, draft, fault, *_ in rows)


def _label(title: str, is_draft: bool) -> str:
    return f"{title} (draft)" if is_draft else title


@click.command()
@click.argument("name")
@taxonomy
@click.option("--duplicates", is_flag=True, help="List the likely duplicates instead.")
@as_json
def tags(name: str, taxonomy: Taxonomy, duplicates: bool, as_json: bool) -> None:
    """List a blog's tags, the most used first."""
    blog = open_whole_blog(name)
    if taxonomy not in taxonomies_of(blog):
        raise PermanentError(f"{name} has no taxonomy “{taxonomy}”. There is: {', '.join(taxonomies_of(blog))}.")
    if duplicates and as_json:
        groups = duplicates_in(blog, taxonomy)
        print_json([{"keep": group.keep, "others": group.others, "reason": group.reason} for group in groups])
    elif duplicates:
        print_table((group.keep, ", ".join(group.others), group.reason) for group in duplicates_in(blog, taxonomy))
    elif as_json:
        print_json([{"name": tag, "count": count} for tag, count in term_counts(blog, taxonomy).items()])
    else:
        print_table((count, tag) for tag, count in term_counts(blog, taxonomy).items())
