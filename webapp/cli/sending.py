"""The steps of the `publish` command. Nothing that could reach a reader is changed before the owner's yes."""

import shlex
import sys
from dataclasses import dataclass

import click

from webapp.cli.support import printable, say
from webapp.cli.waiting import Interrupted, finish
from webapp.crossposting import actions, approvals, articles, comparing, images, lifecycle
from webapp.crossposting.available import Action, available
from webapp.crossposting.clients import client_for
from webapp.crossposting.public import canonical_url, refusal
from webapp.crossposting.refreshing import refresh_later
from webapp.errors import PermanentError
from webapp.installation.times import spell
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Approval, Goal, Status
from webapp.platforms.base import Ability

FLAG_FOR = {Action.SEND_AGAIN: "--again", Action.SEND_ANYWAY: "--anyway", Action.OVERWRITE: "--overwrite"}
FLAG_FOR[Action.CHOOSE_IMAGES] = "--image and --leave-out, or run this again"


@dataclass(frozen=True)
class PublishOptions:
    wait: int
    yes: bool
    draft: bool
    anyway: bool
    overwrite: bool
    again: bool
    dry_run: bool = False
    image_urls: tuple[tuple[str, str], ...] = ()  # Each image as the post names it, with its URL.
    left_out: tuple[str, ...] = ()


def publish_post(post: Post, account: Account, options: PublishOptions) -> None:
    """Take the post as far as the options allow, then say how it stands. Raise if it did not get there."""
    crosspost = _sendable_crosspost(post, account, options)
    for reference, url in options.image_urls:
        images.give_url(crosspost, reference, url)
    for reference in options.left_out:
        images.leave_out(crosspost, reference)
    deliver(crosspost, options)
    conclude(crosspost)


def deliver(crosspost: Crosspost, options: PublishOptions) -> None:
    """Take a post or a digest as far as the options allow."""
    if options.anyway and crosspost.is_busy and Action.SEND_ANYWAY in available(crosspost):
        actions.send_anyway(crosspost)
    follow(crosspost)  # What an earlier request has under way comes first.

    if crosspost.may_be_out and crosspost.status is not Status.PUBLISHED:
        _settle(crosspost, options)
    elif Action.PUBLISH in available(crosspost):
        _send(crosspost, options)
    if crosspost.status is Status.PUBLISHED and not options.draft:
        _update(crosspost, options)
    if options.overwrite and crosspost.error and Action.OVERWRITE in available(crosspost):
        actions.overwrite(crosspost, options.wait)  # The edit has only now been seen.
        follow(crosspost)
    transaction.commit()


def rehearse(post: Post, account: Account, options: PublishOptions) -> None:
    """Say what `publish_post` would begin with, going by what is known here. Neither site nor platform is called."""
    _require_sendable(post, account)
    crosspost = Crosspost.find_or_blank(post, account)
    articles.previewed(crosspost)  # A post that cannot be converted fails here too.
    if crosspost.status is Status.PUBLISHED:
        say(f"{account.label}: it is there already, and would be updated if it can be and differs.")
    elif crosspost.may_be_out:
        say(f"{account.label}: {crosspost.printed_label.lower()}. It would be looked for there first.")
    elif options.draft:
        say(f"{account.label}: would save a draft of “{post.title}”.")
    else:
        needs_yes = account.can(Ability.MAIL) or articles.needs_yes_as_unlisted(crosspost)
        verb = "mail" if account.can(Ability.MAIL) else "send"
        proviso = ", but only with your yes (see --yes)" if needs_yes and not options.yes else ""
        say(f"{account.label}: would {verb} “{post.title}” once {canonical_url(post)} shows it{proviso}.")


def _require_sendable(post: Post, account: Account) -> None:
    if reason := refusal(post, unlisted_allowed=True) or articles.why_not_for(post, account.platform):
        raise PermanentError(reason)


def _sendable_crosspost(post: Post, account: Account, options: PublishOptions) -> Crosspost:
    _require_sendable(post, account)
    crosspost = Crosspost.find_or_blank(post, account)
    is_unlisted = articles.needs_yes_as_unlisted(crosspost)
    if is_unlisted and not options.yes:
        confirm(f"“{post.title}” is unlisted on the blog, and would be public on {account.label}.")
    crosspost = Crosspost.of(post, account)
    if is_unlisted:
        actions.allow_unlisted(crosspost)
    return crosspost


def _settle(crosspost: Crosspost, options: PublishOptions) -> None:
    """Deal with a cross-post that readers have had, or may have."""
    offered = available(crosspost)
    if options.again and not options.draft and Action.SEND_AGAIN in offered:
        approval = _approval(crosspost, options)
        _skip_wait_if_asked(crosspost, options)
        actions.send_again(crosspost, approval, options.wait)
    elif Action.RETRY in offered:
        # It is sent only if the platform proves that no one got it.
        approval = _approval(crosspost, options) if options.yes else None
        _skip_wait_if_asked(crosspost, options)
        actions.look_again(crosspost, _goal(options), approval, options.wait)
    follow(crosspost)


def _send(crosspost: Crosspost, options: PublishOptions) -> None:
    approval = _approval(crosspost, options)
    actions.send(crosspost, goal=_goal(options), approval=approval, patience=options.wait)
    _skip_wait_if_asked(crosspost, options)
    follow(crosspost)


def _update(crosspost: Crosspost, options: PublishOptions) -> None:
    if options.overwrite:
        finish(refresh_later(crosspost.account))  # There may be an edit that has not been seen yet.
    comparing.compare(crosspost)
    offered = available(crosspost)
    if options.overwrite and Action.OVERWRITE in offered:
        actions.overwrite(crosspost, options.wait)
    elif Action.UPDATE in offered:
        actions.update_later(crosspost, patience=options.wait)
    elif Action.OVERWRITE in offered and crosspost.outdated:
        transaction.commit()
        hint = _hint(crosspost, Action.OVERWRITE)
        raise PermanentError(printable(f"It was written or edited on {crosspost.account.label}. {hint}"))
    else:
        return
    _skip_wait_if_asked(crosspost, options)
    follow(crosspost)


def _goal(options: PublishOptions) -> Goal:
    return Goal.DRAFT if options.draft else Goal.PUBLISH


def _skip_wait_if_asked(crosspost: Crosspost, options: PublishOptions) -> None:
    if options.anyway:
        lifecycle.accept_url(crosspost, articles.awaited_url(crosspost))


def _approval(crosspost: Crosspost, options: PublishOptions) -> Approval | None:
    """Get the owner's yes, if this is a mail. `--yes` answers the question that would have been asked."""
    if options.draft or not crosspost.account.can(Ability.MAIL):
        return None
    if options.yes and (crosspost.remote_id is None or crosspost.may_be_out):
        return approvals.approval_for(crosspost)
    question = approvals.question(crosspost)
    if not options.yes:
        version = f", as it was edited in {crosspost.account.label}," if question.approval.edit else ""
        when = f" now, instead of {spell(crosspost.moment)}" if crosspost.status is Status.SCHEDULED else ""
        confirm(f"This mails “{crosspost.title}”{version} to {question.audience}{when}.")
    return question.approval


def confirm(consequence: str) -> None:
    if not sys.stdin.isatty():
        raise PermanentError(printable(f"{consequence} Nothing was sent: add --yes to confirm."))
    click.confirm(printable(f"{consequence} Send it?"), abort=True, err=True)


def follow(crosspost: Crosspost) -> None:
    """Wait for each job that the cross-post passes through. Its status then says how it ended."""
    transaction.commit(crosspost)
    while crosspost.job and crosspost.is_busy and not (crosspost.send_at and crosspost.send_at > now()):
        try:
            finish(crosspost.job)
        except Interrupted:
            follow(crosspost)  # Until the cancelled job has tidied up.
            raise
        except PermanentError:
            continue


def require_success(crosspost: Crosspost) -> None:
    if crosspost.status is Status.APPROVAL:
        raise PermanentError(f"{crosspost.note} Nothing was sent: run this again to approve the mail.".strip())
    if crosspost.error or crosspost.status is Status.UNSENT:
        offered = available(crosspost)
        for placement in articles.previewed(crosspost).unsettled[1:] if Action.CHOOSE_IMAGES in offered else []:
            click.echo(printable(f"{placement.reference}: {placement.problem}"), err=True)
        hints = [_hint(crosspost, action) for action in FLAG_FOR if action in offered]
        raise PermanentError(printable(" ".join([crosspost.error or crosspost.note, *hints])))


def _hint(crosspost: Crosspost, action: Action) -> str:
    """Name the action's option, and the command for it where the running one would refuse it."""
    context = click.get_current_context()
    if "anyway" in context.params and not context.params.get("new"):
        return f"(See {FLAG_FOR[action]}.)"
    command = shlex.join(["publish", crosspost.blog.name, crosspost.path, "--to", crosspost.account.platform])
    return f"(See blog-manager {command} {FLAG_FOR[action]}.)"


def conclude(crosspost: Crosspost) -> None:
    require_success(crosspost)
    say(f"{crosspost.account.label}: {crosspost.printed_label.lower()}. {crosspost.note}".strip())
    by_hand = client_for(crosspost.account).hand_off
    if crosspost.status is Status.HANDOFF and by_hand:
        say(f"Open {by_hand.import_url} and import {crosspost.first_url}")
    elif crosspost.url:
        say(crosspost.url)
