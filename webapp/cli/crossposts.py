"""Connecting accounts and sending posts to them."""

import json
import sys
from typing import Any

import click
from click.core import ParameterSource

from webapp.automation.auto_share import MAX_SENDS_PER_HOUR
from webapp.blogs.sync import sync_later
from webapp.cli.sending import PublishOptions
from webapp.cli.sending_many import Newness, publish_new, publish_to_each
from webapp.cli.support import as_json, open_blog, open_database, print_json, printable, say
from webapp.cli.waiting import finish
from webapp.crossposting import accounts, articles, images
from webapp.crossposting.refreshing import refresh_later
from webapp.errors import PermanentError
from webapp.models import Blog, Post
from webapp.platforms import NAMES, platform
from webapp.platforms.values import Article
from webapp.wording import counted

PLATFORMS = click.Choice(NAMES, case_sensitive=False)
to_platform = click.option("--to", "platform_name", type=PLATFORMS, required=True)
NO_RULE = "With --new, where there is no rule:"


@click.command(epilog=f"PLATFORM is one of {', '.join(NAMES)}.")
@click.argument("platform_name", type=PLATFORMS, metavar="PLATFORM")
@click.option("--stdin", "from_stdin", is_flag=True, help="Read the settings as a JSON object, instead of asking.")
@click.option("--blog", "blog_name", metavar="NAME", help="For this blog alone. Default: for every blog.")
def connect(platform_name: str, from_stdin: bool, blog_name: str | None) -> None:
    """Connect an account on a platform."""
    open_database()
    blog = Blog.named(blog_name) if blog_name else None
    if left := accounts.left_behind(blog, platform_name):
        staying = f"{counted(left.others, 'cross-post')} and {counted(left.scheduled, 'scheduled send')}"
        click.echo(
            printable(f"This replaces {left.account.name} for {blog_name}, whose {staying} stay there."), err=True
        )
    given = _read_settings() if from_stdin else _ask_settings(platform_name)
    account = accounts.connect(platform_name, given, blog)
    job = refresh_later(account)
    finish(job)
    say(f"Connected to {account.label} as {account.name}. {job.message}".strip())


@click.command()
@click.argument("name")
@click.argument("path")
@to_platform
@click.option("--look/--no-look", default=None, help="Look the images up on the site. Default: if it renames them.")
@as_json
def preview(name: str, path: str, platform_name: str, look: bool | None, as_json: bool) -> None:
    """Show what a platform would get. Needs no account."""
    blog = open_blog(name)
    post = Post.named(blog, path)
    if look or (look is None and images.is_worth_a_look(post, platform_name)):
        finish(images.find_later(post, platform_name))
    print_article(articles.preview(post, platform_name), as_json=as_json)


def print_article(article: Article, *, as_json: bool) -> None:
    if as_json:
        print_json(article.content | {"warnings": article.warnings})
        return
    say(f"Title: {article.title}\nTags: {', '.join(article.tags)}\nCanonical URL: {article.canonical_url}")
    if article.cover:
        say(f"Cover: {article.cover}")
    say(f"\n{article.body}")
    for warning in article.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)


@click.command()
@click.argument("name")
@click.argument("path", required=False)
@click.option("--to", "platform_names", type=PLATFORMS, multiple=True, help="May be repeated.")
@click.option("--new", is_flag=True, help="Instead of one post, whatever is new. Default for --to: as the rules say.")
@click.option("--days", type=click.IntRange(1, 366), default=7, show_default=True, help=f"{NO_RULE} how old is new.")
@click.option(
    "--limit", type=click.IntRange(1), default=MAX_SENDS_PER_HOUR, show_default=True, help=f"{NO_RULE} refuse more."
)
@click.option("--tag", "tags", multiple=True, metavar="TAG", help=f"{NO_RULE} only posts with one of these tags.")
@click.option("--locale", default="", metavar="CODE", help=f"{NO_RULE} only posts in this language.")
@click.option("--dry-run", is_flag=True, help="Say what would be sent, and send nothing.")
@click.option("--yes", is_flag=True, help="Send a newsletter, or an unlisted post, without asking.")
@click.option("--draft", is_flag=True, help="Stop at a draft on the platform.")
@click.option("--anyway", is_flag=True, help="Do not wait for the post's URL to answer.")
@click.option("--wait", default=600, metavar="SECONDS", show_default=True, help="How long to wait for that, in all.")
@click.option("--overwrite", is_flag=True, help="Replace what was written or edited on the platform.")
@click.option("--again", is_flag=True, help="Send a cross-post that is unconfirmed or was removed: you have looked.")
@click.option("--image", "image_urls", nargs=2, multiple=True, metavar="IMAGE URL", help="Give an image's URL.")
@click.option("--leave-out", "left_out", multiple=True, metavar="IMAGE", help="Send it without this image.")
def publish(
    name: str,
    path: str | None,
    platform_names: tuple[str, ...],
    new: bool,
    days: int,
    limit: int,
    tags: tuple[str, ...],
    locale: str,
    **choices: Any,
) -> None:
    """Send a post to platforms, or update its cross-posts there. With --new, send the posts that are new."""
    if new == bool(path):
        raise click.UsageError("Give either a PATH or --new.")
    if new:
        _refuse_given(("draft", "anyway", "overwrite", "again", "image_urls", "left_out"), "is for one post, not --new")
    else:
        _refuse_given(("days", "limit", "tags", "locale"), "goes with --new")
    if path and not platform_names:
        raise click.UsageError("Missing option '--to'.")
    blog, names, options = open_blog(name), list(dict.fromkeys(platform_names)), PublishOptions(**choices)
    # Without `serve` the index may be days old, and what is sent cannot be taken back.
    finish(sync_later(blog, quiet=True))
    if path:
        publish_to_each(Post.named(blog, path), names, options)
    else:
        publish_new(blog, names, Newness(days, limit, tags, locale), options)


def _refuse_given(names: tuple[str, ...], why: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"{option.opts[0]} {why}.")


def _read_settings() -> dict[str, object]:
    try:
        given = json.loads(sys.stdin.buffer.read())
    except ValueError:
        given = None
    if not isinstance(given, dict):
        raise PermanentError('Standard input must hold a JSON object, such as {"api_key": "..."}.')
    return given


def _ask_settings(platform_name: str) -> dict[str, object]:
    given: dict[str, object] = {}
    for field in platform(platform_name).fields_for("account", "any"):
        if hint := field.help or ", ".join(field.choices):
            click.echo(hint, err=True)
        default = None if field.required else ""
        given[field.name] = click.prompt(field.label, default, field.kind == "secret", show_default=False, err=True)
    return given
