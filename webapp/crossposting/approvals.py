"""A mail's approval: what the owner is asked, and whether their yes still covers what would be mailed."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from webapp.crossposting import digest_mail, lifecycle
from webapp.crossposting.articles import article_for, override_fields, post_of
from webapp.crossposting.clients import at_once, client_for, settings_of
from webapp.crossposting.lookups import lookup_for
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Approval
from webapp.platforms.base import Ability
from webapp.platforms.values import Article, Audience, RemotePost, RemoteState, Settings, short_hash

# Longer than a send waits for the site, and short enough that a mail keeps its day.
LATEST = timedelta(hours=12)

TEXT_CHANGED = "The text has changed since you approved the mail."
LISTS_CHANGED = "The lists have changed since you approved the mail."
TIME_PASSED = "The time that you approved the mail for has passed."


@dataclass(frozen=True)
class Question:
    """What the owner must see before saying yes."""

    approval: Approval  # What their yes would be.
    audience: Audience
    edited: Article | None  # The campaign, if it was edited on the platform.
    is_in_conflict: bool  # The post has changed too, so the owner will have to choose between them.


def give(post: Post, account: Account, at: datetime | None = None, list_ids: tuple[int, ...] | None = None) -> Approval:
    """Return a yes to the post as it is, now or `at` a time, for these lists or else the ones that are chosen."""
    return approval_for(Crosspost.find_or_blank(post, account), at, list_ids)


def approval_for(crosspost: Crosspost, at: datetime | None = None, list_ids: tuple[int, ...] | None = None) -> Approval:
    return Approval(text_of(crosspost), chosen_lists(crosspost) if list_ids is None else list_ids, at or now())


def give_ahead(crosspost: Crosspost, at: datetime) -> Approval:
    """Return a yes for a share. It leaves out the post's URL, which publishing may change along with its date."""
    return Approval(words_of(crosspost), chosen_lists(crosspost), at)


def lapse_ahead(crosspost: Crosspost, ahead: Approval) -> str | None:
    """Return why a yes that was given ahead no longer covers the post."""
    if ahead.list_ids != chosen_lists(crosspost):
        return LISTS_CHANGED
    return TEXT_CHANGED if ahead.text != words_of(crosspost) else None


def carried_over(crosspost: Crosspost, ahead: Approval | None) -> Approval | None:
    """Return a yes that was given ahead as one for the post at its URL.

    One that has lapsed is returned as it is. It matches no text, so the mail stops with the reason on its card.
    """
    return approval_for(crosspost, ahead.at) if ahead and not lapse_ahead(crosspost, ahead) else ahead


def question(crosspost: Crosspost) -> Question:
    """Ask the platform what would be mailed, and to whom."""
    text = text_of(crosspost)
    client = client_for(crosspost.account, crosspost)
    with at_once():
        draft = client.find(lookup_for(crosspost)) if crosspost.remote_id else None
        if draft and not (draft.state is RemoteState.DRAFT and lifecycle.holds_foreign_words(crosspost, draft)):
            draft = None  # It would be rewritten from the post.
        kept = draft if draft and crosspost.sent == article_for(crosspost) else None
        audience = client.count_audience(kept)
    approval = Approval(text, audience.list_ids, now(), kept.fingerprint if kept else "")
    return Question(approval, audience, draft.article if draft else None, is_in_conflict=draft is not kept)


def name_audience(account: Account, list_ids: tuple[int, ...]) -> str:
    """Return whom these lists stand for, without asking the platform."""
    if not account.platform_class.has_lists():
        return f"the subscribers of {account.name}"
    names = account.choices.get("list_ids", {})
    return "the subscribers of " + ", ".join(names.get(str(each), f"list {each}") for each in list_ids)


def has_audience(account: Account, list_ids: tuple[int, ...]) -> bool:
    """Say whether a mail with these lists has anyone to go to. Not every platform has lists."""
    return account.can(Ability.MAIL) and (bool(list_ids) or not account.platform_class.has_lists())


def count_audience(account: Account, list_ids: tuple[int, ...]) -> Audience:
    """Ask the platform whom a new mail to these lists would reach."""
    with at_once():
        return client_for(account, choices={"list_ids": list(list_ids)}).count_audience()


def lapse(crosspost: Crosspost) -> str | None:
    """Return why the cross-post's approval no longer holds, as far as can be told without asking the platform."""
    approval = crosspost.approval
    if approval is None:
        return None
    if not approval.edit and approval.list_ids != chosen_lists(crosspost):
        return LISTS_CHANGED
    if approval.text != text_of(crosspost):
        return TEXT_CHANGED
    return TIME_PASSED if now() > approval.at + LATEST else None


def lapse_at_release(crosspost: Crosspost, text: str, campaign: RemotePost) -> str | None:
    """Return why the approval does not cover `campaign`, which was made from `text` and is about to be started."""
    approval = crosspost.approval
    assert approval
    if reason := lapse(crosspost):
        return reason
    if campaign.audience and campaign.audience.list_ids != approval.list_ids:
        return f"The mail's lists in {crosspost.account.label} are not the ones that you approved."
    if approval.edit != (campaign.fingerprint if crosspost.edited else ""):
        return f"The mail in {crosspost.account.label} is not the version that you approved."
    return TEXT_CHANGED if approval.text != text else None


def text_of(crosspost: Crosspost) -> str:
    """Return a hash of all that a mail is made from. Retagging the post, say, leaves it the same.

    It is stored in approvals, so a change to what goes into it makes them all lapse.
    """
    if crosspost.digest:
        return short_hash([crosspost.title, digest_mail.words_of(crosspost.digest), _choices(crosspost)])
    post = post_of(crosspost)
    url = post.canonical or post.url
    return short_hash([post.title, post.description, post.source.body, post.hero, url, _choices(crosspost)])


def words_of(crosspost: Crosspost) -> str:
    """Return a hash like `text_of`, but without the post's own URL. It is stored in shares."""
    post = post_of(crosspost)
    body = post.source.body.strip()
    return short_hash([post.title, post.description, body, post.hero, post.canonical, _choices(crosspost)])


def chosen_lists(crosspost: Crosspost) -> tuple[int, ...]:
    return lists_in(settings_of(crosspost))


def lists_in(settings: Settings) -> tuple[int, ...]:
    list_ids = settings.get("list_ids")
    return tuple(sorted(list_ids)) if isinstance(list_ids, list) else ()


def _choices(crosspost: Crosspost) -> Settings:
    settings = settings_of(crosspost)
    return {each.name: settings[each.name] for each in override_fields(crosspost.account) if each.name in settings}
