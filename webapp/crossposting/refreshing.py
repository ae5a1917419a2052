"""Reading an account now and then: results, edits and removals there, and posts that were put there without us."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting import known_posts, lifecycle, remote
from webapp.crossposting.clients import client_for
from webapp.crossposting.health import check_again
from webapp.crossposting.lookups import lookup_for
from webapp.crossposting.sending import take_back
from webapp.errors import Failure, Remedy
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Job, Post, db, now
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability, Platform
from webapp.platforms.values import RemotePost, RemoteState, url_key
from webapp.wording import counted

INTERVAL = timedelta(hours=6)
# While a story that was carried over by hand may appear, or a service that was down may be back, at any moment.
EAGER_INTERVAL = timedelta(minutes=15)
AWAITED = (Status.HANDOFF, Status.UNCONFIRMED)
WATCHED = (Status.PUBLISHED, Status.DRAFT, Status.APPROVAL, Status.FAILED, Status.UNCONFIRMED, Status.REMOVED)


class Refresh(jobs.Params, frozen=True):
    kind = "refresh_account"
    account_id: int


def refresh_later(account: Account, *, quiet: bool = True) -> Job:
    account.refreshed_at = now()
    return jobs.add(Refresh(account.id), f"Read {account.label}", account=account, once=True, quiet=quiet)


def is_due(account: Account) -> bool:
    any_crosspost = select(Crosspost.id).where(Crosspost.account_id == account.id).limit(1)
    if not (account.problem or account.can(Ability.MIRROR) or db.session.scalar(any_crosspost)):
        return False
    may_mend_itself = account.problem and account.remedy is not Remedy.FIX_CREDENTIALS
    is_eager = may_mend_itself or db.session.scalar(any_crosspost.where(Crosspost.status.in_(AWAITED)))
    interval = EAGER_INTERVAL if is_eager else INTERVAL
    return account.refreshed_at is None or account.refreshed_at + interval < now()


def refresh(job: Job, params: Refresh) -> str:
    account = Account.get(params.account_id)
    if account.problem:
        check_again(account)
    client = client_for(account)
    adopted = known_posts.restore(account)
    adopted += _adopt_existing(account, client)
    if account.can(Ability.READ):
        _read_known(account, client)
        _settle_unconfirmed(account)
    else:
        known_posts.record_latest(account, client.latest())
        _look_for_awaited(account, client)
    with suppress(Failure):  # The last count serves.
        readers = client.count_readers()
        account.facts = account.facts | readers
    return f"Found {counted(adopted, 'post')} already there." if adopted else ""


def _read_known(account: Account, client: Platform) -> None:
    known = select(Crosspost).where(
        Crosspost.account_id == account.id, Crosspost.status.in_(WATCHED), Crosspost.remote_id.is_not(None)
    )
    longest_unread = known.order_by(Crosspost.read_at.nulls_first()).limit(client.most_per_read)
    asked = [(crosspost, crosspost.remote_id or "") for crosspost in db.session.scalars(longest_unread)]
    found = {each.id: each for each in client.read({remote_id for _, remote_id in asked})} if asked else {}
    trouble = None
    for crosspost, remote_id in asked:
        there = found.get(remote_id)
        if there is None:
            try:
                there = _find_unlisted(crosspost, client, remote_id)
            except Failure as error:  # One page that cannot be read does not stop the rest.
                trouble = error
                continue
        # The owner may have asked for something while we read.
        if lifecycle.hold(crosspost) in WATCHED and crosspost.remote_id == remote_id:
            before = _as_shown(crosspost)
            _record(crosspost, there)
            if _as_shown(crosspost) != before:
                transaction.announce(crosspost)
        transaction.commit()
    if trouble:
        raise trouble


def _find_unlisted(crosspost: Crosspost, client: Platform, remote_id: str) -> RemotePost | None:
    """Return what has become of a remote post that `read` left out, unless it is gone."""
    if crosspost.status is Status.PUBLISHED:
        return client.follow(remote_id, crosspost.url) if crosspost.url else None
    if crosspost.status in (Status.DRAFT, Status.FAILED) and Ability.MIRROR in client.abilities:
        found = client.find(lookup_for(crosspost))  # The owner may have published the draft there.
        return found if found and found.draft_id == remote_id else None
    return None


def _as_shown(crosspost: Crosspost) -> tuple[Status, dict[str, int], bool]:
    return crosspost.status, crosspost.results, crosspost.edited


def _record(crosspost: Crosspost, found: RemotePost | None) -> None:
    lifecycle.mark_read(crosspost)
    account, status = crosspost.account, crosspost.status
    if status is Status.PUBLISHED:
        if found and found.state is not RemoteState.DRAFT:
            lifecycle.observe(crosspost, found)
        elif not account.can(Ability.MAIL):  # Tidying a campaign away unsends nothing.
            lifecycle.remove(crosspost)
    elif found and found.state is RemoteState.LIVE:
        remote.record_live(crosspost, found)
    elif found and found.state is RemoteState.SENDING and status in (Status.DRAFT, Status.APPROVAL):
        remote.await_confirmation(crosspost, found)  # The owner has started or scheduled it there.
    elif found:
        lifecycle.observe(crosspost, found)
    elif status in (Status.DRAFT, Status.APPROVAL):
        lifecycle.lose_draft(crosspost, f"The draft was deleted on {account.label}.")


def _settle_unconfirmed(account: Account) -> None:
    """Finish the clean-up of sends that were given up while the platform was down."""
    for crosspost in Crosspost.where(Crosspost.account_id == account.id, Crosspost.status == Status.UNCONFIRMED):
        if not crosspost.is_busy:
            take_back(crosspost)


def _look_for_awaited(account: Account, client: Platform) -> None:
    for crosspost in Crosspost.where(Crosspost.account_id == account.id, Crosspost.status.in_(AWAITED)):
        found = client.find(lookup_for(crosspost))
        if found and found.state is RemoteState.LIVE:
            if lifecycle.hold(crosspost) in AWAITED:
                remote.record_live(crosspost, found)
            transaction.commit(crosspost)


def _adopt_existing(account: Account, client: Platform) -> int:
    """Give each post what is on the platform under its canonical URL, and return how many got something."""
    known = set(db.session.scalars(select(Crosspost.remote_id).where(Crosspost.account_id == account.id)))
    strangers = [each for each in client.existing() if each.id not in known]
    strangers.sort(key=lambda each: each.state is RemoteState.LIVE)  # Of several for one post, the published one wins.
    by_url = {
        url_key(each.article.canonical_url): each for each in strangers if each.article and each.article.canonical_url
    }
    if not by_url:
        return 0
    adopted = 0
    for post_id, url in known_posts.urls_of_posts(account):
        if found := by_url.pop(url_key(url), None):
            crosspost = Crosspost.of(Post.get(post_id), account)
            if lifecycle.hold(crosspost) is Status.UNSENT and found.id not in crosspost.rejected_ids:
                _adopt(crosspost, found)
                adopted += 1
            transaction.commit(crosspost)
    return adopted


def _adopt(crosspost: Crosspost, found: RemotePost) -> None:
    if found.state is RemoteState.LIVE:
        remote.record_live(crosspost, found)
        lifecycle.dismiss(crosspost)  # That old cross-posts differ is no news; their badges say it.
    else:
        lifecycle.observe(crosspost, found)
        lifecycle.save_draft(crosspost, found.note or "It was already there.")
