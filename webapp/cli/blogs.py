"""Adding, syncing and removing blogs."""

import shlex
import sys

import click

from webapp.blogs import manage, omissions
from webapp.blogs.counts import post_counts
from webapp.blogs.sync import sync_later
from webapp.cli.support import open_blog, open_database, printable, say
from webapp.cli.waiting import finish, report
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.wording import counted


@click.command()
@click.argument("repo")
@click.option("--name", default="", help="Default: the repository's name.")
@click.option("--branch", default="", help="Default: the repository's default branch.")
@click.option("--posts", multiple=True, metavar="DIR", help="A folder of posts. Default: detected.")
@click.option("--site-url", default="", metavar="URL", help="The site's URL. Default: detected.")
@click.option("--permalink", default="", metavar="PATTERN", help="The pattern of a post's URL. Default: detected.")
@click.option("--generator", default="", help="Such as hugo or jekyll. Default: detected.")
@click.option("--token", "ask_token", is_flag=True, help="Ask for an access token, or read it from standard input.")
@click.option("--pull-requests", is_flag=True, help="Open a pull request for each change, instead of pushing.")
@click.option("--author", default="", metavar="'NAME <EMAIL>'", help="Who to commit as. Default: your git identity.")
def add(repo: str, posts: tuple[str, ...], ask_token: bool, pull_requests: bool, **typed: str) -> None:
    """Add a blog and sync it. REPO is owner/repo on GitHub, a git URL or a local repository."""
    token = _read_token() if ask_token else ""
    open_database()
    details = manage.Details(
        repo, token=token, forget_token=False, opens_pull_requests=pull_requests, post_folders=list(posts), **typed
    )
    connection = manage.connect(details.remote(), details.branch)
    blog, job = manage.add(details, connection=connection)
    has_author = bool(details.checked_author(blog.remote))
    finish(job)
    found = post_counts(blog)
    problems = f", {found.problems:,} with a problem" if found.problems else ""
    say(f"Added {blog.name} ({blog.site.label}): {counted(found.posts, 'post')}{problems}.")
    if pages := post_counts(blog, of_pages=True).posts:
        say(f"It also has {counted(pages, 'page')}.")
    _say_omissions(blog)
    for question in blog.questions:
        say(question)
    if not connection.can_push:
        say(manage.READ_ONLY)
    if not has_author:
        _confirm_author(blog)


def _say_omissions(blog: Blog) -> None:
    found = omissions.unsettled(blog)
    for omission in found:
        say(omission.sentence)
    command = f"blog-manager files {shlex.quote(blog.name)}"
    if movable := next((each for each in found if each.movable), None):
        say(f"To make a folder's files posts: {command} {shlex.quote(movable.folder or '.')} --as posts")
    if found:
        say(f"If all that is as it should be: {command} --settle")


def _read_token() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("Token", hide_input=True, err=True))
    return sys.stdin.readline()


def _confirm_author(blog: Blog) -> None:
    """Offer the author that the sync took from the latest commit, since git has no identity on this machine."""
    if not sys.stdin.isatty():
        say(f"Commits will be made as {blog.author}. To change that, use the blog's settings.")
        return
    typed = click.prompt("Commit as", default=printable(blog.author), err=True)
    blog.author = manage.Details(blog.url, author=typed).checked_author(blog.remote)
    transaction.commit(blog)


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
