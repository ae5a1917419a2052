"""Connecting accounts and sending posts to them."""

import json
import sys
from contextlib import suppress
from typing import Any

import click

from webapp.blogs.sync import sync_later
from webapp.cli.support import as_json, open_blog, open_database, print_json, print_table, printable, say
from webapp.cli.waiting import finish
from webapp.crossposting import accounts, articles, copies, requests
from webapp.crossposting.clients import audience_of, client_for
from webapp.crossposting.copies import compare_changed
from webapp.crossposting.refreshing import refresh_later
from webapp.errors import PermanentError, Remedy
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Post, now
from webapp.platforms import NAMES, platform
from webapp.platforms.base import Ability

PLATFORMS = click.Choice(NAMES, case_sensitive=False)
to_platform = click.option("--to", "platform_name", type=PLATFORMS, required=True)


@click.command()
@click.argument("platform_name", type=PLATFORMS, metavar="PLATFORM")
@click.option("--stdin", "from_stdin", is_flag=True, help="Read the settings as a JSON object, instead of asking.")
@click.option("--blog", "blog_name", metavar="NAME", help="For this blog alone. Default: for every blog.")
def connect(platform_name: str, from_stdin: bool, blog_name: str | None) -> None:
    """Connect an account: devto, medium, listmonk, mastodon or bluesky."""
    given = _read_settings() if from_stdin else _ask_settings(platform_name)
    open_database()
    account = accounts.connect(platform_name, given, Blog.named(blog_name) if blog_name else None)
    job = refresh_later(account)
    finish(job)
    say(f"Connected to {account.label} as {account.name}. {job.message}".strip())


@click.command()
@click.argument("name")
@click.argument("path")
@to_platform
@as_json
def preview(name: str, path: str, platform_name: str, as_json: bool) -> None:
    """Show what a platform would get. Needs no account."""
    blog = open_blog(name)
    article = articles.preview(Post.named(blog, path), platform_name)
    if as_json:
        print_json(article.content | {"warnings": article.warnings})
        return
    say(f"Title: {article.title}\nTags: {', '.join(article.tags)}\nCanonical URL: {article.canonical_url}")
    say(f"Cover: {article.cover}\n" * bool(article.cover) + f"\n{article.body}")
    for warning in article.warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)


@click.command()
@click.argument("name")
@click.argument("path")
@to_platform
@click.option("--yes", is_flag=True, help="Send a newsletter without asking.")
@click.option("--draft", is_flag=True, help="Stop at a draft on the platform.")
@click.option("--anyway", is_flag=True, help="Do not wait for the post's address to answer.")
@click.option("--wait", default=600, metavar="SECONDS", show_default=True, help="How long to wait for that.")
@click.option("--overwrite", is_flag=True, help="Update the copy even if it was edited on the platform.")
@click.option("--again", is_flag=True, help="Send a copy that is unconfirmed or was removed: you have looked.")
def publish(name: str, path: str, platform_name: str, yes: bool, draft: bool, wait: int, **flags: bool) -> None:
    """Send a post to a platform, or update its copy there."""
    blog = open_blog(name)
    account = Account.serving(blog, platform_name)
    # Without `serve` the index may be days old, and what is sent cannot be taken back.
    finish(sync_later(blog, quiet=True))
    post = Post.named(blog, path)
    articles.require_sendable(post)
    crosspost = Crosspost.of(post, account)
    if flags["anyway"]:
        requests.send_anyway(crosspost)
    if flags["overwrite"] and crosspost.status != "published":
        crosspost.fingerprint = ""
    if flags["again"]:
        requests.send_again(crosspost)
    elif crosspost.status == "unconfirmed":
        requests.retry(crosspost)
    _follow(crosspost)

    if account.can(Ability.MAIL) and crosspost.status in requests.SENDABLE and not (yes or draft or crosspost.released):
        _confirm_mail(post, account)
    requests.send_later(post, account, goal="draft" if draft else "publish", approved=True, patience=wait)
    _follow(crosspost)

    if crosspost.status == "published" and not draft:
        copies.compare(crosspost)
        if account.can(Ability.UPDATE) and (crosspost.outdated or crosspost.error or flags["overwrite"]):
            requests.update_later(crosspost, overwrite=flags["overwrite"], patience=wait)
            _follow(crosspost)
    transaction.commit()
    _conclude(crosspost)


@click.command()
@click.argument("name")
@click.option("--refresh", is_flag=True, help="Read the platforms first, for results and for changes made there.")
@as_json
def crossposts(name: str, refresh: bool, as_json: bool) -> None:
    """List a blog's copies on other platforms."""
    blog = open_blog(name)
    for account in Account.for_blog(blog) if refresh else []:
        finish(refresh_later(account))
    compare_changed(Crosspost.blog_id == blog.id)
    found = Crosspost.where(Crosspost.blog_id == blog.id, Crosspost.status != "unsent")
    if as_json:
        print_json([_as_json(crosspost) for crosspost in found])
    else:
        print_table((each.path, each.account.platform, each.label, each.error or each.url or "") for each in found)


def _read_settings() -> dict[str, Any]:
    try:
        given = json.loads(sys.stdin.buffer.read())
    except ValueError:
        given = None
    if not isinstance(given, dict):
        raise PermanentError('Standard input must hold a JSON object, such as {"api_key": "..."}.')
    return given


def _ask_settings(platform_name: str) -> dict[str, Any]:
    given = {}
    for field in platform(platform_name).fields_for("account", "any"):
        if hint := field.help or ", ".join(field.choices):
            click.echo(hint, err=True)
        default = None if field.required else ""
        given[field.name] = click.prompt(field.label, default, field.kind == "secret", show_default=False, err=True)
    return given


def _confirm_mail(post: Post, account: Account) -> None:
    question = printable(f"This mails “{post.title}” to {audience_of(post, account)}.")
    if not sys.stdin.isatty():
        raise PermanentError(f"{question} Nothing was sent: add --yes to confirm.")
    click.confirm(f"{question} Send it?", abort=True, err=True)


def _follow(crosspost: Crosspost) -> None:
    """Wait for each job that the record passes through. The record then says how it ended."""
    transaction.commit(crosspost)
    while crosspost.job and crosspost.is_busy and not (crosspost.send_at and crosspost.send_at > now()):
        with suppress(PermanentError):
            finish(crosspost.job)


def _conclude(crosspost: Crosspost) -> None:
    remedies = {Remedy.SEND_ANYWAY: "--anyway", Remedy.OVERWRITE: "--overwrite", None: None}
    remedy = "--again" if crosspost.status in ("unconfirmed", "removed") else remedies.get(crosspost.remedy)
    if crosspost.error or crosspost.status == "unsent":
        raise PermanentError(printable(crosspost.error or crosspost.note) + (f" (See {remedy}.)" if remedy else ""))
    say(f"{crosspost.account.label}: {crosspost.label.lower()}. {crosspost.note}".strip())
    if crosspost.status == "handoff" and (by_hand := client_for(crosspost.account).hand_off):
        say(f"Open {by_hand.import_url} and import {crosspost.first_url}")
    elif crosspost.url:
        say(crosspost.url)


def _as_json(crosspost: Crosspost) -> dict[str, Any]:
    return {
        "path": crosspost.path,
        "platform": crosspost.account.platform,
        "status": crosspost.status,
        "url": crosspost.url,
        "error": crosspost.error or None,
        "outdated": crosspost.outdated,
        "edited_there": crosspost.edited,
        "post_gone": crosspost.post_gone,
        "results": crosspost.results,
    }
