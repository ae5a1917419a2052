"""Comparing cross-posts with their posts: is a published one behind, and will a scheduled one go?"""

from dataclasses import replace

from sqlalchemy import ColumnElement

from webapp.content.diff import diff_lines
from webapp.crossposting import approvals, lifecycle
from webapp.crossposting.articles import POST_DELETED, current_article, refusal_for
from webapp.crossposting.public import lacks_only_url, refusal
from webapp.crossposting.uncompared import uncompared
from webapp.errors import Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability
from webapp.platforms.values import Article


def compare_changed(*conditions: ColumnElement[bool]) -> None:
    """Compare the cross-posts whose posts have changed since they were last compared, and commit each."""
    for crosspost in uncompared(*conditions):
        compare(crosspost)
        transaction.commit(crosspost)


def compare(crosspost: Crosspost) -> None:
    if crosspost.status is Status.PUBLISHED:
        _compare_published(crosspost)
    elif crosspost.status is Status.SCHEDULED:
        _compare_scheduled(crosspost)


def record_deletion(crosspost: Crosspost) -> None:
    """Show that the post is being deleted. Its row is still there, so `compare` cannot tell."""
    if crosspost.status is Status.PUBLISHED:
        lifecycle.record_comparison(crosspost, post_gone=not crosspost.account.can(Ability.MAIL))
    elif crosspost.status is Status.SCHEDULED:
        lifecycle.set_error(crosspost, POST_DELETED)


def difference(crosspost: Crosspost, article: Article) -> list[str]:
    """Return what writing `article` would change on the platform."""
    there = crosspost.theirs or crosspost.sent
    if there is None:
        return []
    if crosspost.theirs or crosspost.adopted:
        there = as_far_as_shown(there, article)
    return diff_articles(there, article)


def as_far_as_shown(there: Article, ours: Article) -> Article:
    """Return what a platform reported, filled up from `ours` with what it does not show."""
    shown = {name: value for name, value in there.extras.items() if name in ours.extras}
    return replace(there, cover=ours.cover, extras=ours.extras | shown)


def diff_articles(before: Article, after: Article) -> list[str]:
    return diff_lines(_as_text(before), _as_text(after))


def _compare_published(crosspost: Crosspost) -> None:
    post, account = crosspost.post, crosspost.account
    reason = (refusal(post, unlisted_allowed=crosspost.unlisted_allowed) or "") if post else POST_DELETED
    if post and (not post.readable or lacks_only_url(post)):
        lifecycle.record_comparison(crosspost, outdated=crosspost.outdated)  # Nothing can be told.
    elif reason:
        # A mail has gone for good; there is nothing for the owner to take down.
        lifecycle.record_comparison(crosspost, post_gone=not account.can(Ability.MAIL))
    elif account.can(Ability.MIRROR):
        current = current_article(crosspost)
        lifecycle.record_comparison(crosspost, outdated=current is None or current != crosspost.sent)
    else:
        lifecycle.record_comparison(crosspost)


def _compare_scheduled(crosspost: Crosspost) -> None:
    if lifecycle.hold(crosspost) is not Status.SCHEDULED:
        return
    lifecycle.record_comparison(crosspost)
    if reason := refusal_for(crosspost, crosspost.send_at):
        lifecycle.set_error(crosspost, reason)
    elif reason := approvals.lapse(crosspost):
        lifecycle.set_error(crosspost, reason, Remedy.APPROVE)
    elif crosspost.approval or crosspost.remedy is not Remedy.APPROVE:
        lifecycle.set_note(crosspost, "")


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
