"""Bringing a published cross-post up to date, in place."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from webapp import jobs
from webapp.crossposting import actions, comparing, images, lifecycle, relinking, remote
from webapp.crossposting.articles import article_for, overrides_from, require_sendable
from webapp.crossposting.available import Action, available
from webapp.crossposting.clients import client_for
from webapp.crossposting.deploy import wait_for_deploy
from webapp.crossposting.freshness import wait_for_sync
from webapp.crossposting.params import Update
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Job, now
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability
from webapp.platforms.values import Article

# Time for new images to be deployed, and for a run of small fixes to become one update.
AUTOMATIC_DELAY = timedelta(minutes=5)


class Compare(jobs.Params, frozen=True):
    kind = "compare_crossposts"
    account_id: int


def update(job: Job, params: Update) -> str:
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status is not Status.PUBLISHED:
        return "A later request has taken over."
    wait_for_sync(crosspost.blog)
    require_sendable(crosspost)
    article = _article_to_write(crosspost, params)
    note = _write(job, crosspost, article, params) if article else ""
    lifecycle.set_note(crosspost, note)
    comparing.compare(crosspost)
    transaction.commit(crosspost)
    return "Updated." if article else "It is already current."


def set_overrides(crosspost: Crosspost, given: Mapping[str, object]) -> None:
    account = crosspost.account
    crosspost.overrides = overrides_from(crosspost, given)
    comparing.compare(crosspost)
    if crosspost.outdated:
        compare_later(account)  # Which updates it, if the account does so by itself.


def compare_later(account: Account) -> Job:
    title = f"Compare posts with their cross-posts on {account.label}"
    return jobs.add(Compare(account.id), title, account=account, once=True, quiet=True)


def compare(job: Job, params: Compare) -> None:
    account = Account.get(params.account_id)
    comparing.compare_changed(Crosspost.account_id == account.id)
    if not account.can(Ability.UPDATE):
        return
    for crosspost in Crosspost.where(Crosspost.account_id == account.id, Crosspost.outdated):
        lifecycle.hold(crosspost)  # Or this could put off an update that the owner asks for in the same instant.
        earlier_job = crosspost.job
        if account.updates_itself and _is_at_rest(crosspost) and Action.UPDATE in available(crosspost):
            actions.update_later(crosspost, at=now() + AUTOMATIC_DELAY)
        else:
            relinking.relink_if_moved(crosspost)
        if crosspost.job is not earlier_job:
            transaction.announce(crosspost)
        transaction.commit()


def _is_at_rest(crosspost: Crosspost) -> bool:
    return not crosspost.is_busy and not crosspost.error


def _article_to_write(crosspost: Crosspost, params: Update) -> Article | None:
    """Return what to put on the platform, once the site has it all. None if the platform has that already."""
    article = article_for(crosspost)
    if article == crosspost.sent and not params.overwrite:
        return None
    if crosspost.sent and article.canonical_url != crosspost.sent.canonical_url:
        wait_for_deploy(crosspost, article.canonical_url, params.patience)
    article = images.article_to_send(crosspost)
    return article if article != crosspost.sent or params.overwrite else None


def _write(job: Job, crosspost: Crosspost, article: Article, params: Update) -> str:
    """Update it on the platform, and return a note on whatever could not be changed there."""
    client = client_for(crosspost.account, crosspost)
    before = crosspost.sent or replace(article, body="")
    found = remote.find_published(crosspost, client)
    if found.id != crosspost.remote_id and not params.overwrite:
        # The owner has put an article of their own in the place of ours, or marked one as published.
        remote.adopt(crosspost, found)
        comparing.compare(crosspost)
        transaction.commit(crosspost)
        raise remote.EditedThere(client.label)
    lifecycle.observe(crosspost, found)
    if not params.overwrite:
        remote.require_unedited(crosspost, found, article)
    jobs.stop_if_cancelled(job)
    require_sendable(crosspost)
    written = client.update(article, found, before)
    lifecycle.record_write(crosspost, article, written)
    lifecycle.log(crosspost, f"Updated. {written.note}")
    return written.note
