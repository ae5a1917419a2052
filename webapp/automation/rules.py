"""Turning rules on and off, and the owner's answer about posts that one has held back."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, func, or_, select, update
from sqlalchemy.orm import joinedload

from webapp.automation import auto_share
from webapp.blogs.sync import sync_later
from webapp.errors import PermanentError
from webapp.models import Account, Blog, Candidate, Crosspost, Post, Rule, db, now
from webapp.models.bulk import insert_rows

MAX_DELAY_MINUTES = 90 * 24 * 60


@dataclass(frozen=True)
class Terms:
    tags: list[str]
    locale: str = ""
    delay_minutes: int = 0
    mails_unasked: bool = False


def turn_on(blog: Blog, account: Account, terms: Terms) -> Rule:
    """Or change the terms of a rule that is on. New terms never reach back to posts that it has passed over."""
    if not blog.site.site_url:
        raise PermanentError("Set the blog's site URL in its Settings first. A post is sent once its address answers.")
    if not 0 <= terms.delay_minutes <= MAX_DELAY_MINUTES:
        raise PermanentError("The delay can be up to 90 days.")
    # Holding the blog's row makes the second half of a double click find the first half's rule.
    db.session.execute(update(Blog).where(Blog.id == blog.id).values(name=Blog.name))
    rule = next((each for each in Rule.of(blog) if each.account_id == account.id), None) or _start(blog, account)
    rule.tags, rule.locale = terms.tags, terms.locale
    rule.delay_minutes, rule.mails_unasked = terms.delay_minutes, terms.mails_unasked
    return rule


def turn_off(blog: Blog, account: Account) -> None:
    db.session.execute(delete(Rule).where(Rule.blog_id == blog.id, Rule.account_id == account.id))


def held(rule: Rule) -> list[Candidate]:
    query = select(Candidate).join(Rule).where(Rule.id == rule.id, _waits_for_owner())
    return sorted(db.session.scalars(query.options(joinedload(Candidate.post))), key=lambda each: each.post.sort_date)


def holding() -> list[tuple[Rule, int]]:
    """Each rule that waits for the owner, and for how many posts."""
    counts = select(Rule.id, func.count()).join(Candidate).where(_waits_for_owner()).group_by(Rule.id)
    return [(Rule.get(rule_id), count) for rule_id, count in db.session.execute(counts.order_by(Rule.id)).all()]


def release(rule: Rule, post_ids: Collection[int]) -> list[Crosspost]:
    """Send these held posts. One that cannot be sent stays held, with the reason."""
    chosen = [each for each in held(rule) if each.post_id in post_ids]
    return [crosspost for candidate in chosen if (crosspost := auto_share.send(rule, candidate))]


def skip(rule: Rule, post_ids: Collection[int]) -> None:
    for candidate in held(rule):
        if candidate.post_id in post_ids:
            db.session.delete(candidate)


def _start(blog: Blog, account: Account) -> Rule:
    rule = Rule(blog=blog, account=account)
    db.session.add(rule)
    db.session.flush()
    coming = db.session.scalars(
        select(Post.id).where(Post.blog_id == blog.id, or_(Post.draft, Post.published_at > now()))
    )
    insert_rows(
        Candidate, [{"rule_id": rule.id, "post_id": each, "awaited": True, "look_at": now()} for each in coming]
    )
    # The index may be behind. What this sync finds was pushed before the rule was on.
    sync_later(blog, quiet=True)
    return rule


def _waits_for_owner() -> ColumnElement[bool]:
    """Held, and not since sent or scheduled by hand."""
    handled = select(Crosspost.id).where(
        Crosspost.post_id == Candidate.post_id, Crosspost.account_id == Rule.account_id, Crosspost.status != "unsent"
    )
    return (Candidate.held != "") & ~handled.exists()
