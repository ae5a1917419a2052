"""Adding and reading blogs."""

import sys

import click

from webapp.cli.support import as_json, finish, open_blog, open_database, print_json, print_table, report, say


@click.command()
@click.argument("repo")
@click.option("--name", default="", help="Default: the repository's name.")
@click.option("--branch", default="", help="Default: the repository's default branch.")
@click.option("--posts", multiple=True, metavar="DIR", help="A folder of posts. Default: detected.")
@click.option("--site-url", default="", metavar="URL", help="The site's address. Default: detected.")
@click.option("--permalink", default="", metavar="PATTERN", help="The pattern of a post's address. Default: detected.")
@click.option("--generator", default="", help="Such as hugo or jekyll. Default: detected.")
@click.option("--token", "ask_token", is_flag=True, help="Ask for an access token, or read it from standard input.")
@click.option("--pull-requests", is_flag=True, help="Open a pull request for each change, instead of pushing.")
def add(repo: str, posts: tuple[str, ...], ask_token: bool, pull_requests: bool, **typed: str) -> None:
    """Add a blog and scan it. REPO is owner/repo on GitHub, a git URL or a local repository."""
    token = ""
    if ask_token:
        token = click.prompt("Token", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    open_database()
    from webapp.batch import counted
    from webapp.blogs import manage
    from webapp.blogs.figures import figures

    details = manage.Details(
        repo, token=token, forget_token=False, opens_pull_requests=pull_requests, post_folders=list(posts), **typed
    )
    blog, job = manage.add(details)
    finish(job)
    found = figures(blog)
    problems = f", {found.problems:,} with a problem" if found.problems else ""
    say(
        "\n".join(
            [f"Added {blog.name} ({blog.site.label}): {counted(found.posts, 'post')}{problems}.", *blog.site.questions]
        )
    )


@click.command()
@as_json
def blogs(as_json: bool) -> None:
    """List the blogs."""
    open_database()
    from webapp.models import Blog

    rows = [{"name": blog.name, "repository": blog.url, "branch": blog.branch} for blog in Blog.all()]
    print_json(rows) if as_json else print_table(list(row.values()) for row in rows)


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a blog. Its repository is not touched."""
    blog = open_blog(name)
    from webapp.blogs import manage

    manage.remove(blog)
    say(f"Removed {name}.")


@click.command()
@click.argument("name")
def scan(name: str) -> None:
    """Read what has changed in a blog's repository."""
    blog = open_blog(name)
    from webapp.blogs.scan import scan_later

    report(scan_later(blog))


@click.command()
@click.argument("name")
@click.option("--search", default="", metavar="Q", help="Words to find in titles, tags and bodies.")
@as_json
def posts(name: str, search: str, as_json: bool) -> None:
    """List a blog's posts, the newest first."""
    blog = open_blog(name)
    from sqlalchemy import func

    from webapp.blogs.listing import Listing
    from webapp.models import Post, db

    if search and blog.search_is_behind:
        from webapp.blogs import fulltext

        finish(fulltext.catch_up_later(blog))
    day, locale = Post.day.label("date"), func.nullif(Post.locale, "").label("locale")
    columns = (Post.path, Post.title, day, Post.tags, Post.categories, Post.draft, locale, Post.url, Post.problem)
    listing = Listing(blog, words=search)
    by_id = {row.id: row for row in db.session.connection().execute(listing.query(*columns, Post.id))}
    rows = [by_id[post_id] for post_id in listing.ids() if post_id in by_id] if search else by_id.values()
    if as_json:
        names = [column.key for column in columns]
        print_json([dict(zip(names, row, strict=False)) for row in rows])
    else:
        print_table((row.date or "", row.path, row.problem or row.title + " (draft)" * row.draft) for row in rows)


@click.command()
@click.argument("name")
@click.option("--commit", default="", metavar="SHA", help="Take back this commit instead.")
def undo(name: str, commit: str) -> None:
    """Take back a blog's latest change, with a new commit."""
    blog = open_blog(name)
    from webapp.blogs.undo import latest_change, undo_later

    report(undo_later(latest_change(blog, commit)))
