"""What a rule does about posts as they arrive, change and go live. In doubt it asks, and sends nothing."""

from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import joinedload

from webapp import jobs
from webapp.crossposting import requests
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.messaging.events import PostChanges
from webapp.models import Account, Blog, Candidate, Crosspost, Job, Post, Rule, db, now
from webapp.models.bulk import in_chunks, insert_rows
from webapp.wording import counted

WAVE, WAVE_SECONDS = 5, 3600
# A date without a time is midnight somewhere, so a post of today can look a day old.
DATE_SLACK = timedelta(hours=36)
STALE = timedelta(days=14)
DEPARTURES_KEPT = 500

WHY_WAVE = f"More than {WAVE} posts appeared within an hour."
WHY_DOUBTFUL = "It may not be new: it was restored, or found in a first sync, a new history or changed settings."
WHY_OLD = "It was added with an old date."


class ApplyRule(jobs.RepositoryParams, frozen=True):
    kind = "apply_rule"
    rule_id: int


def notice_posts(blog: Blog, changes: PostChanges) -> None:
    for rule in Rule.of(blog):
        notice(rule, changes)


def notice(rule: Rule, changes: PostChanges) -> None:
    """Runs inside a sync, so it only takes note. The verdict comes when the whole sync is done."""
    doubtful = changes.baseline or (rule.blog.synced_at or rule.since) <= rule.since
    if changes.removed:
        rule.departed = [*rule.departed, *(title for _, title in _titles(changes.removed))][-DEPARTURES_KEPT:]
    departed = set(rule.departed)
    arrivals = [
        {"rule_id": rule.id, "post_id": post_id, "doubtful": doubtful or title in departed, "look_at": now()}
        for post_id, title in _titles(changes.added)
    ]
    insert_rows(Candidate, arrivals)
    touched = 0
    for ids in in_chunks(changes.changed):
        watched = update(Candidate).where(
            Candidate.rule_id == rule.id, Candidate.post_id.in_(ids), Candidate.held == ""
        )
        noted = watched.values(look_at=now(), doubtful=Candidate.doubtful | doubtful)
        touched += db.session.connection().execute(noted).rowcount
    if arrivals or touched:
        apply_later(rule)


def apply_when_due() -> None:
    due = select(Candidate.rule_id).where(Candidate.look_at <= now())
    for rule in db.session.scalars(select(Rule).where(Rule.id.in_(due))).all():
        apply_later(rule)


def apply_later(rule: Rule) -> None:
    # The blog's lock puts it after the sync, so that a wave is seen whole.
    title = f"Look for new posts for {rule.account.label}"
    jobs.add(ApplyRule(rule.id), title, blog=rule.blog, once=True, quiet=True)


def apply(job: Job, params: ApplyRule) -> str:
    rule = Rule.get(params.rule_id)
    due = select(Candidate).where(Candidate.rule_id == rule.id, Candidate.look_at <= now())
    candidates = db.session.scalars(due.options(joinedload(Candidate.post).joinedload(Post.source))).all()
    records = select(Crosspost.post_id).where(Crosspost.account_id == rule.account_id, Crosspost.status != "unsent")
    handled = set(db.session.scalars(records))
    in_use = rule.account in Account.for_blog(rule.blog)
    ready = []
    with db.session.no_autoflush:  # Writing would keep every other writer waiting while thousands of posts are read.
        for candidate in candidates:
            if _is_out(rule.blog, candidate):
                if not in_use or candidate.post_id in handled or _is_passed_over(rule, candidate):
                    db.session.delete(candidate)
                elif not (reason := _doubt(rule, candidate)):
                    ready.append(candidate)
                else:
                    candidate.held = reason
    sent = _send_unless_wave(rule, sorted(ready, key=lambda each: each.post.sort_date))
    transaction.commit(rule, *sent)
    return f"{counted(len(sent), 'post')} to send."


def send(rule: Rule, candidate: Candidate) -> Crosspost | None:
    at = now() + timedelta(minutes=rule.delay_minutes) if rule.delay_minutes else None
    try:
        crosspost = requests.send_later(candidate.post, rule.account, at=at, approved=rule.mails_unasked)
    except PermanentError as error:
        candidate.held = str(error)
        return None
    crosspost.log("Asked for by the blog's rule.")
    db.session.delete(candidate)
    return crosspost


def _is_out(blog: Blog, candidate: Candidate) -> bool:
    """Whether readers can see the post. If not, this notes when to look again."""
    post, candidate.look_at = candidate.post, None
    if not post.readable:
        return False
    live_from = None if post.draft else blog.site.read(post.path, post.source.content).live_from or post.published_at
    if post.draft or (live_from and live_from > now()):
        candidate.awaited, candidate.doubtful, candidate.look_at = True, False, live_from
        return False
    return True


def _is_passed_over(rule: Rule, candidate: Candidate) -> bool:
    """The archive that a first sync or a new posts folder brings in is not worth a question."""
    post = candidate.post
    archived = candidate.doubtful and not candidate.awaited and (not post.published_at or _is_old(rule, post))
    return archived or not rule.matches(post)


def _doubt(rule: Rule, candidate: Candidate) -> str:
    if candidate.doubtful:
        return WHY_DOUBTFUL
    return WHY_OLD if not candidate.awaited and _is_old(rule, candidate.post) else ""


def _is_old(rule: Rule, post: Post) -> bool:
    earliest: datetime = max(rule.since - DATE_SLACK, now() - STALE)
    return post.published_at is not None and post.published_at < earliest


def _send_unless_wave(rule: Rule, ready: list[Candidate]) -> list[Crosspost]:
    moment = now().timestamp()
    recent = [each for each in rule.recent if each > moment - WAVE_SECONDS]
    if len(recent) + len(ready) > WAVE:
        for candidate in ready:
            candidate.held = WHY_WAVE
        return []
    rule.recent = recent + [moment] * len(ready)
    return [crosspost for candidate in ready if (crosspost := send(rule, candidate))]


def _titles(post_ids: list[int]) -> list[tuple[int, str]]:
    columns = select(Post.id, Post.title)
    return [
        (row.id, row.title)
        for ids in in_chunks(post_ids)
        for row in db.session.execute(columns.where(Post.id.in_(ids)))
    ]
