"""Bringing a published copy up to date, in place."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from webapp import jobs
from webapp.content.diff import diff_lines
from webapp.crossposting import copies
from webapp.crossposting.articles import article_for, override_fields, post_of, require_sendable
from webapp.crossposting.clients import client_for, settings_for
from webapp.crossposting.deploy import wait_for_deploy
from webapp.crossposting.requests import Update, update_later
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Job, now
from webapp.platforms.base import Ability
from webapp.platforms.fields import differences
from webapp.platforms.values import Article, RemoteState

# Time for new images to be deployed, and for a run of small fixes to become one update.
AUTOMATIC_DELAY = timedelta(minutes=5)


class Compare(jobs.Params, frozen=True):
    kind = "compare_crossposts"
    account_id: int


def update(job: Job, params: Update) -> str:
    overwrite, patience = params.overwrite, params.patience
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status != "published":
        return "A later request has taken over."
    require_sendable(post_of(crosspost))
    client, article = client_for(crosspost.account, crosspost), article_for(crosspost)
    before = Article(**crosspost.sent) if crosspost.sent else replace(article, body="")
    differs = overwrite or article.content != crosspost.sent
    if differs:
        if article.canonical_url != before.canonical_url:
            wait_for_deploy(crosspost, article.canonical_url, patience)
        copy = client.find(copies.lookup_for(crosspost))
        if copy is None or copy.state is RemoteState.DRAFT:
            copies.went_missing(crosspost)
            transaction.commit(crosspost)
            raise PermanentError(crosspost.error)
        if copy.id != crosspost.remote_id and not overwrite:
            # The owner has replaced our copy with one of their own.
            crosspost.sent = None
            copies.went_live(crosspost, copy)
            transaction.commit(crosspost)
            raise copies.EditedThere(client.label)
        copies.saw(crosspost, copy)
        if not overwrite:
            copies.guard_edits(crosspost, copy, article)
        copies.wrote(crosspost, article, client.update(article, copy, before))
        crosspost.log("Updated.")
    crosspost.become("published")
    copies.compare(crosspost)
    transaction.commit(crosspost)
    return "Updated." if differs else "The copy is already current."


def set_overrides(crosspost: Crosspost, given: Mapping[str, object]) -> None:
    account = crosspost.account
    crosspost.overrides = differences(override_fields(account), given, settings_for(account, crosspost.blog_id))
    if crosspost.status == "published":
        copies.compare(crosspost)
        compare_later(crosspost.account)  # Which updates it, if the account does so by itself.


def compare_later(account: Account) -> Job:
    title = f"Compare posts with their copies on {account.label}"
    return jobs.add(Compare(account.id), title, account=account, once=True, quiet=True)


def compare(job: Job, params: Compare) -> None:
    account = Account.get(params.account_id)
    copies.compare_changed(Crosspost.account_id == account.id)
    if account.updates_itself and account.can(Ability.UPDATE):
        # An adopted copy may hold edits that we never saw being made.
        untouched = (~Crosspost.edited, ~Crosspost.adopted, Crosspost.error == "")
        for crosspost in Crosspost.where(Crosspost.account_id == account.id, Crosspost.outdated, *untouched):
            # The claim keeps this from putting off an update that the owner asks for in the same instant.
            if crosspost.claim("published") and not crosspost.is_busy and crosspost.post and crosspost.post.readable:
                update_later(crosspost, at=now() + AUTOMATIC_DELAY)
            transaction.commit(crosspost)


def difference(crosspost: Crosspost) -> list[str]:
    """What an update would change in the copy."""
    there = crosspost.theirs or crosspost.sent
    if there is None:
        return []
    before, after = Article(**there), article_for(crosspost)
    if crosspost.theirs or crosspost.adopted:
        before = replace(before, cover=after.cover, extras=after.extras)  # The platform does not show these.
    return diff_lines(_as_text(before), _as_text(after))


def _as_text(article: Article) -> str:
    facts = {
        "Title": article.title,
        "Description": article.description,
        "Tags": ", ".join(sorted(article.tags)),
        "Canonical URL": article.canonical_url,
        "Cover": article.cover,
        **article.extras,
    }
    return "".join(f"{name}: {value}\n" for name, value in facts.items() if value) + "\n" + article.body
