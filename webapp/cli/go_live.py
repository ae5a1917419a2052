"""Publishing a post on its blog, and sharing it once it is live."""

import time
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import TypeVar

import click
from msgspec.structs import replace

from webapp.blogs.sync import sync_later
from webapp.cli import rehearsing
from webapp.cli.support import open_blog, say
from webapp.cli.waiting import finish, report, wait_for
from webapp.editing.autosaves import autosave_for
from webapp.editing.edit import Edit
from webapp.errors import PermanentError, RecordGone
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Post, Publication, db
from webapp.models.crosspost import Status
from webapp.models.publication import Aim, Share, Stage
from webapp.platforms import NAMES
from webapp.platforms.base import Ability
from webapp.publishing import actions, listing, planning, upkeep
from webapp.wording import counted

WAIT_TO_SHARE = 600

T = TypeVar("T")


@click.command()
@click.argument("name")
@click.argument("path")
@click.option("--at", "typed_at", metavar="TIME", help="Schedule it. In ISO 8601; without an offset, on your clock.")
@click.option("--to", "platforms", type=click.Choice(NAMES, case_sensitive=False), multiple=True, help="Share it here.")
@click.option("--date", default="", help="The post's date. Default: the moment at which it is published.")
@click.option("--wait", type=click.IntRange(0), metavar="SECONDS", help="For the site. Default: 600 with --to, else 0.")
@click.option("--cancel", is_flag=True, help="Call off its schedule instead.")
@click.option("--yes", is_flag=True, help="Send a newsletter, or let a URL break, without asking.")
@rehearsing.dry_run
def go_live(
    name: str,
    path: str,
    typed_at: str | None,
    platforms: Sequence[str],
    date: str,
    wait: int | None,
    *,
    cancel: bool,
    yes: bool,
    dry_run: bool,
) -> None:
    """Publish the latest text of the post at PATH on its blog, and share it once the site shows it."""
    blog = open_blog(name)
    at = times.future_time(typed_at, times.owners_zone()) if typed_at is not None else None
    accounts = [Account.serving(blog, platform) for platform in dict.fromkeys(platforms)]
    if not cancel:
        finish(sync_later(blog, quiet=True))
        upkeep.advance()  # Without `serve`, nothing else has.
    edit = _edit_named(blog, path)
    if cancel:
        _cancel(edit, dry_run)
        return
    wait = wait if wait is not None else WAIT_TO_SHARE if accounts else 0
    if planning.is_public(edit) and not at:
        _carry_on(edit, accounts, wait, yes=yes, dry_run=dry_run)
        return
    plan = planning.plan_for(edit, Aim.PUBLISH, at, date)
    plan.require(may_break=True)
    if dry_run:
        _print_plan(plan, at, accounts)
        return
    rehearsing.go_ahead(plan.urls, yes)
    shares = [_share(plan, account, at, yes) for account in accounts]
    publication = _ask(edit, at, date, shares, may_break=yes)
    job = publication.job if publication.stage is Stage.COMMITTING else None
    transaction.commit()
    if at:
        say(f"Scheduled for {times.spell(at)}. It needs `blog-manager serve` or `worker` to be running then.")
        return
    if job:
        report(job)
    say(publication.current_path)
    _follow(publication, wait)


def _ask(edit: Edit, at: datetime | None, date: str, shares: Sequence[Share], *, may_break: bool) -> Publication:
    """Ask for the publication. What was ticked and unticked for an earlier request stands, unless `--to` says more."""
    named, declined = {share.account_id for share in shares}, []
    for earlier in listing.uncommitted(edit.post, edit.autosave):
        kept = [share for share in earlier.shares if share.account_id not in named]
        shares = [*shares, *(replace(share, approval=None) for share in kept)]
        declined += [account_id for account_id in earlier.declined if account_id not in named]
        if kept:
            say(f"It keeps the {counted(len(kept), 'cross-post')} that it was scheduled with.")
    return actions.ask(
        edit.blog, edit.path, aim=Aim.PUBLISH, at=at, date=date, shares=shares, declined=declined, may_break=may_break
    )


def _edit_named(blog: Blog, name: str) -> Edit:
    """Return the post with this path or bare name, which may be one that is only in the editor."""
    if autosave := autosave_for(blog, name.removeprefix("./"), None):
        return Edit.of(autosave)
    try:
        return Edit.open(blog, Post.named(blog, name).path)
    except RecordGone:
        # Publishing may have renamed the file, and the same command is to work twice.
        earlier = Publication.where(Publication.blog_id == blog.id, Publication.post_id.is_not(None))
        moved = [each.post for each in earlier if each.post and each.commit and name in each.commit.files]
        if not moved:
            raise
        return Edit.open(blog, moved[-1].path)


def _cancel(edit: Edit, dry_run: bool) -> None:
    waiting = listing.uncommitted(edit.post, edit.autosave)
    if not waiting:
        raise PermanentError("The post is not scheduled.")
    if dry_run:
        say(f"Would cancel what is set for {times.spell(waiting[-1].due_at)}.")
        return
    actions.cancel(waiting[-1])
    transaction.commit()
    say("Cancelled.")


def _carry_on(edit: Edit, accounts: Sequence[Account], wait: int, *, yes: bool, dry_run: bool) -> None:
    """Do what is left for a post that is in the blog already: follow its publication, and share it."""
    assert edit.post
    say(f"{edit.path} is published already.")
    if dry_run:
        say("Nothing was committed.")
        return
    publication = listing.latest_for(edit.post)
    if publication and publication.stage is Stage.BUILDING:
        _follow(publication, wait)
    if accounts:
        from webapp.cli.sending import PublishOptions, publish_post  # Cross-posting is slow to import.

        options = PublishOptions(wait, yes, draft=False, anyway=False, overwrite=False, again=False)
        _for_each(accounts, lambda account: publish_post(Post.at(edit.blog, edit.path), account, options))


def _share(plan: planning.Plan, account: Account, at: datetime | None, yes: bool) -> Share:
    """Return the share for an account, with the owner's yes if it is a mail."""
    if not account.can(Ability.MAIL):
        return Share(account.id)
    from webapp.cli.sending import confirm
    from webapp.crossposting.approvals import name_audience
    from webapp.publishing.sharing import yes_to

    approval = yes_to(plan, account, at)
    if not yes:
        confirm(f"Once it is live, this mails “{plan.reading.title}” to {name_audience(account, approval.list_ids)}.")
    return Share(account.id, approval=approval)


def _print_plan(plan: planning.Plan, at: datetime | None, accounts: Sequence[Account]) -> None:
    say("\n".join([*plan.diff, *plan.urls.lines()]))
    say(f"File: {plan.path}\nURL: {plan.url or 'not known'}\nWhen: {times.spell(at) if at else 'now'}")
    if accounts:
        say(f"Shared on: {', '.join(account.label for account in accounts)}")
    say("Nothing was committed.")


def _follow(publication: Publication, wait: int) -> None:
    """Wait for the site to show the post, then for its cross-posts. Raise if what was asked for did not come about."""
    deadline = time.monotonic() + wait
    while publication.stage is Stage.BUILDING and (job := publication.job) and time.monotonic() < deadline:
        wait_for(job.id, deadline)
        db.session.rollback()
    if publication.stage is Stage.MERGING:
        say("It goes on when the pull request is merged.")
    elif publication.stage is Stage.BUILDING and not wait:
        say(f"It will be at {publication.url} when the site has been built.")
    elif publication.stage is Stage.BUILDING:
        later = " It is shared when it appears, if `serve` is running or you run this again." * bool(publication.shares)
        reason = publication.job.message if publication.job else ""
        raise PermanentError(f"The post is committed, but was not live after {wait} s. {reason}{later}")
    elif publication.stage is Stage.LIVE:
        say(f"Live: {publication.url}")
        _follow_shares(publication)
    elif not publication.error:
        say(f"{publication.label}. {publication.note}")
    if publication.error:
        raise PermanentError(publication.error)


def _follow_shares(publication: Publication) -> None:
    if not publication.shares or publication.awaits_sharing:
        return
    from webapp.cli.sending import conclude, follow
    from webapp.publishing.progress import shares_of

    def see_through(crosspost: Crosspost) -> None:
        follow(crosspost)
        conclude(crosspost)

    asked = [each.crosspost for each in shares_of(publication) if each.crosspost]
    _for_each([crosspost for crosspost in asked if crosspost.status is not Status.UNSENT], see_through)


def _for_each(items: Sequence[T], step: Callable[[T], None]) -> None:
    """Take the step with each, though some fail, then raise their reasons."""
    reasons = []
    for item in items:
        try:
            step(item)
        except PermanentError as error:
            db.session.rollback()
            reasons.append(str(error))
    if reasons:
        raise PermanentError("\n".join(reasons))
