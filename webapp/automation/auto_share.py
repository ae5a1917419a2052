"""Applying a rule to its candidates: each is sent, held for the owner, dropped, or left to wait. In doubt it asks."""

from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from webapp import jobs
from webapp.blogs.lookalikes import lookalike_of
from webapp.crossposting import actions, approvals, lifecycle
from webapp.crossposting.public import canonical_url, due_at, is_public
from webapp.editing.autosaves import added_post
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Candidate, Crosspost, Job, Post, Publication, Rule, db, now
from webapp.models.crosspost import Status
from webapp.models.publication import Stage
from webapp.models.rule import Doubt
from webapp.wording import counted

MAX_SENDS_PER_HOUR = 5
# A date without a time is midnight somewhere, so a post of today can look a day old.
DATE_SLACK = timedelta(hours=36)
OLD_AFTER = timedelta(days=14)

WHY_TOO_MANY = f"More than {MAX_SENDS_PER_HOUR} posts appeared within an hour."
WHY_OLD = "It has an old date, so it may have been published before."
WHY_PAUSED = "It was published while Auto-share was paused."
MAY_BE_SENT = "It may have been sent after the backup that was restored. Look on the platform first."
WHY_DOUBTED = {
    Doubt.BASELINE: (
        "It may not be new: it was found in a first sync, a rewritten history or changed settings, "
        "or it was there before it became a post."
    ),
    Doubt.RETURNED: "It was deleted from the blog, and has come back.",
    Doubt.RESTORED: MAY_BE_SENT,
}


class ApplyRule(jobs.RepositoryParams, frozen=True):
    kind = "apply_rule"
    rule_id: int


def apply_when_due() -> None:
    due = select(Candidate.rule_id).where(Candidate.look_at <= now())
    for rule in db.session.scalars(select(Rule).where(Rule.id.in_(due))).all():
        apply_later(rule)


def apply_later(rule: Rule) -> Job:
    # The blog's lock puts it after the sync, so that it sees all that one push brought.
    return jobs.add(ApplyRule(rule.id), f"Look for new posts for {rule.label}", blog=rule.blog, once=True, quiet=True)


def apply(job: Job, params: ApplyRule) -> str:
    rule = Rule.get(params.rule_id)
    sent = decide(rule)
    transaction.commit(rule, *sent)
    return f"{counted(len(sent), 'post')} to send."


def decide(rule: Rule) -> list[Crosspost]:
    """Deal with the candidates that are due, and return what is to be sent. Nothing is committed."""
    account = rule.active_account
    due = select(Candidate).where(Candidate.rule_id == rule.id, Candidate.look_at <= now())
    candidates = db.session.scalars(due.options(joinedload(Candidate.post).joinedload(Post.source))).all()
    crossposts = select(Crosspost.post_id).where(
        Crosspost.account_id == rule.account_id, Crosspost.status != Status.UNSENT
    )
    handled = {*db.session.scalars(crossposts), *_decided_by_owner(rule)}
    ready = []
    with db.session.no_autoflush:  # Writing would keep every other writer waiting while thousands of posts are read.
        for candidate in candidates:
            candidate.look_at = None
            if _wait_if_unpublished(candidate):
                continue
            if candidate.post_id in handled or _is_archive(rule, candidate) or not rule.matches(candidate.post):
                db.session.delete(candidate)
            elif reason := _reason_to_ask(rule, candidate):
                candidate.held_because = reason
            elif account is None:
                candidate.held_because = WHY_PAUSED
            else:
                ready.append(candidate)
    return _send_unless_too_many(rule, account, ready) if account else []


def send(rule: Rule, account: Account, candidate: Candidate) -> Crosspost | None:
    """Ask for the cross-post, on the rule's terms. A post that is refused is held, with the reason."""
    at = now() + timedelta(minutes=rule.delay_minutes) if rule.delay_minutes else None
    try:
        approval = None
        if rule.approved_lists is not None:
            approval = approvals.give(candidate.post, account, at, rule.approved_lists)
        crosspost = actions.send_later(candidate.post, account, at=at, approval=approval)
    except PermanentError as error:
        candidate.held_because = str(error)
        candidate.awaits_url = not canonical_url(candidate.post)
        return None
    lifecycle.log(crosspost, "Asked for by Auto-share.")
    db.session.delete(candidate)
    return crosspost


def _decided_by_owner(rule: Rule) -> Iterator[int]:
    """Yield the id of each post for which the owner ticked or unticked the rule's account on publishing it."""
    is_candidate = Publication.post_id.in_(select(Candidate.post_id).where(Candidate.rule_id == rule.id))
    is_meant = (Publication.blog_id == rule.blog_id) & (Publication.stage != Stage.CANCELLED)
    for publication in Publication.where(is_meant, is_candidate | Publication.autosave_id.is_not(None)):
        if rule.account_id not in publication.decided_accounts:
            continue
        # A new post is in the index a moment before its publication hears of that.
        commits = [publication.commit] if publication.commit else publication.job.commits if publication.job else []
        yield from (post.id for post in [publication.post, *map(added_post, commits)] if post)


def _wait_if_unpublished(candidate: Candidate) -> bool:
    """Leave the candidate waiting if the blog does not offer its post to readers yet, and say whether that is so."""
    post = candidate.post
    if not post.readable:
        return True
    if is_public(post):
        return False
    candidate.look_at = due_at(post)
    candidate.awaited_since = candidate.awaited_since or now()
    if candidate.doubt is Doubt.BASELINE:
        candidate.doubt = None  # However it came, its publishing is still to be seen.
    return True


def _is_archive(rule: Rule, candidate: Candidate) -> bool:
    """Say whether this is one of the old posts that a first sync or a new folder brings, and not worth a question."""
    if candidate.doubt not in (Doubt.BASELINE, Doubt.RETURNED) or candidate.awaited_since:
        return False
    return candidate.post.published_at is None or _has_old_date(rule, candidate)


def _reason_to_ask(rule: Rule, candidate: Candidate) -> str | None:
    if candidate.doubt:
        return WHY_DOUBTED[candidate.doubt]
    return WHY_OLD if _has_old_date(rule, candidate) else None


def _has_old_date(rule: Rule, candidate: Candidate) -> bool:
    # A draft keeps the date on which it was begun, so its age is taken from when the rule first saw it.
    first_seen = candidate.awaited_since or now()
    earliest = max(rule.since - DATE_SLACK, first_seen - OLD_AFTER)
    published_at = candidate.post.published_at
    return published_at is not None and published_at < earliest


def _send_unless_too_many(rule: Rule, account: Account, ready: list[Candidate]) -> list[Crosspost]:
    recent = [moment for moment in rule.recent_sends if moment > now() - timedelta(hours=1)]
    if len(recent) + len(ready) > MAX_SENDS_PER_HOUR:
        for candidate in ready:
            candidate.held_because = WHY_TOO_MANY
        return []
    sent = []
    for candidate in sorted(ready, key=lambda each: each.post.sort_date):
        # Asked last, because it is the dearest question.
        if original := lookalike_of(candidate.post):
            candidate.held_because = f"It has mostly the same words as {original.path}."
        elif crosspost := send(rule, account, candidate):
            sent.append(crosspost)
    rule.recent_sends = recent + [now() for _ in sent]
    return sent
