"""Making, changing and discarding one digest."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

from webapp import jobs
from webapp.crossposting import comparing, digest_history, digest_mail, lifecycle
from webapp.crossposting.articles import overrides_from
from webapp.crossposting.public import page_url
from webapp.crossposting.sending import take_back
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post, db
from webapp.models.crosspost import Status
from webapp.models.digest import Digest, DigestEntry
from webapp.models.upsert import insert_if_missing
from webapp.platforms import platform, values
from webapp.platforms.base import Ability

MAX_POSTS = 200
LONGEST_SUBJECT = 200
LONGEST_INTRO = 10_000


class DiscardDigest(jobs.Params, frozen=True):
    kind = "discard_digest"
    crosspost_id: int


def mail_accounts(blog: Blog) -> list[Account]:
    return [account for account in Account.for_blog(blog) if account.can(Ability.MAIL)]


def require_mail(platform_name: str) -> None:
    if Ability.MAIL not in (declared := platform(platform_name)).abilities:
        raise PermanentError(f"A digest is a mail, and {declared.label} sends none.")


def usual_subject(blog: Blog) -> str:
    """It names no post, as any of them may be withdrawn before the mail goes."""
    host = (urlsplit(blog.site.site_url or "").hostname or "").removeprefix("www.")
    return f"New on {host if host[-1:].isalpha() else blog.name}"


def checked_words(subject: str, intro: str) -> tuple[str, str]:
    subject, intro = " ".join(subject.split()), intro.replace("\r\n", "\n").strip()
    if not 0 < len(subject) <= LONGEST_SUBJECT:
        raise PermanentError(f"Give the digest a subject of up to {LONGEST_SUBJECT} characters.")
    if len(intro) > LONGEST_INTRO:
        raise PermanentError(f"The introduction is longer than the limit of {LONGEST_INTRO:,} characters.")
    return subject, intro


def posts_of(blog: Blog, *conditions: ColumnElement[bool]) -> list[Post]:
    """Return these posts, the newest first."""
    query = select(Post).where(Post.blog_id == blog.id, *conditions).options(selectinload(Post.source))
    return list(db.session.scalars(query.order_by(Post.sort_date.desc(), Post.id.desc())))


def not_yet_taken(posts: Iterable[Post], account: Account) -> list[Post]:
    """Return the posts that readers have had in no digest, and that wait in no automatic one."""
    mailed = digest_history.remembered(account)
    waiting = [each.digest for each in digest_history.digests_on(account) if each.status is not Status.PUBLISHED]
    held = {post_id for digest in waiting if digest and digest.is_automatic for post_id in digest.post_ids}
    return [post for post in posts if post.id not in held and not mailed.has(post)]


def digest_of(posts: Sequence[Post], intro: str = "", *, is_automatic: bool, since: date | None = None) -> Digest:
    require_few(len(posts))
    return Digest(intro, tuple(DigestEntry(post.id, post.title) for post in posts), is_automatic, since)


def require_few(count: int) -> None:
    if count > MAX_POSTS:
        raise PermanentError(f"A digest holds up to {MAX_POSTS} posts, and this would have {count:,}.")


def make(blog: Blog, account: Account, subject: str, digest: Digest) -> Crosspost:
    """Return the one digest of these posts for the account, making it if need be."""
    require_mail(account.platform)
    items = digest_mail.items_of(digest)
    urls = sorted(values.url_key(page_url(item.post)) for item in items if item.post and not item.left_out)
    if not urls:
        raise PermanentError(f"None of these posts can be in a digest. {items[0].entry.title}: {items[0].left_out}")
    # From the URLs, so that even a new database finds the mail that an old one sent.
    key = values.DIGEST_KEY + values.short_hash([digest.is_automatic, urls])
    facts = {"blog_id": blog.id, "path": "", "title": subject, "digest": digest}
    insert_if_missing(Crosspost, digest_key=key, account_id=account.id, **facts)
    [crosspost] = Crosspost.where(Crosspost.digest_key == key, Crosspost.account_id == account.id)
    return crosspost


def remarks_on(crosspost: Crosspost) -> list[str]:
    """Return what the owner would not expect: posts that the mail lacks, and posts that it repeats."""
    assert crosspost.digest
    items = [item for item in digest_mail.items_of(crosspost.digest) if item.entry.is_ticked]
    if crosspost.released:  # One that was only found on the platform has no entry written.
        unwritten = [item for item in items if not item.entry.is_written]
        return [f"“{item.title}” was left out." for item in unwritten] if unwritten != items else []
    mailed = digest_history.remembered(crosspost.account, but_for=crosspost)
    repeated = [item for item in items if item.post and not item.left_out and mailed.has(item.post)]
    return [
        *(f"“{item.title}” is left out. {item.left_out}" for item in items if item.left_out),
        *(f"Readers have had “{item.title}” in another digest." for item in repeated),
    ]


def may_change(crosspost: Crosspost) -> bool:
    return crosspost.status in (*lifecycle.IDLE, Status.SCHEDULED) and not crosspost.may_be_out


def may_discard(crosspost: Crosspost) -> bool:
    return may_change(crosspost) and crosspost.status is not Status.SCHEDULED and not crosspost.is_busy


def change(
    crosspost: Crosspost, subject: str, intro: str, ticked_ids: Collection[int], choices: Mapping[str, object]
) -> None:
    """Change the digest. An approval that was given for the old one lapses by itself."""
    lifecycle.hold(crosspost)
    if not may_change(crosspost):
        raise PermanentError(f"The digest cannot be changed now. Its status is “{crosspost.label}”.")
    assert crosspost.digest
    if not set(ticked_ids).intersection(crosspost.digest.post_ids):
        raise PermanentError("Keep at least one post, or discard the digest.")
    lifecycle.reword_digest(crosspost, *checked_words(subject, intro), ticked_ids)
    crosspost.overrides = overrides_from(crosspost, choices)
    comparing.compare(crosspost)


def discard_later(crosspost: Crosspost) -> Job | None:
    """Remove a digest that no reader got. If the platform may have a draft of it, a job takes that away first."""
    _require_discardable(crosspost)
    if crosspost.started_at is None:
        _remove(crosspost)
        return None
    title = f"Discard “{crosspost.title}”"
    return jobs.add(DiscardDigest(crosspost.id), title, blog=crosspost.blog, account=crosspost.account, once=True)


def discard(job: Job, params: DiscardDigest) -> None:
    crosspost = Crosspost.get(params.crosspost_id)
    _require_discardable(crosspost)
    take_back(crosspost)
    _require_discardable(crosspost)  # The owner may have started it on the platform.
    _remove(crosspost)


def _require_discardable(crosspost: Crosspost) -> None:
    lifecycle.hold(crosspost)
    if not may_discard(crosspost):
        raise PermanentError(f"The digest cannot be discarded now. Its status is “{crosspost.label}”.")


def _remove(crosspost: Crosspost) -> None:
    if crosspost.job:
        jobs.dismiss(crosspost.job)
    transaction.announce(crosspost.blog)
    db.session.delete(crosspost)
