"""Reading an account now and then: results, edits and removals there, and copies made without us."""

from datetime import timedelta

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting import copies
from webapp.crossposting.clients import client_for
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post, db, now
from webapp.platforms.base import Ability, Platform
from webapp.platforms.values import RemotePost, RemoteState, address_key
from webapp.wording import counted

INTERVAL = timedelta(hours=6)
# While a story that was carried over by hand may appear at any moment.
EAGER_INTERVAL = timedelta(minutes=15)
AWAITED = ("handoff", "unconfirmed")
WATCHED = ("published", "draft", "approval", "failed", "unconfirmed", "removed")


class Refresh(jobs.Params, frozen=True):
    kind = "refresh_account"
    account_id: int


def refresh_later(account: Account, *, quiet: bool = True) -> Job:
    account.refreshed_at = now()
    title = f"Read {account.label}"
    return jobs.add(Refresh(account.id), title, account=account, once=True, quiet=quiet)


def is_due(account: Account) -> bool:
    its = select(Crosspost.id).where(Crosspost.account_id == account.id).limit(1)
    if not account.can(Ability.MIRROR) and not db.session.scalar(its):
        return False
    interval = EAGER_INTERVAL if db.session.scalar(its.where(Crosspost.status.in_(AWAITED))) else INTERVAL
    return account.refreshed_at is None or account.refreshed_at + interval < now()


def refresh(job: Job, params: Refresh) -> str:
    account = Account.get(params.account_id)
    client = client_for(account)
    adopted = _adopt_existing(account, client)
    if account.can(Ability.READ):
        _read_known(account, client)
    else:
        _look_for_awaited(account, client)
    return f"Found {counted(adopted, 'post')} already there." if adopted else ""


def _read_known(account: Account, client: Platform) -> None:
    known = select(Crosspost).where(
        Crosspost.account_id == account.id, Crosspost.status.in_(WATCHED), Crosspost.remote_id.is_not(None)
    )
    longest_unread = known.order_by(Crosspost.read_at.nulls_first()).limit(client.most_per_read)
    crossposts = db.session.scalars(longest_unread).all()
    ids = {crosspost.remote_id or "" for crosspost in crossposts}
    found = {copy.id: copy for copy in client.read(ids)} if ids else {}
    for crosspost in crossposts:
        # The owner may have asked for something while we read.
        if crosspost.claim(*WATCHED):
            before = crosspost.status, crosspost.results, crosspost.edited
            _observe(crosspost, found.get(crosspost.remote_id or ""))
            transaction.commit(
                *([crosspost] if before != (crosspost.status, crosspost.results, crosspost.edited) else [])
            )


def _observe(crosspost: Crosspost, copy: RemotePost | None) -> None:
    crosspost.read_at = now()
    if copy and copy.state is RemoteState.LIVE and crosspost.status != "published":
        copies.went_live(crosspost, copy)
    elif copy and (copy.state is not RemoteState.DRAFT or crosspost.status != "published"):
        copies.saw(crosspost, copy)
    elif crosspost.status == "published" and not crosspost.account.can(
        Ability.MAIL
    ):  # Tidying a campaign away unsends nothing.
        copies.went_missing(crosspost)


def _look_for_awaited(account: Account, client: Platform) -> None:
    for crosspost in Crosspost.where(Crosspost.account_id == account.id, Crosspost.status.in_(AWAITED)):
        copy = client.find(copies.lookup_for(crosspost))
        if copy and copy.state is RemoteState.LIVE and crosspost.claim(*AWAITED):
            copies.went_live(crosspost, copy)
            transaction.commit(crosspost)


def _adopt_existing(account: Account, client: Platform) -> int:
    known = set(db.session.scalars(select(Crosspost.remote_id).where(Crosspost.account_id == account.id)))
    # Where one post has several copies, the published one comes last and wins.
    strangers = sorted(
        (copy for copy in client.existing() if copy.id not in known), key=lambda copy: copy.state is RemoteState.LIVE
    )
    by_address = {
        address_key(copy.article.canonical_url): copy
        for copy in strangers
        if copy.article and copy.article.canonical_url
    }
    if not by_address:
        return 0
    blog_ids = [blog.id for blog in Blog.all() if account in Account.for_blog(blog)]
    posts = select(Post.id, Post.canonical, Post.url).where(Post.blog_id.in_(blog_ids)).order_by(Post.draft, Post.id)
    adopted = 0
    for post_id, canonical, url in db.session.execute(posts).all():
        if copy := by_address.pop(address_key(canonical or url or ""), None):
            crosspost = Crosspost.of(Post.get(post_id), account)
            if crosspost.claim("unsent"):
                adopted += 1
                if copy.state is RemoteState.LIVE:
                    copies.went_live(crosspost, copy)
                    crosspost.dismissed = True  # That old copies differ is no news; their badges say it.
                else:
                    copies.saw(crosspost, copy)
                    crosspost.become("draft", copy.note or "It was already there.")
            transaction.commit(crosspost)
    return adopted
