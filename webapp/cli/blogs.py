"""Adding, syncing and removing blogs."""

import sys

import click

from webapp.blogs import manage
from webapp.blogs.counts import post_counts
from webapp.blogs.sync import sync_later
from webapp.cli.support import open_blog, open_database, say
from webapp.cli.waiting import finish, report
from webapp.wording import counted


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
    """Add a blog and sync it. REPO is owner/repo on GitHub, a git URL or a local repository."""
    token = ""
    if ask_token:
        token = click.prompt("Token", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline()
    open_database()
    details = manage.Details(
        repo, token=token, forget_token=False, opens_pull_requests=pull_requests, post_folders=list(posts), **typed
    )
    blog, job = manage.add(details)
    finish(job)
    found = post_counts(blog)
    problems = f", {found.problems:,} with a problem" if found.problems else ""
    say(
        "\n".join(
            [f"Added {blog.name} ({blog.site.label}): {counted(found.posts, 'post')}{problems}.", *blog.site.questions]
        )
    )


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Forget a blog. Its repository is not touched."""
    blog = open_blog(name)
    manage.remove(blog)
    say(f"Removed {name}.")


@click.command()
@click.argument("name")
def scan(name: str) -> None:
    """Read what has changed in a blog's repository."""
    blog = open_blog(name)
    report(sync_later(blog))
