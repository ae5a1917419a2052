"""Mailing the posts that have gone live since a date."""

from contextlib import suppress
from datetime import date, datetime

import click

from webapp.blogs.sync import sync_later
from webapp.cli.crossposts import print_article, to_platform
from webapp.cli.sending import PublishOptions, conclude, deliver, require_success
from webapp.cli.support import as_json, open_blog, print_json, printable, say
from webapp.cli.waiting import finish
from webapp.crossposting import digest_history, digest_mail, images
from webapp.crossposting.clients import settings_for
from webapp.digests import making
from webapp.errors import Failure
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Post, db
from webapp.models.crosspost import Status
from webapp.platforms.values import Article
from webapp.wording import counted


@click.command()
@click.argument("name")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), required=True, metavar="DATE", help="Such as 2031-05-01.")
@to_platform
@click.option("--subject", help="Default: “New on” and the site's name.")
@click.option("--intro", default="", help="An introduction, in Markdown.")
@click.option("--locale", help="Only the posts in this language.")
@click.option("--yes", is_flag=True, help="Mail it without asking.")
@click.option("--anyway", is_flag=True, help="Do not wait for the posts' URLs to answer.")
@click.option("--wait", default=600, metavar="SECONDS", show_default=True, help="How long to wait for that.")
@click.option("--overwrite", is_flag=True, help="Replace a draft that was edited on the platform.")
@click.option("--again", is_flag=True, help="Send a digest that is unconfirmed: you have looked.")
@click.option("--dry-run", is_flag=True, help="Show the mail, and send nothing. Needs no account.")
@as_json
def digest(
    name: str,
    since: datetime,
    platform_name: str,
    subject: str | None,
    intro: str,
    locale: str | None,
    wait: int,
    dry_run: bool,
    as_json: bool,
    **flags: bool,
) -> None:
    """Mail one digest of the posts dated from DATE on that no digest has had."""
    making.require_mail(platform_name)
    blog, day = open_blog(name), since.date()
    has_words = bool(subject or intro)
    subject, intro = making.checked_words(making.usual_subject(blog) if subject is None else subject, intro)
    if dry_run:
        print_article(_preview(blog, day, locale, platform_name, subject, intro), as_json=as_json)
        return
    account = Account.serving(blog, platform_name)
    finish(sync_later(blog, quiet=True))  # What is sent cannot be taken back, so the index must not be old.
    crosspost = _unfinished(blog, account, day, locale)
    if crosspost and has_words and making.may_change(crosspost):
        making.change(crosspost, subject, intro, [post.id for post in _posts(crosspost)], crosspost.overrides)
    if crosspost is None and (posts := _new_posts(blog, day, locale, account)):
        crosspost = making.make(blog, account, subject, making.digest_of(posts, intro, is_automatic=True, since=day))
    options = PublishOptions(wait, draft=False, image_urls=(), left_out=(), **flags)
    if crosspost and _take_to_the_end(crosspost, options):
        _report(crosspost, as_json)
    elif as_json:
        print_json({"status": "empty", "subject": subject, "posts": [], "url": None})
    else:
        say(_nothing_new(day))


def _new_posts(blog: Blog, day: date, locale: str | None, account: Account | None) -> list[Post]:
    conditions = [Post.day >= day, ~Post.is_page, ~Post.draft, *([Post.locale == locale] if locale else [])]
    posts = []
    for post in making.posts_of(blog, *conditions):
        # The send asks the site itself, which a shell may have deployed to a moment ago.
        if reason := digest_mail.why_unfit(post):
            click.echo(printable(f"Left out {post.path}: {reason}"), err=True)
        else:
            posts.append(post)
    return making.not_yet_taken(posts, account) if account else posts


def _unfinished(blog: Blog, account: Account, day: date, locale: str | None) -> Crosspost | None:
    """Return the digest that an earlier run of the same command did not finish."""
    for each in digest_history.digests_on(account):
        is_ours = each.blog is blog and each.account is account and each.digest and each.digest.since == day
        is_open = is_ours and each.status is not Status.PUBLISHED and not _is_empty(each)
        if is_open and all(locale in (None, post.locale) for post in _posts(each)):
            return each
    return None


def _preview(blog: Blog, day: date, locale: str | None, platform_name: str, subject: str, intro: str) -> Article:
    account = next((each for each in making.mail_accounts(blog) if each.platform == platform_name), None)
    if account and (unfinished := _unfinished(blog, account, day, locale)):
        return digest_mail.article_for(unfinished, is_preview=True)
    posts = _new_posts(blog, day, locale, account)
    if not posts:
        return Article(subject, "", "", warnings=[_nothing_new(day)])
    contents = making.digest_of(posts, intro, is_automatic=True)
    if job := images.find_heroes_later(blog, posts):
        with suppress(Failure):  # The warnings say which heroes are missing.
            finish(job)
    settings = settings_for(account, blog.id) if account else {}
    return digest_mail.compose(blog, subject, contents, platform_name, settings, is_preview=True)


def _take_to_the_end(crosspost: Crosspost, options: PublishOptions) -> bool:
    """Send the digest, and return False if the platform showed that readers have had all of it."""
    before = _posts(crosspost)
    try:
        deliver(crosspost, options)
    except (Failure, click.Abort):
        db.session.rollback()
        if crosspost.status is Status.UNSENT and crosspost.started_at is None:
            making.discard_later(crosspost)  # Left there, it would keep its posts out of other digests.
            transaction.commit()
        raise
    if crosspost.status is Status.APPROVAL and _posts(crosspost) != before:
        deliver(crosspost, options)  # The yes was for more posts.
    if not _is_empty(crosspost):
        return True
    if making.may_discard(crosspost) and (job := making.discard_later(crosspost)):
        finish(job)
    transaction.commit()
    return False


def _report(crosspost: Crosspost, as_json: bool) -> None:
    paths = [post.path for post in _posts(crosspost)]
    if not as_json:
        conclude(crosspost)
        say(f"“{crosspost.title}” has {counted(len(paths), 'post')}.")
        return
    print_json({"status": crosspost.status, "subject": crosspost.title, "posts": paths, "url": crosspost.url})
    require_success(crosspost)


def _posts(crosspost: Crosspost) -> list[Post]:
    assert crosspost.digest
    return digest_mail.posts_in(crosspost.digest)


def _is_empty(crosspost: Crosspost) -> bool:
    return not crosspost.may_be_out and not _posts(crosspost)


def _nothing_new(day: date) -> str:
    return f"There is nothing to mail: no post since {day} is public and not yet in a digest."
