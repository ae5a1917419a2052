"""Remembering what is on a platform, beyond what it shows and beyond the life of a blog or an account."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, select

from webapp.content.likeness import sketch
from webapp.content.prose import prose_of
from webapp.crossposting import comparing, lifecycle
from webapp.crossposting.public import canonical_url
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, KnownPost, LoginHistory, Post, db, now
from webapp.models.crosspost import Status
from webapp.models.known_post import Archived
from webapp.models.upsert import insert_if_missing
from webapp.platforms.base import Ability
from webapp.platforms.values import Findings, RemotePost, url_key


def login_of(account: Account) -> str:
    """Return a key that is the same whenever the same account on the platform is connected."""
    # A Medium bridge is only a way in.
    server = url_key(account.platform_class(account.settings).text("url")) if account.can(Ability.READ) else ""
    name = "" if account.platform_class.users_share_posts else account.name.lower().removeprefix("@")
    return f"{account.platform} {server} {name}"


def archive_blog(blog: Blog) -> None:
    archive(Crosspost.blog_id == blog.id)


def archive(which: ColumnElement[bool]) -> None:
    """Keep what readers have, or may have, of cross-posts that are about to be removed."""
    for crosspost in Crosspost.where(which, Crosspost.released | Crosspost.in_doubt):
        known = _of_crosspost(crosspost)
        if known.remote_id:
            db.session.execute(
                delete(KnownPost).where(KnownPost.login == known.login, KnownPost.remote_id == known.remote_id)
            )
        db.session.add(known)


def has_archive(account: Account) -> bool:
    return db.session.scalar(select(KnownPost.id).where(_is_archived_for(account)).limit(1)) is not None


def restore(account: Account) -> int:
    """Give archived cross-posts back to the posts that have their URLs, and return how many. Each is committed."""
    archived = db.session.scalars(select(KnownPost).where(_is_archived_for(account)).order_by(KnownPost.id))
    by_url = {url_key(each.original_url): each for each in archived if each.original_url}
    if not by_url:
        return 0
    restored = 0
    for post_id, url in urls_of_posts(account):
        if known := by_url.pop(url_key(url), None):
            crosspost = Crosspost.of(Post.get(post_id), account)
            is_blank = lifecycle.hold(crosspost) is Status.UNSENT
            if is_blank and known.remote_id not in (*crosspost.rejected_ids, *claimed_ids(crosspost)):
                _restore(crosspost, known)
                restored += 1
            transaction.commit(crosspost)
    return restored


def take_over(crosspost: Crosspost, known: KnownPost) -> None:
    """Let the cross-post carry on from an archived one, which is then no longer needed."""
    lifecycle.inherit(crosspost, known)
    if known.id:
        db.session.delete(known)


def candidates_for(crosspost: Crosspost) -> list[KnownPost]:
    """Return what the login is known to have that may be this cross-post's post."""
    login = login_of(crosspost.account)
    stored = db.session.scalars(select(KnownPost).where(KnownPost.login == login).order_by(KnownPost.id))
    # Those of deleted posts, and this post's own from when its blog used the same login through another account.
    others = Crosspost.where(
        Crosspost.account_id.in_(_accounts_of(login)),
        Crosspost.post_id.is_(None) | (Crosspost.post_id == crosspost.post_id),
        Crosspost.id != crosspost.id,
        Crosspost.released,
        Crosspost.digest_key.is_(None),
    )
    return [*map(_of_crosspost, others), *stored]


def claimed_ids(crosspost: Crosspost) -> set[str]:
    """Return the ids of the remote posts that belong to other posts."""
    claimed = select(Crosspost.remote_id).where(
        Crosspost.account_id == crosspost.account_id, Crosspost.post_id != crosspost.post_id
    )
    return {remote_id for remote_id in db.session.scalars(claimed) if remote_id}


def urls_of_posts(account: Account) -> list[tuple[int, str]]:
    """Return the id and canonical URL of each post that the account serves. Drafts come last."""
    blog_ids = [blog.id for blog in Blog.all() if account in Account.for_blog(blog)]
    posts = select(Post.id, Post.canonical, Post.url).order_by(Post.draft, Post.id)
    # An article that names the blog's home page as its origin is no copy of that page.
    posts = posts.where(Post.blog_id.in_(blog_ids), ~Post.is_page)
    return [(post_id, canonical or url or "") for post_id, canonical, url in db.session.execute(posts)]


def record_latest(account: Account, latest: Findings) -> datetime | None:
    """Remember the latest posts of a platform that shows no more, and return the time before which any is unknown."""
    login = login_of(account)
    known_ids = set(db.session.scalars(select(KnownPost.remote_id).where(KnownPost.login == login)))
    own_ids = set(db.session.scalars(select(Crosspost.remote_id).where(Crosspost.account_id == account.id)))
    db.session.add_all(of_remote_post(each, login) for each in latest.others if each.id not in known_ids)

    insert_if_missing(LoginHistory, login=login, unseen_before=now())
    history = db.session.scalars(select(LoginHistory).where(LoginHistory.login == login)).one()
    joins_up = any(each.id in known_ids or each.id in own_ids for each in latest.others)
    if latest.unseen_before is None:
        history.unseen_before = None
    elif latest.others and not joins_up:
        history.unseen_before = latest.unseen_before  # Any number may have come and gone since the last look.
    elif history.unseen_before:
        history.unseen_before = min(history.unseen_before, latest.unseen_before)
    return history.unseen_before


def of_remote_post(remote: RemotePost, login: str = "") -> KnownPost:
    assert remote.article
    return KnownPost(
        login=login,
        remote_id=remote.id,
        url=remote.url,
        title=remote.article.title,
        original_url=remote.article.canonical_url,
        sketch=sketch(prose_of(remote.article.body)),
        published_at=remote.published_at,
    )


def _of_crosspost(crosspost: Crosspost) -> KnownPost:
    post, sent = crosspost.post, crosspost.sent
    body = post.source.body if post else ""
    if sent and not body and not crosspost.digest and crosspost.account.platform_class.body_format != "text":
        body = sent.body
    return KnownPost(
        login=login_of(crosspost.account),
        remote_id=crosspost.remote_id,
        url=crosspost.url,
        title=crosspost.title,
        original_url=canonical_url(post) if post else crosspost.first_url or "",
        sketch=sketch(prose_of(body)),
        published_at=crosspost.published_at,
        archived=Archived(
            is_published=crosspost.status is Status.PUBLISHED,
            started_at=crosspost.started_at,
            first_url=crosspost.first_url,
            sent=sent,
            fingerprint=crosspost.fingerprint,
            adopted=crosspost.adopted,
            results=crosspost.results,
            overrides=crosspost.overrides,
        ),
    )


def _restore(crosspost: Crosspost, known: KnownPost) -> None:
    assert known.archived
    is_published = known.archived.is_published
    take_over(crosspost, known)
    if is_published:
        lifecycle.restore_published(crosspost)
        comparing.compare(crosspost)
    else:
        lifecycle.doubt(crosspost, "It was sent before the blog or account was added again, and may be there.")


def _is_archived_for(account: Account) -> ColumnElement[bool]:
    return (KnownPost.login == login_of(account)) & KnownPost.archived.is_not(None)


def _accounts_of(login: str) -> list[int]:
    return [account.id for account in Account.all() if login_of(account) == login]
