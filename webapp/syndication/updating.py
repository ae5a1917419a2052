"""Bringing a published copy up to date, in place."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta

from webapp import queue
from webapp.content.diff import diff_lines
from webapp.errors import PermanentError
from webapp.models import Job, now
from webapp.models.account import Account
from webapp.models.crosspost import Crosspost
from webapp.platforms.fields import differences
from webapp.platforms.values import Article, State
from webapp.syndication import copies
from webapp.syndication.articles import article_for, override_fields, post_of, require_sendable
from webapp.syndication.clients import client_for, settings_for
from webapp.syndication.deploy import wait_for_deploy
from webapp.syndication.requests import update_later

# Time for new images to be deployed, and for a run of small fixes to become one update.
AUTOMATIC_DELAY = timedelta(minutes=5)


def update(job: Job, crosspost_id: int, overwrite: bool, patience: float) -> str:
    crosspost = Crosspost.get(crosspost_id)
    if crosspost.job is not job or crosspost.status != "published":
        return "A later request has taken over."
    require_sendable(post_of(crosspost))
    client, article = client_for(crosspost.account, crosspost), article_for(crosspost)
    before = Article(**crosspost.sent) if crosspost.sent else replace(article, body="")
    differs = overwrite or article.content != crosspost.sent
    if differs:
        if article.canonical_url != before.canonical_url:
            wait_for_deploy(crosspost, article.canonical_url, patience)
        copy = client.find(copies.ticket_for(crosspost))
        if copy is None or copy.state is State.DRAFT:
            copies.went_missing(crosspost)
            queue.save(crosspost)
            raise PermanentError(crosspost.error)
        if copy.id != crosspost.remote_id and not overwrite:
            # The owner has replaced our copy with one of their own.
            crosspost.sent = None
            copies.went_live(crosspost, copy)
            queue.save(crosspost)
            raise copies.EditedThere(client.label)
        copies.saw(crosspost, copy)
        if not overwrite:
            copies.guard_edits(crosspost, copy, article)
        copies.wrote(crosspost, article, client.update(article, copy, before))
        crosspost.log("Updated.")
    crosspost.become("published")
    copies.compare(crosspost)
    queue.save(crosspost)
    return "Updated." if differs else "The copy is already current."


def set_overrides(crosspost: Crosspost, given: Mapping[str, object]) -> None:
    account = crosspost.account
    crosspost.overrides = differences(override_fields(account), given, settings_for(account, crosspost.blog_id))
    if crosspost.status == "published":
        copies.compare(crosspost)
        compare_later(crosspost.account)  # Which updates it, if the account does so by itself.


def compare_later(account: Account) -> Job:
    title = f"Compare posts with their copies on {account.label}"
    return queue.later(
        "tasks.syndication.compare", title, lock=account.lock, once=True, quiet=True, account_id=account.id
    )


def compare(job: Job, account_id: int) -> None:
    account = Account.get(account_id)
    copies.compare_changed(Crosspost.account_id == account_id)
    if account.updates_itself and account.can("update"):
        # An adopted copy may hold edits that we never saw being made.
        untouched = (~Crosspost.edited, ~Crosspost.adopted, Crosspost.error == "")
        for crosspost in Crosspost.where(Crosspost.account_id == account_id, Crosspost.outdated, *untouched):
            # The claim keeps this from putting off an update that the owner asks for in the same instant.
            if crosspost.claim("published") and not crosspost.is_busy and crosspost.post and crosspost.post.readable:
                update_later(crosspost, at=now() + AUTOMATIC_DELAY)
            queue.save(crosspost)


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
