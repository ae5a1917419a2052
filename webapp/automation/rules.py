"""Turning Auto-share's rules on and off, and the owner's answers to their questions."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import joinedload

from webapp.automation import auto_share, candidates
from webapp.blogs.sync import sync_later
from webapp.crossposting import approvals
from webapp.crossposting.clients import settings_for
from webapp.errors import PermanentError
from webapp.models import Account, Blog, Candidate, Crosspost, Rule, db
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability

MAX_DELAY_MINUTES = 90 * 24 * 60


@dataclass(frozen=True)
class RuleOptions:
    tags: list[str]
    locale: str = ""
    delay_minutes: int = 0
    mails_unasked: bool = False


@dataclass(frozen=True)
class RuleQuestions:
    paused: list[Rule]
    holding: list[tuple[Rule, int]]  # With how many posts each holds.


def turn_on(blog: Blog, account: Account, options: RuleOptions) -> Rule:
    """Start or change the blog's rule for the account's platform. No change reaches back to posts that it dropped."""
    if not blog.site.site_url:
        raise PermanentError("Set the blog's site URL in its Settings first. A post is sent once its URL answers.")
    if not 0 <= options.delay_minutes <= MAX_DELAY_MINUTES:
        raise PermanentError("The delay can be up to 90 days.")
    # Holding the blog's row makes the second half of a double click find the first half's rule.
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(name=Blog.name))
    rule = _find(blog, account.platform) or _start(blog, account.platform)
    rule.account = account
    rule.tags = options.tags
    rule.locale = options.locale
    rule.delay_minutes = options.delay_minutes
    mails_unasked = options.mails_unasked and account.can(Ability.MAIL)
    rule.approved_lists = lists_of(blog, account) if mails_unasked else None
    return rule


def lists_of(blog: Blog, account: Account) -> tuple[int, ...]:
    """Return the lists that the blog's mails go to, unless a post has its own."""
    return approvals.lists_in(settings_for(account, blog.id))


def turn_off(blog: Blog, platform: str) -> None:
    db.session.execute(delete(Rule).where(Rule.blog_id == blog.id, Rule.platform == platform))


def paused_by_changing(platform: str, blog: Blog | None) -> list[Rule]:
    """Return the rules that would pause if the blog's own account, or else the shared one, came or went."""
    rules = [rule for rule in Rule.all() if rule.platform == platform and rule.active_account]
    if blog:
        return [rule for rule in rules if rule.blog_id == blog.id]
    return [rule for rule in rules if rule.account and rule.account.blog_id is None]


def questions() -> RuleQuestions:
    """Return the rules that wait for the owner."""
    counts = select(Rule.id, func.count()).join(Candidate).where(_waits_for_owner()).group_by(Rule.id)
    held_counts = dict(db.session.execute(counts).all())
    rules = Rule.all()
    paused = [rule for rule in rules if not rule.active_account]
    holding = [(rule, held_counts[rule.id]) for rule in rules if rule.id in held_counts and rule not in paused]
    return RuleQuestions(paused, holding)


def held(rule: Rule) -> list[Candidate]:
    """Return the posts that the rule asks about, oldest first."""
    query = select(Candidate).join(Rule).where(Rule.id == rule.id, _waits_for_owner())
    return sorted(db.session.scalars(query.options(joinedload(Candidate.post))), key=lambda each: each.post.sort_date)


def release(rule: Rule, post_ids: Collection[int]) -> list[Crosspost]:
    """Send these held posts. One that cannot be sent stays held, with the reason."""
    account = rule.active_account
    if account is None:
        raise PermanentError(f"Auto-share to {rule.label} is paused. Confirm its account first.")
    chosen = [each for each in held(rule) if each.post_id in post_ids]
    return [crosspost for candidate in chosen if (crosspost := auto_share.send(rule, account, candidate))]


def skip(rule: Rule, post_ids: Collection[int]) -> None:
    for candidate in held(rule):
        if candidate.post_id in post_ids:
            db.session.delete(candidate)


def _find(blog: Blog, platform: str) -> Rule | None:
    return db.session.scalar(select(Rule).where(Rule.blog_id == blog.id, Rule.platform == platform))


def _start(blog: Blog, platform: str) -> Rule:
    rule = Rule(blog=blog, platform=platform)
    db.session.add(rule)
    db.session.flush()
    candidates.note_unpublished(rule)
    # The index may be behind. What this sync finds was pushed before the rule was on.
    sync_later(blog, quiet=True)
    return rule


def _waits_for_owner() -> ColumnElement[bool]:
    """Return the condition that a candidate is held, and has not since been sent or scheduled by hand."""
    handled = select(Crosspost.id).where(
        Crosspost.post_id == Candidate.post_id,
        Crosspost.account_id == Rule.account_id,
        Crosspost.status != Status.UNSENT,
    )
    return Candidate.held_because.is_not(None) & ~handled.exists()
