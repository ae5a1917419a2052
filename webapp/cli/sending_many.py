"""`publish` for several platforms, and for whatever is new. One failure stops nothing else, and none is lost."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import click

from webapp import jobs
from webapp.automation import auto_share, new_posts, rules
from webapp.cli.sending import PublishOptions, publish_post, rehearse
from webapp.cli.support import say
from webapp.cli.waiting import Interrupted, finish
from webapp.crossposting import lifecycle
from webapp.errors import Failure, PermanentError, StorageError
from webapp.installation.times import spell
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post, Rule, db, now
from webapp.models.crosspost import Goal
from webapp.platforms import platform
from webapp.platforms.base import Ability
from webapp.wording import counted

SHALLOW = (
    "This checkout has no history, so a post whose URL and title have changed since it was sent may not be "
    "recognised. Fetch all of it if you can."
)


@dataclass(frozen=True)
class Newness:
    """What counts as new on a platform that has no rule."""

    days: int
    limit: int
    tags: tuple[str, ...]
    locale: str


class Failures:
    def __init__(self) -> None:
        self._reasons: list[str] = []

    @contextmanager
    def noted(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (Interrupted, StorageError) as error:  # Nothing else is tried after these.
            raise type(error)("\n".join([*self._reasons, str(error)])) from None
        except Failure as error:
            db.session.rollback()
            self._reasons.append(f"{subject}: {error}" if subject else str(error))

    def conclude(self) -> None:
        if self._reasons:
            raise PermanentError("\n".join(self._reasons))


class Sender:
    """Its sends share one wait for the site, or a site that is down would cost that wait for each of them."""

    def __init__(self, options: PublishOptions) -> None:
        self._options = options
        self._deadline = time.monotonic() + options.wait

    def send(self, post: Post, account: Account) -> None:
        options = replace(self._options, wait=max(0, math.ceil(self._deadline - time.monotonic())))
        (rehearse if options.dry_run else publish_post)(post, account, options)


def publish_to_each(post: Post, platform_names: Sequence[str], options: PublishOptions) -> None:
    failures, sender = Failures(), Sender(options)
    for name in platform_names:
        with failures.noted(platform(name).label if len(platform_names) > 1 else ""):
            sender.send(post, Account.serving(post.blog, name))
    failures.conclude()


def publish_new(blog: Blog, platform_names: Sequence[str], newness: Newness, options: PublishOptions) -> None:
    """Send the new posts to each platform, or to every one that has a rule."""
    stored = {rule.platform: rule for rule in Rule.of(blog)}
    if not platform_names and not stored:
        raise PermanentError(f"{blog.name} has no Auto-share rule. Say where new posts go, with --to.")
    if set(platform_names) - set(stored) and new_posts.lacks_history(blog):
        click.echo(SHALLOW, err=True)
    failures, sender = Failures(), Sender(options)
    for name in platform_names or stored:
        label = platform(name).label
        with failures.noted(label):
            account = Account.serving(blog, name)
            if name in stored:
                posts = _taken_by(stored[name], options.dry_run)
            else:
                posts = _missing_from(account, blog, newness, failures)
            if not posts:
                say(f"{label}: nothing new to send.")
            for path in [post.path for post in posts]:
                with failures.noted(f"{label}: {path}"):
                    say(path)
                    sender.send(Post.at(blog, path), account)
    failures.conclude()


def _taken_by(rule: Rule, dry_run: bool) -> list[Post]:
    """Apply the rule, and return the posts that are then due on its account."""
    if rule.active_account is None:
        raise PermanentError("Its Auto-share rule is paused. Confirm its account on the Auto-share page.")
    if dry_run:
        auto_share.decide(rule)
    else:
        finish(auto_share.apply_later(rule))
    own = (Crosspost.blog_id == rule.blog_id, Crosspost.account_id == rule.account_id, Crosspost.goal == Goal.PUBLISH)
    due = []
    for crosspost in Crosspost.where(*own, Crosspost.status.in_(lifecycle.PENDING), ~Crosspost.paused):
        if crosspost.moment > now():
            say(f"{rule.label}: {crosspost.path} waits until {spell(crosspost.moment)}.")
        elif crosspost.post:
            due.append(crosspost.post)
    for candidate in rules.held(rule):
        say(f"{rule.label}: {candidate.post.path} waits for you on the Auto-share page. {candidate.held_because}")
    db.session.rollback()  # All that a dry run has decided.
    return due


def _missing_from(account: Account, blog: Blog, newness: Newness, failures: Failures) -> list[Post]:
    """Return the recent posts that the platform proves it does not have."""
    if not account.can(Ability.READ):
        raise PermanentError(
            "It cannot be asked what it has, so --new could send a post twice. "
            "Send each post by its path, or turn on Auto-share."
        )
    missing = []
    for post in new_posts.recent(blog, newness.days, newness.tags, newness.locale):
        with failures.noted(f"{account.label}: {post.path}"):
            if reason := _answer_of(new_posts.look_later(post, account)):
                say(f"{account.label}: {post.path} is left alone. {reason}")
            else:
                missing.append(post)
    if len(missing) > newness.limit:
        raise PermanentError(
            f"{counted(len(missing), 'post')} of the last {counted(newness.days, 'day')} would go at once, so none was "
            f"sent. If that is right, add --limit {len(missing)}."
        )
    return missing


def _answer_of(look: Job) -> str:
    try:
        finish(look)
    except PermanentError:
        jobs.dismiss(look)  # The command reports it, and there is nothing to retry on a page.
        transaction.commit()
        raise
    return look.message
