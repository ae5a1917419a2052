"""Noting which posts a rule has to look at. `auto_share` then decides what becomes of each."""

from sqlalchemy import delete, func, or_, select, update

from webapp.automation.auto_share import WHY_DOUBTED, apply_later
from webapp.blogs.rows import pages_among
from webapp.crossposting.public import canonical_url
from webapp.messaging.events import PostChanges
from webapp.models import Blog, Candidate, DigestRule, Post, Rule, db, now
from webapp.models.bulk import in_chunks, insert_rows
from webapp.models.rule import Doubt


def note_unpublished(rule: Rule) -> None:
    """Give a new rule the posts that are still to be published for the first time."""
    is_unpublished = or_(Post.draft, Post.published_at > now())
    unpublished = select(Post.id).where(Post.blog_id == rule.blog_id, ~Post.is_page, is_unpublished, ~Post.was_public)
    rows = [
        {"rule_id": rule.id, "post_id": post_id, "awaited_since": now(), "look_at": now()}
        for post_id in db.session.scalars(unpublished)
    ]
    insert_rows(Candidate, rows)


def note_changes(blog: Blog, changes: PostChanges) -> None:
    """Take note of one batch of a sync. The rules are applied when the whole sync is done."""
    for rule in Rule.of(blog):
        doubt = _doubt_about_sync(rule, changes)
        pages = pages_among([*changes.added, *changes.changed])
        _forget(rule, [*pages, *changes.promoted])
        added = _note_added(rule, changes, doubt, pages)
        changed = _note_changed(rule, changes.changed, doubt)
        released = _release_with_url(rule, changes.changed)
        if added or changed or released:
            apply_later(rule)


def doubt_all() -> None:
    """Have every rule ask about what it waits for, and what its next sync finds, because the data is from a backup."""
    for rules in (Rule, DigestRule):
        db.session.execute(update(rules).values(restored_at=now()))
    db.session.execute(update(Candidate).values(doubt=Doubt.RESTORED))
    held = update(Candidate).where(Candidate.held_because.is_not(None))
    db.session.execute(held.values(held_because=WHY_DOUBTED[Doubt.RESTORED], awaits_url=False))


def _doubt_about_sync(rule: Rule, changes: PostChanges) -> Doubt | None:
    last_sync = rule.blog.synced_at or rule.since
    if rule.restored_at and last_sync <= rule.restored_at:
        return Doubt.RESTORED
    if changes.baseline or last_sync <= rule.since:
        return Doubt.BASELINE
    return None


def _forget(rule: Rule, post_ids: list[int]) -> None:
    for ids in in_chunks(post_ids):
        db.session.execute(delete(Candidate).where(Candidate.rule_id == rule.id, Candidate.post_id.in_(ids)))


def _note_added(rule: Rule, changes: PostChanges, doubt: Doubt | None, pages: set[int]) -> int:
    doubts = dict.fromkeys([*changes.added, *changes.restored], doubt)
    doubts |= dict.fromkeys(changes.promoted, doubt or Doubt.BASELINE)  # It is new only to the list of posts.
    for ids in in_chunks(changes.restored):
        for post_id in db.session.scalars(select(Post.id).where(Post.id.in_(ids), Post.was_public)):
            doubts[post_id] = Doubt.RETURNED
    rows = [
        {"rule_id": rule.id, "post_id": post_id, "doubt": its_doubt, "look_at": now()}
        for post_id, its_doubt in doubts.items()
        if post_id not in pages
    ]
    insert_rows(Candidate, rows)
    return len(rows)


def _note_changed(rule: Rule, post_ids: list[int], doubt: Doubt | None) -> int:
    count = 0
    for ids in in_chunks(post_ids):
        waiting = (Candidate.rule_id == rule.id, Candidate.post_id.in_(ids), Candidate.held_because.is_(None))
        noted = update(Candidate).where(*waiting).values(look_at=now(), doubt=func.coalesce(Candidate.doubt, doubt))
        count += db.session.connection().execute(noted).rowcount
    return count


def _release_with_url(rule: Rule, post_ids: list[int]) -> int:
    """Have the rule judge again the posts that it held for want of a URL, and that have one now."""
    held = select(Candidate).where(Candidate.rule_id == rule.id, Candidate.awaits_url)
    changed = set(post_ids)
    released = [each for each in db.session.scalars(held) if each.post_id in changed and canonical_url(each.post)]
    for candidate in released:
        candidate.held_because = None
        candidate.awaits_url = False
        candidate.look_at = now()
    return len(released)
