"""Making a digest every week or month, from the posts that have gone live since the last."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import func, or_, select

from webapp import jobs
from webapp.crossposting import actions, approvals, digest_history, digest_mail, lifecycle
from webapp.crossposting.clients import settings_for
from webapp.crossposting.freshness import wait_for_sync
from webapp.crossposting.public import lacks_only_url
from webapp.digests import making
from webapp.errors import PermanentError
from webapp.installation.times import owners_zone
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, DigestRule, Job, Post, db, now
from webapp.models.bulk import in_chunks
from webapp.models.crosspost import Status
from webapp.models.digest import Period, Rhythm
from webapp.platforms.values import Value
from webapp.wording import counted

LAST_DAY = {Period.WEEK: 7, Period.MONTH: 28}  # Every month has these.
DATE_PLACE = "{date}"
OLD_AFTER = timedelta(days=14)
MOST_UNASKED = 30  # More new posts than this look like an import.
MOST_NAMED = 20


class MakeDigest(jobs.Params, frozen=True):
    kind = "make_digest"
    rule_id: int


@dataclass(frozen=True)
class Options:
    rhythm: Rhythm
    subject: str
    intro: str = ""
    first_day: date | None = None  # A new rule's first digest also gets the posts dated from here on.
    tags: list[str] = field(default_factory=list)
    locale: str = ""
    overrides: dict[str, Value] = field(default_factory=dict)
    mails_unasked: bool = False


def rule_for(blog: Blog, platform_name: str) -> DigestRule | None:
    return next((rule for rule in DigestRule.of(blog) if rule.platform == platform_name), None)


def lists_of(rule: DigestRule, account: Account) -> tuple[int, ...]:
    return approvals.lists_in(settings_for(account, rule.blog_id) | rule.overrides)


def turn_on(blog: Blog, account: Account, options: Options) -> DigestRule:
    """Make or change the blog's rule for the account's platform. A change keeps what the rule waits for."""
    making.require_mail(account.platform)
    last_day = LAST_DAY[options.rhythm.period]
    if not 1 <= options.rhythm.day <= last_day:
        raise PermanentError(f"Choose a day of the {options.rhythm.period} from 1 to {last_day}.")
    if blog.indexed_commit is None:
        raise PermanentError(f"Wait until {blog.name} has been synced, so that its old posts are not taken for new.")
    subject, intro = making.checked_words(options.subject, options.intro)
    rule = rule_for(blog, account.platform) or _new_rule(blog, account, options.first_day)
    if rule.rhythm != options.rhythm:
        rule.rhythm, rule.due_after = options.rhythm, now()
    rule.account, rule.subject, rule.intro = account, subject, intro
    rule.tags, rule.locale, rule.overrides = options.tags, options.locale, options.overrides
    rule.approved_lists = lists_of(rule, account) if options.mails_unasked else None
    db.session.add(rule)
    return rule


def make_when_due() -> None:
    """Ask for each digest whose time has come. However many times were missed, one digest serves for them."""
    for rule in DigestRule.all():
        if next(rule.times(owners_zone())) <= now():
            rule.due_after = now()
            title = f"Make the {rule.title.lower()} for {rule.label}"
            jobs.add(MakeDigest(rule.id), title, blog=rule.blog, lock=f"digests-{rule.blog_id}", once=True)
            transaction.announce(rule)


def make(job: Job, params: MakeDigest) -> str:
    rule = DigestRule.get(params.rule_id)
    account = rule.active_account
    if account is None:
        raise PermanentError(
            f"No digest was made, as the {rule.label} account has changed. Confirm it under Digests, then retry."
        )
    wait_for_sync(rule.blog)
    started, newest_id = now(), _newest_post_id()
    unseen = _unseen(rule, account, newest_id)
    old = [post for post in unseen if _is_old(rule, post)]
    current = [post for post in unseen if not _is_old(rule, post)]
    # The send asks the site itself. Here it is enough that a post is not known to be missing.
    is_fit = {post: not digest_mail.why_unfit(post) for post in current}
    out = [post for post in current if is_fit[post] and post.live is not False]
    absent = [post for post in current if (post.live is False if is_fit[post] else lacks_only_url(post))]
    new = making.not_yet_taken(filter(rule.matches, out), account)
    new, later = new[: making.MAX_POSTS], new[making.MAX_POSTS :]

    crosspost = _ask_for(rule, account, new) if new else None
    rule.awaited_ids = sorted(post.id for post in set(current).difference(out).union(later))
    rule.newest_post_id, rule.looked_at = newest_id, started
    transaction.commit(crosspost or rule)
    made = f"It has {counted(len(new), 'post')}." if new else "No post has gone live since the last, so none is sent."
    return made + _named("Passed over for an old date", old) + _named("Not found on the site yet", absent)


def _named(remark: str, posts: list[Post]) -> str:
    more = f", and {len(posts) - MOST_NAMED:,} more" if len(posts) > MOST_NAMED else ""
    return f" {remark}: {', '.join(post.path for post in posts[:MOST_NAMED])}{more}." if posts else ""


def _new_rule(blog: Blog, account: Account, first_day: date | None) -> DigestRule:
    is_unpublished = or_(Post.draft, Post.published_at > now(), Post.live_from > now()) & ~Post.was_public
    is_awaited = is_unpublished | (Post.day >= first_day) if first_day else is_unpublished
    awaited = select(Post.id).where(Post.blog_id == blog.id, ~Post.is_page, is_awaited)
    return DigestRule(
        blog_id=blog.id,
        platform=account.platform,
        newest_post_id=_newest_post_id(),
        awaited_ids=list(db.session.scalars(awaited)),
    )


def _newest_post_id() -> int:
    return db.session.scalar(select(func.max(Post.id))) or 0


def _unseen(rule: DigestRule, account: Account, newest_id: int) -> list[Post]:
    """Return the posts that the rule has yet to settle, the newest first."""
    lately = (each for each in digest_history.digests_on(account) if each.status_at > rule.looked_at)
    sent = [each.digest for each in lately if each.status is Status.PUBLISHED]
    entries = (entry for digest in sent if digest and digest.is_automatic for entry in digest.entries)
    # These were hidden just as their digest went, and may be back.
    missed = [each.post_id for each in entries if each.is_ticked and not (each.is_written or each.was_mailed)]
    is_added = (Post.id > rule.newest_post_id) & (Post.id <= newest_id)
    conditions = [is_added, *(Post.id.in_(ids) for ids in in_chunks([*rule.awaited_ids, *missed]))]
    posts = {post for each in conditions for post in making.posts_of(rule.blog, each, ~Post.is_page)}
    return sorted(posts, key=lambda post: (post.sort_date, post.id), reverse=True)


def _is_old(rule: DigestRule, post: Post) -> bool:
    """Say whether a post came with an import or a change of settings. One that was seen unpublished is never old."""
    is_backdated = post.published_at is not None and post.published_at < rule.looked_at - OLD_AFTER
    return post.id > rule.newest_post_id and is_backdated and not post.draft


def _ask_for(rule: DigestRule, account: Account, posts: list[Post]) -> Crosspost:
    today = now().astimezone(owners_zone())
    subject = rule.subject.replace(DATE_PLACE, f"{today.day} {today:%B %Y}")
    crosspost = making.make(rule.blog, account, subject, making.digest_of(posts, rule.intro, is_automatic=True))
    crosspost.overrides = rule.overrides
    lifecycle.log(crosspost, f"Made as the {rule.title.lower()}.")
    approval = None
    # After a restore, a mail that was sent since and then deleted on the platform could not be seen.
    if rule.approved_lists is not None and rule.restored_at is None and len(posts) <= MOST_UNASKED:
        approval = approvals.approval_for(crosspost, list_ids=rule.approved_lists)
    rule.restored_at = None
    actions.send(crosspost, approval=approval)
    return crosspost
